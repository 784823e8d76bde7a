import json

import pytest

from editor.model.drafts import shapes_in
from editor.model.edit_session import EditSession
from editor.model.shapes.set_edits import reweighted
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import bundled_mode, write_json
from game.formats.model import bundled
from game.search.bot.fallible_bot import FallibleBot
from game.search.bot.interface import Skill
from game.search.playtest import fairness
from game.search.playtest.fairness import Fairness, Suggestion, TrialResults
from game.search.playtest.testers import PRACTISED
from tests.support.boards import level, level_doc
from tests.support.bots import play_trial
from tests.support.command import blockfall

SMALL = {"size": (6, 8), "gravity": "row"}
CROSSES = ["##", "#", "#.# .#. #.#"]


class FaultlessBot(FallibleBot):
    error_in_rows = misdrops = 0
    finds_tucks = thinks_of_hold = 100


def results(game, games=8, pieces=40, **more):
    return TrialResults.of(game, [play_trial(game, seed, pieces, **more) for seed in range(games)])


@pytest.mark.parametrize(
    "game",
    [
        level(**SMALL, start_level=20),
        level(**SMALL, start_level=12, drop_key="none", down_locks=True),
        level(**SMALL, drop_key="land", speeds=[{"level": 1, "entry_delay": 300}]),
        level(**SMALL, garbage={"every_seconds": 3}),
        level(**SMALL, goal={"kind": "rows", "count": 99}, limits={"seconds": 4}),
        level(**SMALL, stages=[{"limits": {"seconds": 2}}, {}]),
        level("trios", size=(5, 5), clear="groups", entry="place", tray=3, colors=6),
        level("pairs", size=(4, 5), clear="runs", gravity="block", colors=8),
    ],
)
def test_a_lost_game_comes_again_by_its_seed_and_by_its_recording(game):
    trial = play_trial(game, 3, 500)
    assert [*trial.recording.logs[0]] == [*play_trial(game, 3, 500).recording.logs[0]]
    replayed = Playback(game, trial.recording).run().games[0]
    assert (replayed.end.won, replayed.play.tally.pieces) == (False, trial.pieces)
    playback = Playback(game, trial.recording)
    playback.seek(trial.last_stretch)
    assert 0 < trial.pieces - playback.match.games[0].play.tally.pieces <= 13


@pytest.mark.parametrize("failing", [{"error_in_rows": 140}, {"misdrops": 20}])
def test_each_failing_leaves_more_holes(failing):
    game = level(gravity="row")
    careful, careless = (
        results(game, 2, tester=PRACTISED._replace(skill=Skill(bot)))
        for bot in (FaultlessBot, type("Bot", (FaultlessBot,), failing))
    )
    assert careless.holes_per_piece > 1.5 * careful.holes_per_piece


def test_verdicts_run_from_gentler_to_unplayable():
    yardstick = results(level(**SMALL))
    sets = (["##", "#"], "tetrominoes", ["#.# .#. #.#"])
    verdicts = [fairness.fairness_of(results(level(one, **SMALL)), yardstick) for one in sets]
    assert verdicts == [Fairness.GENTLER, Fairness.ALIKE, Fairness.UNPLAYABLE]
    assert fairness.fairness_of(yardstick, results(level(["##"], **SMALL))).is_unfair


def test_suggested_weights_help_on_other_seeds_too():
    game = level(CROSSES, **SMALL)
    own = results(game)
    assert next(iter(own.harms())) == "C"
    tried = [
        Suggestion(weights, results(fairness.with_weights(game, weights), 5))
        for weights in fairness.weights_to_try(game, own, 100)
    ]
    weights = fairness.best_suggestion(tried, own, results(level(**SMALL))).weights
    assert weights["C"] == 1 < min(weights["A"], weights["B"])
    before, after = (
        sum(play_trial(one, seed, 60).pieces for seed in range(50, 55))
        for one in (game, fairness.with_weights(game, weights))
    )
    assert after > 1.5 * before
    assert fairness.best_suggestion([Suggestion(weights, own)], own, own) is None


def test_tetrominoes_get_random_colours_in_every_stage_of_a_colour_game():
    game = fairness.with_yardstick(to_level(bundled_mode("capsules")), level().shapes)
    assert {shape.colors for shape in game.dealt_shapes} == {(None,) * 4}


def test_a_queue_or_a_stages_own_weights_are_left_alone():
    assert not fairness.is_dealt_by_chance(level(queue="IO"))
    assert not fairness.can_be_reweighted(level(stages=[{"weights": {"I": 3}}, {}]))
    assert fairness.can_be_reweighted(level(stages=[{"limits": {"pieces": 3}}, {}]))


@pytest.mark.parametrize("draft", [level_doc(), bundled.shape_set("tetrominoes")])
def test_weights_go_into_a_named_or_a_bare_set(draft):
    session = EditSession(draft)
    session.do_to_whole("Weights", reweighted(draft, {"I": 3, "O": 2}))
    weights = {shape.name: shape.weight for shape in shapes_in(session.document()).shapes}
    assert (type(session.whole), weights["I"], weights["O"], weights["T"]) == (type(draft), 3, 2, 1)


def test_the_command_reports_fairness(tmp_path):
    path = tmp_path / "crosses.json"
    path.write_text(write_json(level_doc(["##", "#.# .#. #.#"], **SMALL)))
    command = "playtest", path, "--fairness", "--games", 8, "--pieces", 20
    report = json.loads(blockfall(*command, "--json")[1])
    assert (report["set"]["lost"], report["shapes"][0]["name"]) == (8, "B")
    assert report["suggested"]["pieces_per_loss"] > report["set"]["pieces_per_loss"]
    status, out, _ = blockfall("playtest", "classic", "--fairness", "--games", 1, "--pieces", 5)
    assert (status, out.splitlines()[0]) == (0, "About as hard as tetrominoes.")
    assert out.count("5+ pieces") == 2
