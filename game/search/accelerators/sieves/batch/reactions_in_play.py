"""The reactions that can happen in one game. Most of a mode's need specials that a puzzle lacks."""

from game.engine.board.specials import PLAIN, by_name
from game.engine.play.play import Play
from game.engine.rules.lock import moment_of
from game.engine.rules.reactions.patterns import Pattern
from game.engine.rules.reactions.reaction import NEXT, SET, LockTime
from game.search.movegen.queue_orders import locks_left, pieces_left


def starters(patterns: list[Pattern]) -> list[Pattern]:
    """Those that can match while nothing is marked."""
    return [one for one in patterns if not one.needs_marks]


class ReactionsInPlay:
    def __init__(self, start: Play) -> None:
        rules = start.rules
        program = rules.reactions.program(start.board.grid, rules.hidden_rows, rules.specials)
        self._plans = program.at_lock, program.at_rest, program.at_turn
        number = moment_of(start.tally).number
        due = {
            one.number: one
            for plan in self._plans
            for one in plan.patterns
            if -number % one.reaction.every < locks_left(start)
        }
        dealt = (one for piece in pieces_left(start) for one in piece.specials if one)
        names, earlier = {one.name for one in (*start.board.specials, *dealt)}, None
        while names != earlier:
            self.patterns = [one for one in due.values() if not one.needs or names & {*one.needs}]
            self.changes = [change for one in self.patterns for change in one.reaction.changes]
            given, named = {change.special for change in self.changes}, by_name(rules.specials)
            given |= {named[name].next for name in names if NEXT in given}
            names, earlier = names | (given & named.keys()) - {PLAIN}, names
        self.specials = [one for one in rules.specials if one.name in names]
        """Those that a cell can ever be."""

    def only_rename(self, patterns: list[Pattern]) -> bool:
        """Whether they only change which special a cell is, and so not how it falls or clears."""
        changes = (change for one in patterns for change in one.reaction.changes)
        lend = any(one.inert or one.anchored for one in self.specials)
        return not lend and all(one.kind == SET and not one.color for one in changes)

    def due(self, moment: LockTime) -> list[list[Pattern]]:
        """For the lock pass, the rest passes and the turn pass."""
        return [
            [one for one in plan.patterns if one in self.patterns and moment.is_due(one.reaction)]
            for plan in self._plans
        ]
