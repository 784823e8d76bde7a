"""Online, a tower is built on one computer and follows its reports on all the others."""

from itertools import pairwise
from math import isfinite
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.cues import QUIT, REPORTS, RESUME, STOP, WAIT, Cue
from game.engine.inputs import DEFAULT_HANDLING, Action
from game.engine.playback import Recording
from game.engine.rules.lock import REACHED_GOAL
from game.formats.checks.cues import why_unfit
from game.formats.codecs.cue_text import read_cues, write_cues
from game.physics.tower_match import TowerMatch, TowerPlayback
from game.replays.review import Review
from tests.support.boards import drawings, level, level_doc
from tests.support.tower_races import Race, outcome


def tower_doc(shapes=("####",), board="", height=0, **fields):
    goal = {"kind": "height", "count": height} if height else {"kind": "endless"}
    return level_doc(shapes, board, mode="tower", goal=goal, **{"start_level": 0, **fields})


@st.composite
def tower_docs(draw):
    shapes = draw(st.lists(drawings(3), min_size=1, max_size=3))
    board = draw(st.sampled_from(["", "XXXXXXXXXX", "===....... .......... ...XXXXX.."]))
    limits = draw(st.sampled_from([{}, {"lives": 1}, {"seconds": 2}, {"pieces": 3}]))
    hand = draw(st.sampled_from([{}, {"tray": 3}, {"queue": "AAA"}, {"start_level": 12}]))
    return tower_doc(shapes, board, draw(st.integers(0, 4)), limits=limits, **hand)


def pieces_of(tower):
    return tower.piece, tower.hand.spares, tower.hand.upcoming(2)


@settings(max_examples=10)
@given(tower_docs(), st.integers(0, 999), st.integers(0, 400))
def test_all_agree_at_every_tick_and_so_does_a_replay_broken_off_there(doc, seed, length):
    race, random = Race(doc, seed=seed, countdown=seed % 2 * 20), Random(seed)
    for _ in range(length):
        for player in race.players:
            if random.random() < 0.02:
                word = random.choices([WAIT, RESUME, STOP, QUIT], [4, 16, 1, 1])[0]
                race.built.cue(player, Cue(word))
            if random.random() < 0.4:
                race.press(player, random.choice([*Action]))
        race.tick()
        assert outcome(race.reported) == outcome(race.built)
        assert race.reported.cues == race.built.cues
        for built, reported in zip(race.built.games, race.reported.games, strict=True):
            if built.clock and not (built.clock % 6 or built.end):
                assert pieces_of(reported) == pieces_of(built)
    review = Review(race.replay(own=1)).work()
    assert not review.false_claims
    assert outcome(review.playback.match)[0] == outcome(race.built)[0]


@pytest.mark.parametrize(
    ("fields", "half_cells", "end"),
    [
        ({"height": 2}, 0, (True, "goal")),
        ({"height": 1, "limits": {"seconds": 1}}, 0, (True, "goal")),
        ({"height": 9, "limits": {"seconds": 1}}, 0, (False, "time")),
        ({"limits": {"pieces": 2}}, 0, (True, "pieces")),
        ({"limits": {"lives": 2}}, 9, (False, "dropped")),
        ({"limits": {"lives": 1}}, 6, (False, "dropped")),
    ],
)
def test_each_end_comes_in_the_same_tick_with_the_same_events(fields, half_cells, end):
    race = Race(tower_doc(**fields))
    while not race.built.over:
        race.drop(0, half_cells)
        race.drop(1, half_cells)
        built, reported = (
            [event.what for event in events[0] if event.what != "move"] for events in race.tick()
        )
        assert reported == built
    assert race.reported.games[0].end == end
    assert outcome(race.reported) == outcome(race.built)


def test_a_tower_that_is_stopped_in_its_countdown_drops_its_early_keys():
    race = Race(tower_doc(), countdown=3)
    race.press(0, Action.CLOCKWISE)
    race.built.cue(0, Cue(QUIT))
    for _ in range(5):
        race.tick()
    assert race.built.places == race.reported.places == [2, 1]


def toppling(pieces):
    """A column of planks, each a little further out, until it falls."""
    race = Race(tower_doc(["#####"], "..XXXXXX..", limits={"lives": 20}))
    while not race.built.games[0].end:
        race.drop(0, max(0, race.built.games[0].tally.pieces - pieces))
        race.tick()
        yield race


def test_a_collapse_is_smooth_and_within_the_rate_and_nothing_hangs_in_the_air_after_it():
    places, falls = {}, []
    for race in toppling(20):
        for block in race.reported.games[0].blocks:
            places.setdefault(block, []).append(block.transform.y)
    for heights in places.values():
        falls += [before - after for before, after in pairwise(heights)]
    assert 0.2 < max(falls) < 0.8  # Nothing falls faster than 47 cells a second.
    ticks = [tick for tick, _ in race.built.cues[0]]
    assert 300 < max(sum(first <= tick < first + 300 for tick in ticks) for first in {*ticks}) < 600
    for _ in range(360):
        race.tick()
    top = 1
    for block in sorted(race.reported.games[0].blocks, key=lambda one: one.top):
        assert 0 < min(y for _, y in block.middles) < top + 0.8
        top = block.top


