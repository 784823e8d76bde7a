"""Delay, loss, outages and killed machines, on links in memory."""

from collections import Counter

import pytest

from game.engine.inputs import Action
from game.formats.sources import read_file
from game.replays.review import Review
from tests.support.online_matches import outcome, play_match
from tests.support.rooms import DUEL, attack, tap


def waited(room):
    return room.round.match.clocks[room.round.own].waited


def review_of(room):
    return Review(read_file(room.round.replay_path).document).work()


@pytest.mark.parametrize(("delay", "loss"), [(0.1, 0.05), (1.45, 0)])
def test_own_keys_act_at_once_at_any_delay_under_three_seconds(party, delay, loss):
    host, friend = party.open(DUEL), party.join(delay=0.05)
    friend.machine.delay, friend.machine.loss = delay, loss
    party.start()
    game = friend.round.match.games[1]
    for pieces in range(2, 18, 2):
        attack(friend)
        assert game.play.tally.pieces == pieces
        party.run(1)
    party.top_out(host)
    party.finish()
    assert waited(friend) == 0
    assert outcome(friend.round.match) == outcome(host.round.match)
    assert host.state.members[1].delay == pytest.approx(2000 * delay, rel=0.1, abs=250)


def test_past_three_seconds_only_the_far_player_waits(party):
    host, far = party.open(DUEL), party.join()
    far.machine.delay = 2.2
    party.start()
    party.run(10)
    assert (waited(host), waited(far) > 60, far.farewell) == (0, True, None)


@pytest.mark.parametrize("mishap", ["outage", "new address", "host's outage", "host's stall"])
def test_a_player_comes_back_and_has_not_lost_for_it(party, mishap):
    host, friend = party.open(DUEL), party.join(delay=0.05)
    party.start()
    match mishap:
        case "outage":
            friend.machine.go_down(10)
        case "new address":
            friend.machine.change_address()
        case "host's outage":
            host.machine.go_down(10)
        case "host's stall":
            party.frozen.add(host)
    attack(host)
    party.run(3.6)
    if mishap != "new address":
        assert friend.round.match.clocks[1].is_waiting
        tap(friend, Action.DROP)
    party.run(6.4)
    party.frozen.clear()
    party.run(3)
    game = friend.round.match.games[1]
    assert (game.waiting_garbage, game.play.tally.pieces) == (2, 0)
    party.top_out(host)
    party.finish()
    assert host.round.match.ranking == friend.round.match.ranking == [1, 0]


def test_a_whole_room_that_stands_still_for_minutes_goes_on(party):
    host, friend = party.open(DUEL), party.join(delay=0.05)
    party.start()
    party.internet.now += 200
    party.run(5)
    party.top_out(host)
    party.finish()
    assert (friend.round.match.winner, friend.farewell) == (1, None)


def test_the_others_play_on_without_a_killed_guest(party):
    host, killed, friend = party.open(DUEL), party.join("Kim"), party.join()
    party.start()
    party.kill(killed)
    party.run(5)
    assert friend.state.members[1].is_away
    party.top_out(host)
    assert party.finish() < 26
    assert (friend.round.match.ranking, waited(friend)) == ([2, 0, 1], 0)
    assert friend.news[-1] == "Kim has lost the connection."
    assert review_of(friend).is_verified


@pytest.mark.parametrize(
    ("is_killed", "told"), [(True, "host is gone"), (False, "closed the room")]
)
def test_without_its_host_a_round_ends_with_a_replay_and_no_loss(party, is_killed, told):
    host, *guests = party.open(DUEL), party.join(), party.join(delay=0.1)
    party.start()
    for room in guests:
        tap(room, Action.DROP)
    party.run(1)
    party.kill(host) if is_killed else host.close()
    tap(guests[0], Action.CLOCKWISE, Action.DROP)
    party.until(lambda: all(room.farewell for room in guests), 31)
    for room, pieces in zip(guests, (2, 1), strict=True):
        review = review_of(room)
        assert told in room.failure
        assert (review.result.end, review.result.pieces) == ("stopped", pieces)
        assert review.false_claims == []
        [record] = room.library.records.everything()
        assert (record.place, room.library.records.duels(record.key)) == (None, (0, 0))


def test_leaving_a_round_is_a_loss_and_the_other_wins_at_once(party):
    host, friend = party.open(DUEL), party.join(delay=0.05)
    party.start()
    tap(friend, Action.DROP)
    friend.close()
    assert party.finish() < 1
    [record] = friend.library.records.everything()
    assert (host.round.match.winner, friend.library.records.duels(record.key)) == (0, (0, 1))
    assert (review_of(friend).result.pieces, review_of(friend).false_claims) == (1, [])


def test_every_machine_has_the_same_boards_and_places():
    """`python -m tests.benchmarks agreement` plays a thousand."""
    counts = sum(map(play_match, range(7)), Counter())
    assert all(counts[what] for what in ("take", "aim", "wait", "dialled again", "battles"))
