"""One person against several bots, with no window."""

from game.formats.documents import bundled_mode
from game.formats.model.medals import MedalsDoc
from game.replays.review import Review
from game.replays.settled_places import settled_place
from game.search.bot.registry import VERSUS_BOTS
from game.session.bot_seat import BotSeat
from game.session.fate import award_of
from game.session.medals import BRONZE, SILVER
from game.session.options import PlayOptions
from game.session.session import Session
from game.storage.opponents import opponent_in, opponents_key
from game.ui.screens.play.result_summary import summary_of
from tests.support.boards import level_doc
from tests.support.crowds import match_for
from tests.support.desktop import wait_for
from tests.support.sessions import BARS, drop, library_at, lose, resumed, wait

POSTS = level_doc(**BARS | {"shapes": ["# #"]}, name="Posts", mode="versus")
ROWS = level_doc(**BARS, mode="versus", goal={"kind": "rows", "count": 1})


def against(*bots, **more):
    return PlayOptions(**more).against(opponents_key(bots))


def test_one_who_is_knocked_out_has_a_place_a_record_and_a_true_replay_at_once(home):
    session = Session(library_at(home), POSTS, against("easy", "easy", "easy"))
    drop(session, 5, player=2)
    session.match.aim(0, 3)
    lose(session)
    assert not session.match.over
    assert summary_of(session, session.result).headline == "You came 3rd of 4"
    replay = session.result.replay
    names = [player.name for player in replay.players]
    assert names == ["You", "Easy bot 1", "Easy bot 2", "Easy bot 3"]
    review = Review(replay).work()
    assert (review.false_claims, settled_place(review.playback.match, 0)) == ([], 3)
    assert opponent_in(replay) == session.options.opponent
    drop(session, 5, player=1)
    session.close()
    assert session.match.over and len([*home.glob("replays/*.json")]) == 1
    assert [one.name for one in library_at(home).records.everything()] == ["Posts, 3 easy bots"]
    assert session.records.wins_and_losses == (0, 1)
    assert session.records.best_game().doc.result == replay.result


def test_the_bots_win_rounds_as_one_side_across_a_resuming(home):
    left = Session(library_at(home), POSTS, against("easy", "easy", first_to=2))
    lose(left)
    left.restart()
    drop(left)
    left.match.aim(0, 2)
    left.save(finish_later=True)
    session = resumed(home)
    assert (session.series.tally, session.match.targets[0]) == ([0, 1], 2)
    lose(session)
    summary = summary_of(session, session.result)
    assert (summary.headline, summary.figure) == ("You lose the match", ("Rounds", "0 – 2"))


def test_a_win_earns_the_medal_of_the_best_bot_and_no_more(home):
    for bots, medal in ((["easy"] * 7, BRONZE), (["novice", "hard"], SILVER)):
        session = Session(library_at(home), ROWS, against(*bots))
        drop(session)
        assert award_of(session, session.result).medal == session.records.medals.earned == medal
        assert session.library.records.duels(session.records.medal_key) == (0, 0)


def test_a_level_s_own_target_counts_against_several_bots(home):
    doc = ROWS.changed(medals=MedalsDoc(by="score", bronze=1))
    session = Session(library_at(home), doc, against("easy", "easy"))
    drop(session)
    assert session.records.medals.earned == BRONZE


def test_an_undo_brings_back_a_player_who_was_out_with_the_aim_of_that_time(home):
    session = Session(library_at(home), POSTS, against("easy", "easy", is_practice=True))
    while not session.result:
        session.match.aim(0, session.match.next_target(0))
        drop(session)
    pieces = session.attempt.pieces
    session.undo()
    wait(session, 3)
    assert (session.result, session.attempt.pieces) == (None, pieces - 1)
    assert len(session.match.cues[0]) == pieces - 1


def test_bots_of_one_skill_share_a_process_but_do_not_play_the_same_game(monkeypatch):
    monkeypatch.setattr("game.session.bot_worker.real_cores", lambda most: 2)
    match, skill = match_for(bundled_mode("duel"), 3), VERSUS_BOTS["hard"]._replace(pace=1)
    seats = [BotSeat(match.level, skill, seed, print) for seed in range(2)]
    BotSeat(match.level, skill, 2, print).close()  # The others think on without it.
    assert seats[0]._worker is seats[1]._worker
    games = match.games[: len(seats)]

    def have_opened():
        for _ in range(5):
            for seat, game in zip(seats, games, strict=True):
                if game.play.tally.pieces < 3:
                    seat.tick()
                    game.tick()
        return all(game.play.tally.pieces == 3 for game in games)

    try:
        for player, seat in enumerate(seats):
            seat.sit(match, player)
        wait_for(have_opened, "the bots' first pieces")
    finally:
        for seat in seats:
            seat.close()
    assert games[0].board.filled != games[1].board.filled
