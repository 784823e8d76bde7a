import json

import pytest

from game.engine.inputs import Action
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import bundled_mode, write_json
from game.formats.play.solutions import to_solution
from game.jobs.playtest import summary
from game.jobs.playtest.run import PlaytestRun
from game.jobs.playtest.subjects import as_played
from game.search.playtest.testers import EXPERT, NEWCOMER, PRACTISED
from game.search.prover import prove
from tests.support.boards import level, level_doc
from tests.support.bots import play_trial
from tests.support.command import blockfall

SMALL = {"size": (6, 12), "gravity": "row"}
PAIRS = {"shapes": "pairs", "size": (6, 10), "clear": "groups", "gravity": "block"}
MOULD = {
    "specials": [{"name": "mould", "inert": True}],
    "reactions": [
        {
            "when": "turn",
            "every_seconds": 0.5,
            "find": [".", "#"],
            "make": ["n", "?"],
            "changes": {"n": {"new": True, "color": "#888888", "special": "mould"}},
        }
    ],
}


def rows(count):
    return {"kind": "rows", "count": count}


def playtested(doc, rounds=2):
    run = PlaytestRun(doc, range(0), 60)
    for _ in range(rounds):
        if not run.done:
            run.round.run()
            run.end_round()
    return run


def verdict(doc):
    found = playtested(doc, rounds=1).finding
    return found.judgement, found.cause, found.is_certain


@pytest.mark.parametrize("tester", (NEWCOMER, PRACTISED, EXPERT), ids=lambda tester: tester.name)
def test_no_key_comes_sooner_than_a_testers_hands_allow(tester):
    log = play_trial(level(previews=0), 0, 20, tester=tester).recording.logs[0]
    presses = [(tick, action) for tick, (action, pressed) in log if pressed]
    for (before, key), (after, _) in zip(presses, presses[1:], strict=False):  # noqa: RUF007
        pause = (tester.reaction + tester.thought) * 3 // 4
        assert after - before >= (pause if key is Action.DROP else tester.key_gap)


def test_previews_and_an_entry_delay_give_time_to_think():
    def lasts(previews, entry_delay):
        speeds = [
            {
                "level": 1,
                "rows_per_second": "instant",
                "lock_delay": 150,
                "entry_delay": entry_delay,
            }
        ]
        return not play_trial(level(previews=previews, speeds=speeds), 0, 30, tester=EXPERT).is_lost

    assert [lasts(1, 300), lasts(0, 300), lasts(1, 0)] == [True, False, False]


def test_a_piece_that_falls_too_soon_for_the_best_place_is_steered_to_another():
    game = level(speeds=[{"level": 1, "rows_per_second": 14, "lock_delay": 0}], hold=False)
    trial = play_trial(game, 0, 25, tester=PRACTISED)
    assert trial.missed > 0
    assert trial.cells_cleared > 0


