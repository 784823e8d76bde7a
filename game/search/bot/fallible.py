"""A bot that errs as a person does. The same seed brings the same errors."""

from operator import attrgetter
from typing import NamedTuple

from game.engine.rules.level import Level
from game.search.bot.bot import Bot, Skill
from game.search.bot.lock_evaluator import Option
from game.search.bot.position import InHand, Position
from game.search.movegen.placements import landings


class Failings(NamedTuple):
    """The chances are in percent, for each piece."""

    misjudges_rows: int = 140
    """The most by which it misjudges a placement either way. A hole costs about 75."""
    misjudges_others: int = 60
    """Among colours or from overhead, where placements differ by less."""
    misdrops: int = 5
    finds_tucks: int = 15
    thinks_of_hold: int = 30


FAILINGS = Failings()
_SHORT_SIGHTED = Skill(shortlist=1, looks_ahead=False, chain_goal=1, slips=0, pace=0, hurries=True)
_VALUE = attrgetter("value")


class FallibleBot(Bot):
    """It judges by the same likes as any bot, but never thinks of the next piece or of a chain."""

    def __init__(self, level: Level, seed: int, failings: Failings = FAILINGS) -> None:
        super().__init__(level, _SHORT_SIGHTED, seed)
        self._failings = failings

    def _happens(self, percent: int) -> bool:
        return self._rng.below(100) < percent

    def _choose(self, position: Position) -> Option:
        if position.outline:
            return super()._choose(position)
        failings, in_hand = self._failings, position.in_hand
        tucks = self._hovers or self._happens(failings.finds_tucks)
        noticed = in_hand if self._happens(failings.thinks_of_hold) else in_hand[:1]
        options = self._options(position, noticed, tucks) or self._options(position, in_hand, True)
        by_rows = self.judge.by_shape_alone and not self._hovers
        error = failings.misjudges_rows if by_rows else failings.misjudges_others
        for option in options:
            # One draw gives two numbers, and their difference is more often small than large.
            more, less = divmod(self._rng.below((error + 1) ** 2), error + 1)
            option.value += more - less
        meant = max(options, key=_VALUE)
        if not self._hovers and self._happens(failings.misdrops):
            return self._misdropped(position, meant)
        return meant

    def _options(self, position: Position, in_hand: InHand, tucks: bool) -> list[Option]:
        if self._quick:
            return self._quick.first_impressions(position, in_hand)
        self._scales.adopt(position)
        options = []
        for piece, start in in_hand:
            by_state = landings(piece, position.board.solid, self.rules, start)
            if not tucks:
                shadow = self.judge.shadow(position.board.solid)
                blocked = piece.form.blocked_corners
                by_state = [found & ~blocked(shadow, n) for n, found in enumerate(by_state)]
            options += self._scales.weigh(position, piece, by_state)
        return options

    def _misdropped(self, position: Position, meant: Option) -> Option:
        """One column to either side, unless the piece cannot get there."""
        piece, grid = meant.piece, position.board.grid
        x = meant.corner % grid.stride + (1 if self._rng.below(2) else -1)
        start = dict(position.in_hand)[piece]
        for state, corners in enumerate(landings(piece, position.board.solid, self.rules, start)):
            there = corners & grid.left_edge << x if x >= 0 else 0
            if there and piece.parts(state) == piece.parts(meant.state):
                return Option(0, 0, piece, state, there.bit_length() - 1, None)
        return meant
