"""Choosing a placement, for any level."""

from operator import attrgetter
from typing import NamedTuple

from game.engine.pieces.placement import Spot
from game.engine.rng import Rng
from game.engine.rules.level import Level
from game.engine.rules.relevance import Relevance
from game.search.bot.color_evaluator import can_glance
from game.search.bot.color_search import ColorSearch
from game.search.bot.lock_evaluator import DECISIVE, LockEvaluator, Option
from game.search.bot.lookahead.planner import Lookahead, Sight
from game.search.bot.lookahead.tactics import tactics_for
from game.search.bot.position import Plan, Position
from game.search.bot.straight_drops import straight_drops
from game.search.bot.weights import WEIGHTS, Weights, for_quick_choice
from game.search.movegen.routes import route


class Skill(NamedTuple):
    shortlist: int
    """How many of the best placements get a closer look."""
    looks_ahead: bool
    chain_goal: int
    """The length of colour chain that it waits for while it is safe."""
    slips: int
    """Noise in its judgement."""
    pace: int
    """Ticks between its inputs, where it plays in real time."""
    hurries: bool = False
    """Under a colour rule it leaves the choice to `ColorSearch`, where that can make it."""
    sight: Sight | None = None
    """How it searches for attacks and chains. Without one, and on levels that no tactic suits, it
    judges by the first four fields."""
    about: str = ""
    """One line for the player."""


SKILLS = {
    "novice": Skill(
        shortlist=1,
        looks_ahead=False,
        chain_goal=2,
        slips=75,
        pace=36,
        about="Slow, and makes mistakes.",
    ),
    "easy": Skill(
        shortlist=2,
        looks_ahead=False,
        chain_goal=3,
        slips=30,
        pace=28,
        sight=Sight(depth=2, effort=0),
        about="Slow but tidy. It takes a spin or a short chain when it sees one.",
    ),
    "medium": Skill(
        shortlist=4,
        looks_ahead=False,
        chain_goal=4,
        slips=10,
        pace=18,
        sight=Sight(depth=2, effort=120),
        about="Plans for the next piece, and sets up simple spins and chains.",
    ),
    "hard": Skill(
        shortlist=6,
        looks_ahead=True,
        chain_goal=5,
        slips=0,
        pace=11,
        sight=Sight(depth=4, effort=600),
        about="About a piece a second, with spins back to back and chains of five.",
    ),
    "expert": Skill(
        shortlist=6,
        looks_ahead=True,
        chain_goal=6,
        slips=0,
        pace=6,
        sight=Sight(depth=5, effort=2500),
        about="Fast. It keeps up the attack while it digs, and builds chains of six.",
    ),
    "master": Skill(
        shortlist=6,
        looks_ahead=True,
        chain_goal=9,
        slips=0,
        pace=2,
        sight=Sight(depth=6, effort=10_000),
        about="Nearly three pieces a second, with spins, combos and chains of nine.",
    ),
}
"""Weakest first. Under the modern attack table each sends about twice as much as the one before."""
QUICK = Skill(shortlist=4, looks_ahead=False, chain_goal=4, slips=0, pace=0, hurries=True)


_VALUE = attrgetter("value")


class Bot:
    def __init__(
        self, level: Level, skill: Skill = QUICK, seed: int = 0, weights: Weights = WEIGHTS
    ) -> None:
        self._level, self.skill, self.weights = level, skill, weights
        self._relevance = Relevance.of(level)
        self._dealt = level.dealt_shapes
        self._rng = Rng(seed, stream=2)
        self._take_up(0)

    def _take_up(self, stage: int) -> None:
        self._stage, level, skill = stage, self._level.parts[stage], self.skill
        self.rules = rules = level.rules
        self._scales = scales = LockEvaluator(level, self.weights, skill.chain_goal)
        self.judge = scales.judge
        self._hovers = rules.hovers
        self._looks_ahead = skill.looks_ahead or (rules.matches_colors and not skill.slips)
        hurries = skill.hurries and can_glance(level, self.judge) and not scales.minds_spins
        self._quick = None
        if hurries:
            weights = for_quick_choice(self.weights, rules)
            self._quick = ColorSearch(LockEvaluator(level, weights, skill.chain_goal), self._dealt)
        self._seer = None
        if skill.sight and (tactics := tactics_for(self._level, stage, skill.chain_goal)):
            self._seer = Lookahead(level, self._relevance, tactics, skill.sight)

    def plan(self, position: Position) -> Plan:
        if position.stage != self._stage:
            self._take_up(position.stage)
        position = position._replace(board=self._relevance.lean(position.board))
        return self._plan_for(position, self._choose(position))

    def ponder(self) -> None:
        """Use the time until the next piece. It changes no plan."""
        if self._seer:
            self._seer.ponder()

    def _choose(self, position: Position) -> Option:
        if self._seer and not position.outline and (best := self._seer.choose(position)):
            return Option(best.value, best.gain, best.piece, best.state, best.corner, best.spin)
        if self._quick and not position.outline:
            return self._quick.best(position)
        self._scales.adopt(position)
        options = [o for one in position.in_hand for o in self._scales.options(position, *one)]
        for option in options if position.outline else ():
            if option.piece.form.masks[option.state] << option.corner == position.outline:
                option.value += DECISIVE
        for option in options if self.skill.slips else ():
            option.value += self._rng.below(self.skill.slips)
        shortlist = sorted(options, key=_VALUE, reverse=True)[: self.skill.shortlist]
        return max(shortlist, key=lambda option: self._closer_look(position, option))

    def _closer_look(self, position: Position, option: Option) -> float:
        value, piece, scales = option.value, option.piece, self._scales
        wants_promise = scales.patient and scales.chain_goal > 1
        if abs(value) > DECISIVE / 2 or not (self._looks_ahead or wants_promise or self._hovers):
            return value
        board = scales.board_after(position, option)
        swapped_next = piece is position.following and piece is not position.piece
        following = position.piece if swapped_next else position.following
        if self._looks_ahead and following:
            after = position._replace(board=board, at_rest=self.rules.falls_after_lock)
            values = map(_VALUE, scales.options(after, following, None))
            value = (value + option.gain + max(values, default=-DECISIVE / 2)) / 2
        if self._hovers:
            value += self.judge.room(board)
        if wants_promise:
            weights, by_rows = self.weights, self.judge.by_shape_alone
            worth = weights.promised_phase if by_rows else weights.promised_color_phase
            value += worth * max(0, self.judge.promise(board) - 1)
        return value

    def _plan_for(self, position: Position, option: Option) -> Plan:
        piece, solid = option.piece, position.board.solid
        y, x = divmod(option.corner, position.board.grid.stride)
        target = Spot(option.state, x, y)
        hold = 0 if piece is position.piece else position.spares.index(piece) + 1
        start = piece.form.start(solid, self._hovers) if hold else position.spot
        assert start
        legs = None
        if self._quick and not self._hovers:
            legs = straight_drops(piece.form, self.rules, start).route(solid, target)
        if legs is None:
            legs = route(piece, solid, self.rules, start, target, option.spin or None)
        return Plan(hold, start, legs, target)
