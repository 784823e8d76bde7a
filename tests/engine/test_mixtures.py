"""Any accepted mixture of rules can be played, by keys or by the bot, and replayed."""

from random import Random

import pytest

from game.engine.inputs import Action, Handling, taps
from game.engine.match import Match
from game.engine.playback import Playback, as_replayed
from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc, ResultDoc
from game.formats.sources import read_text, write_code
from game.search.bot.registry import VERSUS_BOTS
from game.search.playtest import play_out
from tests.support.bots import play_in_real_time
from tests.support.small_levels import lively_doc


def check(game):
    board = game.board
    assert not board.filled & board.walls
    assert game.end or game.step or game.play.piece, "the game is stuck"
    assert game.step or game.end or game.score == game.play.tally.score


@pytest.mark.parametrize("batch", range(2))
def test_random_keys_never_break_a_game_or_its_replay(batch):
    for seed in range(batch * 40, batch * 40 + 40):
        doc, random = lively_doc(seed), Random(seed)
        players = doc.mode_traits.players
        match = Match(to_level(doc), seed, [Handling()] * players, 0, random.choice([1, 2]))
        for _ in range(150):
            player, action = random.randrange(players), random.choice([*Action, Action.DROP])
            for one in taps(action):
                match.apply(player, *one)
            for _ in range(random.choice([0, 1, 20])):
                match.tick()
            check(match.games[player])
        replay = read_text(write_code(ReplayDoc.of(match, doc))).document
        again = Playback(to_level(replay.level), replay.recording()).run()
        assert (ResultDoc.of(again), again.games[0].board) == (
            replay.result,
            as_replayed(match).games[0].board,
        )


def test_the_bot_plays_any_mixture():
    pieces = 0
    for seed in range(100, 140):
        level = to_level(lively_doc(seed))
        pieces += play_out(level, seed, 12).pieces
        match = Match(level, seed, [Handling()] * level.mode_traits.players)
        play_in_real_time(match, [VERSUS_BOTS["medium"]._replace(pace=2)] * len(match.games), 150)
        check(match.games[0])
    assert pieces > 100
