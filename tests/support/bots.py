from game.engine.inputs import taps
from game.search.bot import Bot
from game.search.pilot import Pilot


class InstantPlanner:
    def __init__(self, bot):
        self.bot = bot

    def ask(self, position):
        self.plan = self.bot.plan(position)

    def answer(self):
        return self.plan


def play_in_real_time(match, skills, ticks):
    pilots = [
        Pilot(game, InstantPlanner(Bot(match.level, skill, n)), skill.pace)
        for n, (game, skill) in enumerate(zip(match.games, skills, strict=True))
    ]
    while not match.over and match.ticks < ticks:
        for player, pilot in enumerate(pilots):
            while action := pilot.next_action():
                for one in taps(action):
                    match.apply(player, *one)
        match.tick()
