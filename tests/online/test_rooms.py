import pytest

from game.engine.inputs import Action
from game.formats.sources import read_file
from game.replays.review import Review
from tests.support.boards import level_doc
from tests.support.rooms import Party

DUEL = level_doc(["##", "# #"], size=(4, 8), mode="versus", start_level=0)
"""Nothing falls by itself, so a game ends only by its keys."""
PUZZLE = level_doc(["##"], "xx..", size=(4, 4), queue=["A", "A"], goal={"kind": "clear-board"})


@pytest.fixture
def party(tmp_path):
    return Party(tmp_path)


def tap(room, *actions):
    for action in actions:
        for pressed in (True, False):
            room.round.apply(room.round.own, action, pressed)


def top_out(party, room):
    while room.round.is_playing:
        tap(room, Action.DROP)
        party.run(0.1)


def names(room):
    return [one.name for one in room.state.members]


def test_three_play_a_round_and_a_rematch_and_the_room_keeps_the_tally(party):
    host = party.open(DUEL)
    first, second = party.join("Ana", delay=0.05), party.join("Ana", delay=0.02)
    assert first.doc == host.doc
    for losers, ranking in (((host, second), [1, 2, 0]), ((second, host), [1, 0, 2])):
        party.start()
        for room in losers:
            top_out(party, room)
        party.finish()
        for own, room in enumerate(party.rooms):
            review = Review(read_file(room.round.replay_path).document).work()
            assert room.round.match.ranking == review.playback.match.ranking == ranking
            assert (review.player, review.false_claims) == (own, [])
    party.run(1)
    assert [(one.name, one.wins) for one in second.state.members] == [
        ("Host", 0),
        ("Ana", 2),
        ("Ana 2", 0),
    ]
    records = first.library.records
    assert [(one.name, one.won, bool(one.replay)) for one in records.everything()] == [
        ("Untitled, online", True, True)
    ] * 2
    assert records.duels(key := records.everything()[0].key) == (2, 0)
    assert host.library.records.duels(key) == (0, 2)
