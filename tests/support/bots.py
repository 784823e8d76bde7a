from game.engine.board.grid import indices
from game.search.bot.interface import Bot, Candidate
from game.search.bot.pilot import Pilot
from game.search.movegen.placements import landings
from game.search.playtest.trials import trial_steps


class Seat(Pilot):
    """The bot as one player of a match, thinking in this process."""

    def __init__(self, match, skill, player=0):
        super().__init__(match, player, skill.new_bot(match.level, player).plan, skill.pace)
        self.match = match

    def close(self):
        pass


def play_in_real_time(match, skills, ticks):
    seats = [Seat(match, skill, player) for player, skill in enumerate(skills)]
    while not match.over and match.ticks < ticks:
        for seat in seats:
            seat.tick()
        match.tick()


class LowestBot(Bot):
    """The recipe's example: it puts the piece in play as low as it can."""

    def choose(self, position):
        piece, solid = position.piece, position.board.solid
        by_state = landings(piece, solid, self.rules, position.spot)
        corner, state = min((at, n) for n, one in enumerate(by_state) for at in indices(one))
        return Candidate(piece, state, corner, spin=None, value=0)


def play_trial(level, seed, most_pieces, **more):
    *_, trial = trial_steps(level, seed, most_pieces, **more)
    return trial
