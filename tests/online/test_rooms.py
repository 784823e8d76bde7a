"""Coming, going and playing in a room, on links in memory."""

import pytest

from game.engine.inputs import Action
from game.formats.documents import bundled_mode
from game.formats.problems import BadInputError
from game.formats.sources import read_file
from game.net import guest
from game.net.invitation import find_invitation, write_invitation
from game.net.level_code import offered
from game.replays.review import Review
from tests.support.boards import level_doc
from tests.support.rooms import DUEL, attack, names, tap

PUZZLE = level_doc(
    ["##"], "xx..", size=(4, 4), queue="A", goal={"kind": "clear-board"}, start_level=0,
    solution={"inputs": "right drop 60"},
)  # fmt: skip


def test_three_play_a_round_and_a_rematch_and_the_room_keeps_the_tally(party):
    host = party.open(DUEL)
    first, second = party.join("Ana", delay=0.05), party.join("Ana", delay=0.02)
    assert first.doc == host.doc
    for losers, ranking in (((host, second), [1, 2, 0]), ((second, host), [1, 0, 2])):
        party.start()
        for room in losers:
            party.top_out(room)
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
    assert [(one.name, one.place, bool(one.replay)) for one in records.everything()] == [
        ("Host's level, online", 1, True)
    ] * 2
    assert records.duels(key := records.everything()[0].key) == (2, 0)
    assert host.library.records.duels(key) == (0, 2)


def test_a_round_waits_until_all_are_ready_for_this_very_level(party):
    host, friend = party.open(DUEL), party.join(delay=0.1)
    friend.set_ready()
    host.change_level(offered(PUZZLE))
    party.run(0.1)
    host.set_ready()
    party.run(2)
    assert (host.round, friend.is_ready, friend.doc.queue) == (None, False, PUZZLE.queue)
    friend.set_ready()
    party.until(lambda: friend.round, 1)


def test_a_puzzle_is_a_race_and_its_solution_stays_at_home(party):
    host, quick, wrong = party.open(PUZZLE), party.join(), party.join()
    assert quick.doc == PUZZLE.changed(solution=None, name="Host's level")
    party.start()
    tap(quick, Action.RIGHT, Action.DROP), tap(wrong, Action.LEFT, Action.DROP)
    party.run(2)
    tap(host, Action.RIGHT, Action.DROP)
    party.finish()
    assert [room.round.match.places for room in party.rooms] == [[2, 1, 3]] * 3
    assert [room.library.records.totals.wins for room in party.rooms] == [0, 1, 0]


def test_a_racer_who_never_finishes_holds_nobody_up_for_long(party):
    host, idle = party.open(PUZZLE), party.join()
    party.start()
    tap(host, Action.RIGHT, Action.DROP)
    assert party.finish() == pytest.approx(60, abs=2)
    assert idle.round.match.games[1].end.reason == "beaten"


def test_a_late_watcher_catches_up_and_keeps_the_replay_but_no_record(party):
    host, friend = party.open(DUEL), party.join()
    party.start()
    for _ in range(12):
        attack(host), attack(friend)
        party.run(1)
    host.change_level(offered(PUZZLE))
    watcher = party.join(watches=True)
    party.run(1)
    assert host.round.match.ticks - watcher.round.match.ticks < 15
    party.top_out(host)
    party.finish()
    assert watcher.round.replay.players == host.round.replay.players
    assert (watcher.round.replay.own, watcher.library.records.everything()) == (1, [])
    party.until(lambda: watcher.doc and watcher.doc.queue, 2)


def test_bots_play_from_the_hosts_machine_and_a_removed_one_gives_up(party):
    host, friend = party.open(DUEL), party.join()
    host.add_bot("master"), host.add_bot("master")
    party.start()
    assert names(friend) == ["Host", "Player 1", "Master bot", "Master bot 2"]
    host.remove(host.state.members[3].id)
    party.run(2)
    party.top_out(host), party.top_out(friend)
    party.finish()
    match = friend.round.match
    assert (match.winner, match.games[3].end.reason) == (2, "left")
    assert match.games[2].rows


def test_towers_race_with_a_bot_by_reports(party):
    tower = bundled_mode("tower")
    host = party.open(tower.changed(goal=tower.goal.changed(count=2)), bot="master")
    friend = party.join(delay=0.1)
    party.start()
    party.until(lambda: host.round.match.games[0].end)
    friend.round.give_up()
    party.finish()
    review = Review(read_file(friend.round.replay_path).document).work()
    assert (review.doc.is_reported, review.is_verified, review.false_claims) == (True, False, [])
    assert review.playback.match.games[0].attempt == host.round.match.games[0].attempt
    assert [(one.player, one.won) for one in host.library.records.everything()] == [("Host", True)]