FAULTS = {
    "speed": ({**SMALL, "start_level": 99, "goal": rows(4)}, "too-fast", "falling", False),
    "garbage": (
        {**SMALL, "garbage": {"every_seconds": 1, "rows": 4}, "goal": rows(12)},
        *("too-fast", "garbage", False),
    ),
    "reaction": (
        {**PAIRS, **MOULD, "size": (5, 7), "colors": 3, "goal": rows(7)},
        "too-fast",
        "reaction",
        False,
    ),
    "colours": ({**PAIRS, "colors": 2, "goal": rows(4)}, "plays-itself", "no-skill", False),
    "time": (
        {"goal": rows(10), "limits": {"seconds": 2}},
        *("cannot-be-finished", "time", True),
    ),
    "pieces": (
        {"goal": rows(4), "limits": {"pieces": 9}},
        *("cannot-be-finished", "pieces", True),
    ),
    "goal": (
        {**SMALL, "garbage": {"start": 2}, "goal": {"kind": "garbage", "count": 3}},
        *("cannot-be-finished", "rules", True),
    ),
    "queue": (
        {"size": (4, 6), "gravity": "row", "board": "XXX. XXX.", "queue": "O", "goal": rows(1)},
        *("cannot-be-finished", "queue", True),
    ),
    "stack": (
        {"shapes": ["## ##"], "size": (7, 8), "goal": rows(10)},
        *("cannot-be-finished", "stack", False),
    ),
    "no end": ({**SMALL, "stages": [{}, {"goal": rows(3)}]}, "cannot-be-finished", "no-end", True),
    "tower in haste": (
        {
            "mode": "tower",
            "goal": {"kind": "height", "count": 60},
            "limits": {"seconds": 9, "lives": 1},
        },
        *("cannot-be-finished", "time", False),
    ),
    "tower": (
        {"mode": "tower", "goal": {"kind": "height", "count": 20}, "limits": {"pieces": 3}},
        *("cannot-be-finished", "pieces", True),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_and_mended(name):
    fields, *wanted = FAULTS[name]
    run = playtested(level_doc(**fields))
    assert [run.finding.judgement, run.finding.cause, run.finding.is_certain] == wanted
    assert summary.headline(run).title.lower().replace(" ", "-").startswith(wanted[0])
    assert not verdict(run.remedy.level)[0].wants_change


def test_a_fault_that_hides_another_is_mended_first():
    run = playtested(level_doc(["## ##"], size=(5, 6), goal=rows(10), limits={"pieces": 5}))
    assert (run.finding.cause, run.finding.is_certain) == ("pieces", True)
    assert (run.remedy.finding.cause, run.remedy.level.limits.pieces > 5) == ("stack", True)
    assert summary.offer(run)[1].endswith("The next verdict is: Cannot be finished.")


def test_an_offer_is_not_made_on_one_lucky_win():
    run = playtested(level_doc(size=(6, 6), gravity="row", goal=rows(20), limits={"pieces": 5}))
    changed = to_level(run.remedy.level)
    assert sum(play_trial(changed, seed, 99, tester=PRACTISED).is_won for seed in range(50, 58)) > 5


def test_every_stage_is_judged_though_the_first_stops_the_bot():
    stages = [{"rules": {"start_level": 99}}, {}, {"goal": rows(9), "limits": {"pieces": 2}}]
    run = playtested(level_doc(size=(10, 8), gravity="row", goal=rows(4), stages=stages), rounds=1)
    assert [one.judgement for one in run.stages] == ["too-fast", "playable", "cannot-be-finished"]
    assert run.finding.stage == 0
    game = run.stages[2].proof
    replayed = Playback(to_level(as_played(run.doc, 2)), game.recording).run().games[0]
    assert replayed.end.reason == "pieces"


def test_a_mode_for_experts_is_told_from_one_for_nobody():
    assert verdict(level_doc(start_level=20, lock_delay=330, goal=rows(6)))[0] == "for-experts"
    assert verdict(level_doc(start_level=20, lock_delay=100, goal=rows(6)))[0] == "too-fast"


def test_what_only_the_bot_fails_at_is_not_called_impossible():
    spins = {"goal": {"kind": "spins", "count": 9, "rows": 2}, "limits": {"pieces": 12}}
    assert verdict(level_doc(**SMALL, **spins))[0] == "undecided"
    assert verdict(bundled_mode("cat")) == ("playable", None, True)
    assert verdict(bundled_mode("stairs").changed(solution=None)) == ("playable", None, True)


def test_a_stored_solution_that_no_longer_wins_excuses_nothing():
    doc = level_doc(size=(4, 6), board="XX..", queue="O", goal=rows(1), start_level=0)
    solution = to_solution(prove(to_level(doc), lambda: True).recording)
    assert verdict(doc.changed(solution=solution))[0] == "playable"
    harder = doc.changed(solution=solution, goal=doc.goal.changed(count=2))
    assert verdict(harder) == ("cannot-be-finished", "pieces", True)


def test_the_command_gives_the_verdict_its_game_and_the_changed_level(tmp_path):
    source, replay, changed = (tmp_path / f"{name}.json" for name in ("level", "replay", "changed"))
    source.write_text(write_json(level_doc(**FAULTS["speed"][0], mode="versus")))
    short = "--games", 1, "--pieces", 24
    _, out, _ = blockfall("playtest", source, *short, "--replay", replay, "--changed", changed)
    assert out.startswith("Too fast to play. Simulated.\nAt speed level 99")
    assert blockfall("verify", replay)[0] == 0
    assert json.loads(replay.read_text())["result"]["end"] == "lost"
    assert json.loads(changed.read_text())["rules"]["start_level"] < 99
    status, out, err = blockfall("playtest", source, *short, "--json", "--replay", source)
    report = json.loads(out)
    assert (report["verdict"], report["mode"]["cause"]) == ("too-fast", "falling")
    assert (status, "it is the source" in err) == (1, True)


def test_a_towers_report_says_what_its_limits_ask_of_each_piece():
    limits = {"pieces": 10, "lives": 1}
    doc = level_doc(mode="tower", size=(5, 20), goal={"kind": "height", "count": 30}, limits=limits)
    reason = summary.headline(playtested(doc, rounds=1)).reason
    assert "won 0 of 7 games" in reason
    assert "10 pieces, so each must add 3.0 rows" in reason