def test_the_fall_after_the_end_is_the_same_after_seeking_back_into_it():
    race = Race(tower_doc(["#"], "XXXXXXXXXX"))
    match = race.reported
    for tick in range(1900):
        for _, cue in read_cues(
            {1770: "land:0,0,900", 1780: "move:0,0,880,0", 1790: "quit"}.get(tick, "")
        ):
            match.cue(0, cue)
        match.tick()
    playback, heights = TowerPlayback(race.level, Recording.of(match)), []
    for tick in (1810, 1900, 1810):
        playback.seek(tick)
        heights += [block.transform.y for block in playback.match.games[0].blocks]
    assert 8 > heights[0] == heights[2] > heights[1] == pytest.approx(1, abs=0.05)


def test_at_rest_the_blocks_are_where_they_were_built_and_nothing_is_reported():
    race = Race(tower_doc("tetrominoes", "XXXXXXXXXX"))
    for tick in range(500):
        if tick < 60:
            race.drop(0, tick % 3)
        race.tick()
    built, reported = race.built.games[0], race.reported.games[0]
    for real, seen in zip(built.blocks, reported.blocks, strict=True):
        assert (seen.piece, seen.state) == (real.piece, real.state)
        assert [*seen.transform] == pytest.approx([*real.transform], abs=0.03)
    assert race.built.cues[0][-1][0] < 400


def test_a_replay_seeks_back():
    race, seen = Race(tower_doc("tetrominoes", "XXXXXXXXXX")), []

    def picture(match):
        tower = match.games[0]
        return tower.attempt, tower.piece, [block.transform for block in tower.blocks]

    for tick in range(2000):
        if tick % 200 == 199 or tick == 1795:
            race.drop(0, tick % 3)
        seen.append(picture(race.reported))
        race.tick()
    playback = TowerPlayback(race.level, race.replay().recording())
    for tick in (1999, 1805, 1900, 210, 1801, 0):
        playback.seek(tick)
        assert picture(playback.match) == seen[tick]


def told(text, ticks=400, **fields):
    match = TowerMatch(level(["####"], mode="tower", **fields), 0, [DEFAULT_HANDLING] * 2, 0, True)
    cues = [*read_cues(text)]
    for now in range(ticks):
        for cue in (cue for tick, cue in cues if tick == now):
            match.cue(0, cue)
        match.tick()
    return match.games[0]


@pytest.mark.parametrize(
    ("text", "is_won"),
    [
        ("land:1,0,100 1 height:40,40 steady:1", True),
        ("height:40,40 steady:1", False),
        ("land:1,0,100 1 height:20,20 steady:1", False),
        ("land:1,0,100 1 height:40,40 steady:1 99 height:10,10", False),
    ],
)
def test_a_goal_counts_only_if_the_reported_pieces_and_height_bear_it_out(text, is_won):
    tower = told(text, goal={"kind": "height", "count": 4})
    assert (tower.end == REACHED_GOAL) == is_won


def test_what_cannot_be_true_is_ignored():
    tower = told("rest gone:0 best:90,9 land:7,0,0 land:0,0,100 draw miss 30 draw miss", queue="A")
    assert (tower.end, tower.lost, tower.best_height, tower.tally.pieces) == (None, 0, 0, 1)


def test_a_report_is_refused_on_a_grid_offline_and_out_of_bounds():
    tower, far = level(mode="tower"), Cue("land", (0, 10**8, 0))
    assert why_unfit(Cue("draw"), level(), 0, 2, True) == "draw is only for a tower"
    assert why_unfit(Cue("draw"), tower, 0, 1, False) == "draw is only for an online match"
    assert "-20000 to 20000" in why_unfit(far, tower, 0, 2, True)


@settings(max_examples=12)
@given(tower_docs(), st.integers(0, 999))
def test_any_reports_leave_a_tower_that_makes_sense(doc, seed):
    race, random = Race(doc, countdown=seed % 3), Random(seed)
    match, tower = race.reported, race.reported.games[0]
    for _ in range(200):
        for word in random.sample([*REPORTS], 3):
            choices = ((0, 1, 2, span[0], span[-1], random.choice(span)) for span in REPORTS[word])
            match.cue(0, Cue(word, tuple(map(random.choice, choices))))
        match.tick()
        assert len(tower.blocks) <= tower.tally.pieces <= 1 + tower.clock // 18
        assert tower.best_height <= 1 + 5 * tower.tally.pieces
        assert all(isfinite(sum(block.transform)) for block in tower.blocks)
        assert not tower.piece or tower.pose
    match.cue(0, Cue(QUIT))
    for _ in range(20):
        match.tick()
    assert all(isfinite(sum(block.transform)) for block in tower.blocks)
    assert [*read_cues(write_cues(match.cues[0]))] == match.cues[0]
