"""Recordings with many inputs in a tick: what they cost, and which of them a hand could play."""

import pytest

from game.engine.input_log import InputLog
from game.engine.match import Match
from game.formats import limits
from game.formats.building import to_level
from game.formats.codecs.input_text import read_inputs
from game.formats.documents import bundled_mode, write_json
from game.formats.problems import BadInputError
from game.formats.sources import read_text
from game.replays.review import Review
from tests.support.boards import level_doc
from tests.support.command import blockfall
from tests.support.heavy import BAR_LEVEL, bar_game, document, marathon, slow_case
from tests.support.humans import played_by_hand, recorded

BARS = document({"format": "blockfall-level"} | BAR_LEVEL)
PUZZLE = BARS.changed(queue=(BARS.shapes.shapes[0].name,) * 500)
PLACED = level_doc(["#"], size=(40, 80), entry="place", start_level=0)
FALLS_ALONE = BARS.changed(rules=BARS.rules.changed(start_level=20, lock_delay=0))


def too_fast(level, inputs, **fields):
    return Review(recorded(level, inputs, **fields)).work().too_fast


HUMAN = {
    "drumming 20 drops a second": (BARS, "drop 3 " * 2000),
    "a stalled frame with 30 drops": (BARS, "drop 8 " * 50 + "drop " * 30 + "drop 8 " * 50),
    "a puzzle whose time was undone": (PUZZLE, "drop " * 40 + "1"),
    "sweeping the mouse": (PLACED, ("left " * 19 + "right " * 19 + "1 ") * 200 + "drop 1"),
    "pieces that lock by themselves": (FALLS_ALONE, "3000"),
}
INHUMAN = {
    "a short race in one tick": (BARS, "drop " * 40 + "1", "40 hard drops in 0.03 s"),
    "30 drops a second": (BARS, "drop 2 " * 300, "300 hard drops in 9.97 s"),
    "a burst in a slow game": (BARS, "9000 " + "drop " * 41 + "9000", "41 hard drops in 0.02 s"),
    "a whole long puzzle at once": (PUZZLE, "drop " * 500, "500 hard drops"),
    "600 keys a second": (BARS, ("cw ccw " * 5 + "1 ") * 100, "1,000 key presses in 1.65 s"),
}


@pytest.mark.parametrize("name", HUMAN)
def test_a_hand_can_reach(name):
    assert too_fast(*HUMAN[name]) == ""


@pytest.mark.parametrize("name", INHUMAN)
def test_no_hand_reaches(name):
    level, inputs, cause = INHUMAN[name]
    assert too_fast(level, inputs).startswith(cause)


def test_the_quickest_sprint_is_verified():
    assert Review(played_by_hand(bundled_mode("sprint"), slowness=1, fumbles=0)).work().is_verified


def test_verify_says_why_a_challenge_is_too_fast_and_only_warns_of_a_replay():
    status, out, err = blockfall("verify", "-", given=slow_case("freeze-challenge"))
    assert (status, out) == (1, "pieces 8000, rows 8000, score 80000, end stopped\n")
    assert "not verified: 8,000 hard drops in 0.02 s" in err and "25 a second" in err
    status, _, err = blockfall("verify", "-", given=write_json(document(bar_game(99, "drop"))))
    assert (status, "as a challenge it would not be verified" in err) == (0, True)


def test_the_inputs_looked_at_grow_as_the_drops_of_one_tick(monkeypatch):
    looked_at, get = [], InputLog.__getitem__

    def counting(log, at):
        found = get(log, at)
        looked_at.append(len(found) if isinstance(at, slice) else 1)
        return found

    def work(drops):
        looked_at.clear()
        assert Review(document(bar_game(drops, "drop"))).work().attempt.pieces == drops
        return sum(looked_at)

    monkeypatch.setattr(InputLog, "__getitem__", counting)
    assert 9 < work(2000) / work(200) < 11


def test_a_crowded_tick_is_played_in_short_steps_and_gives_the_same_game():
    level = level_doc(["#", "##"], size=(4, 40), start_level=1, clear_delay=0)
    inputs = "5 " + "left left drop cw right right drop hold right drop " * 300 + "9"
    match, tick = Match(to_level(level), seed=1), 0
    for when, one in read_inputs(inputs):
        while tick < when:
            tick += bool(match.tick())
        match.apply(0, *one)
    playback, most = Review(recorded(level, inputs)).playback, 0
    while not playback.finished:
        before = playback.match.games[0].play.tally.pieces
        playback.step()
        most = max(most, playback.match.games[0].play.tally.pieces - before)
    live, replayed = match.games[0], playback.match.games[0]
    assert (most, live.play.tally.pieces > 50) == (8, True)
    assert (replayed.play.tally, replayed.board) == (live.play.tally, live.board)


def test_a_six_hour_marathon_is_read_and_a_longer_text_names_the_limit():
    doc = document(marathon(6))
    assert doc.claim.ticks == 6 * 3600 * 60
    with pytest.raises(BadInputError, match=f"limit of {limits.INPUT_WORDS:,} words"):
        document(marathon(7))
    assert read_text(slow_case("one-tick-challenge")).document.recording().ticks == 1
