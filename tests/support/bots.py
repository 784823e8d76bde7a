from game.engine.inputs import taps
from game.search.bot.bot import Bot
from game.search.bot.pilot import Pilot


class InstantPlanner:
    def __init__(self, bot):
        self.bot = bot

    def ask(self, position):
        self.plan = self.bot.plan(position)

    def answer(self):
        return self.plan


class Seat:
    """The bot as one player of a match, thinking in this process."""

    def __init__(self, match, skill, player=0):
        self.match, self.player = match, player
        planner = InstantPlanner(Bot(match.level, skill, player))
        self.pilot = Pilot(match.games[player], planner, skill.pace)

    def tick(self):
        while action := self.pilot.next_action():
            for one in taps(action):
                self.match.apply(self.player, *one)

    def close(self):
        pass


def play_in_real_time(match, skills, ticks):
    seats = [Seat(match, skill, player) for player, skill in enumerate(skills)]
    while not match.over and match.ticks < ticks:
        for seat in seats:
            seat.tick()
        match.tick()
