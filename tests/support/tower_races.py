"""A race of towers as its builder's computer has it, beside the same race as reported."""

from game.engine.inputs import DEFAULT_HANDLING, Action, taps
from game.formats.building import to_level
from game.formats.checks.cues import why_unfit
from game.formats.documents import read_json, write_json
from game.formats.model.replay import ReplayDoc
from game.physics.tower_match import TowerMatch


class Race:
    def __init__(self, doc, players=2, seed=1, countdown=0):
        self.doc, self.level, self.players = doc, to_level(doc), range(players)
        start = self.level, seed, [DEFAULT_HANDLING] * players, countdown, True
        self.built, self.reported = TowerMatch(*start, own=self.players), TowerMatch(*start)

    def press(self, player, *actions):
        for one in taps(*actions):
            self.built.apply(player, *one)

    def drop(self, player, half_cells=0):
        if self.built.games[player].is_steered:
            steps = [Action.RIGHT] * half_cells + [Action.LEFT] * -half_cells
            self.press(player, *steps, Action.DROP)

    def tick(self):
        """Gives each player's events, as built and as reported."""
        built, reported = self.built, self.reported
        events = built.tick()
        for player in self.players:
            for _, cue in built.cues[player][len(reported.cues[player]) :]:
                assert not why_unfit(cue, self.level, player, len(self.players), True)
                reported.cue(player, cue)
        return events, reported.tick()

    def replay(self, own=0, names=()):
        """Saved and opened again."""
        return read_json(write_json(ReplayDoc.of(self.built, self.doc, names, own))).document


def outcome(match):
    towers = [(one.attempt, one.end, one.lost, one.tally) for one in match.games]
    return towers, match.clocks, match.places, match.over