@pytest.mark.parametrize("mode", ["tower", "duel"])
def test_giving_up_in_the_countdown_is_an_ordinary_loss(party, mode):
    host, friend = party.open(bundled_mode(mode)), party.join(delay=0.1)
    host.set_ready(), friend.set_ready()
    party.until(lambda: host.round and friend.round)
    host.round.give_up()
    party.run(4)
    friend.round.give_up()
    party.finish()
    assert (host.farewell, friend.farewell) == (None, None)
    assert host.round.replay.players == friend.round.replay.players


def test_a_round_that_is_called_off_goes_by_score(party):
    host, friend = party.open(DUEL), party.join(delay=0.2)
    party.start()
    attack(friend)
    host.call_off()
    assert party.finish() < 4
    assert host.round.match.ranking == [1, 0]


def test_a_draw_is_neither_a_win_nor_a_loss(party):
    host, friend = party.open(DUEL), party.join()
    party.start()
    host.call_off()
    party.finish()
    [record] = friend.library.records.everything()
    assert (record.place, record.is_draw, record.is_a_win) == (1, True, False)
    assert friend.library.records.duels(record.key) == (0, 0)


def test_a_level_with_errors_is_not_offered():
    with pytest.raises(BadInputError, match="well"):
        offered(DUEL.changed(well=DUEL.well.changed(width=2)))


def test_only_the_secret_lets_anyone_in(party):
    host = party.open(DUEL)
    invitation = find_invitation(host.invitation)
    stranger = party.join(invitation=write_invitation(invitation._replace(secret=bytes(12))))
    assert "wrong or has expired" in stranger.failure
    assert (stranger.state, stranger.doc, names(host)) == (None, None, ["Host"])


def test_a_full_room_still_takes_watchers_and_gives_one_a_seat_that_is_freed(party):
    party.open(DUEL, players=2)
    friend, third, watcher = party.join(), party.join(), party.join("Wu", watches=True)
    assert "is full" in third.failure
    watcher.set_watching(False)
    party.run(1)
    assert watcher.me.watches
    friend.close()
    party.run(1)
    assert (watcher.me.watches, [*watcher.news]) == (False, ["Player 1 has left."])


def test_a_closed_door_keeps_newcomers_out_but_not_those_who_come_back(party):
    host, friend = party.open(DUEL), party.join()
    host.set_open(False)
    assert "closed the door" in party.join().failure
    friend.machine.change_address()
    party.run(8)
    assert (friend.machine.dials, friend.silence < 1) == (2, True)


def test_removing_a_player_replaces_the_invitation_and_the_others_rejoin_by_their_keys(party):
    host, friend, pest = party.open(DUEL), party.join("Friend"), party.join("Pest")
    old = host.invitation
    host.remove(pest.me.id)
    friend.machine.change_address()
    party.run(8)
    assert "removed you" in pest.failure
    assert "expired" in party.join(invitation=old).failure
    assert party.join("New").level
    assert names(friend) == ["Host", "Friend", "New"]


def test_another_version_is_named_on_both_sides(party, monkeypatch):
    party.open(DUEL)
    monkeypatch.setattr(guest, "VERSION", "9.0+7")
    assert "another version of BlockFall (0." in party.join().failure


def test_a_room_that_is_gone_is_told_within_ten_seconds(party):
    host = party.open(DUEL)
    party.kill(host)
    late = party.knock(invitation=write_invitation(host._host.invitation))
    assert party.until(lambda: late.farewell) < 10
    assert "does not answer" in late.failure
    assert late.machine.is_closed


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("  Ana \n Lu ", "Ana Lu"),
        ("\x1b[31m\u202eevil", "[31mevil"),
        ("{name} ../%s", "{name} ../%s"),
        ("\u200b", "Player 1"),
        ("Host", "Host 2"),
        ("You", "You 2"),
        ("長" * 300, "長" * 20),
    ],
)
def test_a_name_stays_one_short_line_of_text(party, given, shown):
    host, friend = party.open(DUEL), party.join(given)
    friend.close()
    party.run(0.5)
    assert [*host.news] == [f"{shown} has joined.", f"{shown} has left."]


def test_a_levels_name_chooses_no_path_and_replaces_no_file(party):
    party.open(DUEL.changed(name="../../settings", author="/etc/x"))
    friend = party.join()
    for _ in range(2):
        party.start()
        party.top_out(friend)
        party.finish()
    root = friend.library.root
    assert [path.parent.name for path in root.rglob("*.json")] == ["replays"] * 2
    assert {path.name for path in party.folder.iterdir()} == {"machine-0", "machine-1"}
