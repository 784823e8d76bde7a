"""Matches with no window, in which the own player need not be the first, nor one of two."""

import re
from pathlib import Path

from game.replays.review import Review
from game.search.bot.registry import VERSUS_BOTS
from game.session.options import PlayOptions
from game.session.players import Player
from game.session.session import Session
from game.ui.screens.play.result_summary import facts_of, summary_of
from tests.support.boards import level_doc
from tests.support.bots import Seat
from tests.support.sessions import BARS, drop, library_at, press, resumed, wait

ROOT = Path(__file__).parents[2]
DUEL = level_doc(**BARS, name="Duel", mode="versus", goal={"kind": "rows", "count": 3})
YOU, EASY, HARD = (
    Player("You", "solo"),
    Player("Easy bot", bot="easy"),
    Player("Hard bot", bot="hard"),
)


def test_the_last_of_three_players_gets_their_own_result_and_record(home):
    session = Session(library_at(home), DUEL, PlayOptions((HARD, EASY, YOU), own=2, first_to=2))
    for winner in (2, 0, 2):
        if session.result:
            session.restart()
        drop(session, player=1)
        drop(session, 3, player=winner)
        assert session.result.record.won == (winner == 2)
    summary = summary_of(session, session.result)
    assert summary.headline == "You win the match!"
    assert summary.figure == ("Rounds", "2 – 1")
    assert dict(facts_of(session))["Pieces"] == "6"
    records = library_at(home).records
    assert [(one.name, one.pieces) for one in records.everything()] == [
        ("Duel, 3 players", pieces) for pieces in (3, 0, 3)
    ]
    assert records.duels(session.records.key) == (1, 0)
    assert records.duels(f"{session.records.level_key} hard") == (0, 0)


def test_the_second_of_three_players_resumes_against_the_same_bots(home):
    left = Session(library_at(home), DUEL, PlayOptions((HARD, YOU, EASY), own=1))
    drop(left), drop(left, 2, player=2)
    left.save(finish_later=True)
    session = resumed(home)
    assert (session.players, session.own) == (left.players, 1)
    assert [game.play.tally.pieces for game in session.match.games] == [0, 1, 2]


def test_the_second_of_two_players_resumes_their_own_game_and_rounds(home):
    left = Session(library_at(home), DUEL, PlayOptions((EASY, YOU), own=1, first_to=2))
    drop(left, 3)
    assert Review(left.result.replay).work().attempt == left.result.record.attempt
    left.restart()
    drop(left, 2), drop(left, player=0)
    left.save(finish_later=True)
    session = resumed(home)
    assert (session.players[session.own], session.records.key) == (YOU, left.records.key)
    assert (session.attempt.pieces, session.series.wins[session.own]) == (2, 1)
    drop(session)
    assert session.records.wins_and_losses == (1, 0)


def test_an_undo_goes_by_the_own_player_s_pieces(home):
    session = Session(library_at(home), DUEL, PlayOptions((EASY, YOU), own=1, is_practice=True))
    drop(session, 2), drop(session, player=0)
    session.undo()
    assert [game.play.tally.pieces for game in session.match.games] == [0, 1]


def test_two_at_one_keyboard_get_a_tally_but_no_record(home):
    session = Session(library_at(home), DUEL, PlayOptions().against("person"))
    drop(session, 3, player=1)
    assert (session.records.wins_and_losses, session.library.records.everything()) == ((0, 1), [])


class InstantBot:
    def __init__(self, level, skill, seed):
        self.skill, self.is_closed = skill, False

    def sit(self, match, player):
        self.tick = Seat(match, self.skill, player).tick

    def close(self):
        self.is_closed = True


def test_each_bot_plays_its_own_game_in_every_round(home):
    session = Session(library_at(home), DUEL, PlayOptions((EASY, YOU, HARD), own=1), InstantBot)
    assert {n: bot.skill for n, bot in session.bots.items()} == {
        0: VERSUS_BOTS["easy"],
        2: VERSUS_BOTS["hard"],
    }
    for _ in range(2):
        press(session)
        wait(session, 600)
        assert (session.series.winner, session.attempt.pieces) == (2, 0)
        session.restart()
    session.close()
    assert all(bot.is_closed for bot in session.bots.values())


def test_the_source_picks_no_player_by_a_fixed_number():
    fixed = re.compile(r"\b(games|players|statistics|logs|handlings|wells)\[-?\d\]|\b1 - player\b")
    assert fixed.search("match.games[0].play") and not fixed.search("match.games[own].play")
    found = [
        f"{path.relative_to(ROOT)}:{number}"
        for folder in ("session", "ui", "replays", "storage", "physics")
        for path in (ROOT / "game" / folder).rglob("*.py")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if fixed.search(line)
    ]
    assert found == []


def test_a_drawn_duel_is_recorded_as_a_draw(home):
    timed = DUEL.changed(limits=DUEL.limits.changed(seconds=1))
    session = Session(library_at(home), timed, PlayOptions((YOU, EASY)))
    wait(session, 200)
    [record] = library_at(home).records.everything()
    assert (record.is_draw, record.is_a_win) == (True, False)
