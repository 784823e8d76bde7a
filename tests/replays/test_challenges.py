import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.inputs import Action, Input
from game.formats.codecs import codes
from game.formats.codecs.input_text import write_inputs
from game.formats.documents import bundled_mode, write_json
from game.formats.problems import BadInputError
from game.formats.sources import read_bytes, write_code
from game.render.card import card_png
from game.replays.challenges import challenge_of
from game.replays.review import Review
from game.session.level_records import LevelRecords
from game.storage.folder import Library
from tests.support.boards import level_doc
from tests.support.command import blockfall
from tests.support.humans import played_by_hand, recorded

RACE = level_doc(["####"], size=(4, 6), goal={"kind": "rows", "count": 2}, rows_per_level=0)


def challenge(ticks, author="Ana"):
    return recorded(RACE, f"drop {ticks} drop 60", challenge=True, author=author)


@pytest.mark.parametrize(("slowness", "fumbles"), [(3, 0), (10, 1), (20, 2.5)])
def test_a_sprint_fits_a_chat_message_and_gives_the_same_game(slowness, fumbles):
    replay = played_by_hand(bundled_mode("sprint"), slowness=slowness, fumbles=fumbles)
    assert (replay.result.end, replay.result.rows >= 40) == ("won", True)
    code = write_code(challenge_of(replay))
    assert len(code) <= 2000
    received = Review(read_bytes(f"beat this\n> {code} ok?".encode()).document).work()
    assert (received.false_claims, received.attempt) == ([], Review(replay).work().attempt)


@given(st.lists(st.tuples(st.integers(0, 5000), st.sampled_from(Action), st.booleans())))
def test_any_inputs_come_back_from_a_dense_code(steps):
    log, tick = [], 0
    # Short inputs are only deflated.
    for wait, action, pressed in [*steps, *[(1, Action.LEFT, True)] * 60]:
        log.append((tick := tick + wait, Input(action, pressed)))
    content = json.dumps({"inputs": write_inputs(log, tick + 3)}, separators=(",", ":")).encode()
    assert codes.find(codes.pack(content)) == content


def test_a_cut_code_says_so_and_a_card_carries_the_challenge():
    doc = challenge(100)
    assert read_bytes(card_png(doc)).document == doc
    with pytest.raises(BadInputError, match="characters are missing"):
        read_bytes(write_code(doc)[:-20].encode())


def test_a_level_s_solution_is_not_sent_along():
    puzzle = level_doc(["####"], size=(4, 6), queue="A", solution={"inputs": "drop"})
    assert challenge_of(recorded(puzzle, "drop 60")).level.solution is None


def friends_after(home, *docs):
    library = Library(home, pytest.fail)
    for doc in docs:
        review = Review(doc).work()
        LevelRecords.of(library, review).enter_challenge(review)
    table = LevelRecords.of(Library(home, pytest.fail), review).friends
    return [(one.player, one.ticks) for one in table.records]


def test_each_friend_has_one_line_with_their_best(home):
    docs = challenge(300), challenge(200, "Bo"), challenge(100, "ana"), challenge(400)
    names, times = zip(*friends_after(home, *docs, docs[1]), strict=True)
    assert (names, times[1] - times[0]) == (("ana", "Bo"), 100)
    assert len([*(home / "replays").glob("*.json")]) == 4
    assert len(Library(home, pytest.fail).records.everything()) == 4


def test_a_false_claim_stays_out_of_the_table(home):
    doc = challenge(100)
    assert friends_after(home, doc.changed(result=doc.result.changed(score=10**6))) == []


def test_a_tower_is_verified_by_replaying_too():
    doc = recorded(bundled_mode("endless-tower"), "drop 120 left cw drop 120 drop 200")
    status, out, _ = blockfall("verify", "-", "--json", given=write_json(doc))
    assert (status, json.loads(out)["pieces"], doc.result.rows > 0) == (0, 3, True)


def test_race_refuses_what_is_no_replay():
    status, _, err = blockfall("play", "sprint", "--race")
    assert (status, "--race needs a replay" in err) == (1, True)
