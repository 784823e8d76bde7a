"""What every bot has in common: a position goes in, and a plan comes out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.inputs import Action
from game.engine.pieces.placement import Piece, Spot
from game.engine.play.play import Play
from game.engine.rng import Rng
from game.engine.rules.level import Level
from game.engine.rules.speeds import INSTANT
from game.engine.rules.tally import Tally
from game.engine.slots import slotted
from game.engine.timing.game import Game
from game.search.movegen.routes import Leg, actions_of, route

InHand = dict[Piece, Spot | None]
"""Each piece that can be played, and where it is if it is in play."""

_MOST_GARBAGE = 10_000
"""More makes no difference, and a restless chain can send more than a float can hold."""


class Position(NamedTuple):
    """What a player can see."""

    board: Board
    at_rest: bool
    piece: Piece
    spot: Spot
    spares: tuple[Piece, ...]
    """What one press of hold would bring in, then two, and so on."""
    following: Piece | None
    tally: Tally
    garbage: int = 0
    """The opponent's, which is on its way."""
    stage: int = 0
    outline: int = 0
    """Where the stage says that the piece should go."""
    coming: tuple[Piece, ...] = ()
    """The first few in view that are not in hand."""
    instant: bool = False
    """Whether pieces are on the stack before and after every key."""

    @classmethod
    def in_game(cls, game: Game, most_coming: int = 3, ticks_to_lock: int = 0) -> "Position":
        """With what only the ticking game knows. The lock is expected in `ticks_to_lock`."""
        play, garbage = game.play, min(game.waiting_garbage, _MOST_GARBAGE)
        position = cls.of(play, garbage, most_coming)
        if play.rules.goes_by_clock:
            clock = play.tally.clock._replace(ticks=game.clock + ticks_to_lock)
            position = position._replace(tally=play.tally._replace(clock=clock))
        if game.pace.fall >= INSTANT and not play.hovers:
            position = position._replace(instant=True)
        return position

    @classmethod
    def of(cls, play: Play, garbage: int = 0, most_coming: int = 3) -> "Position":
        assert play.piece
        rules, hand = play.rules, play.hand
        sees_next = rules.previews or (play.level.queue and not rules.hide_queue)
        following = hand.ahead() if sees_next else None
        sees_spare = sees_next or hand.spares or (play.hovers and not play.has_room(play.piece))
        spares = (*play.offers(),) if sees_spare else ()
        shown = 0 if rules.tray else min(rules.previews, most_coming)
        # While nothing is held, the spare is the first of them.
        coming = hand.upcoming(shown)[bool(spares and not hand.held) :]
        return cls(
            play.board,
            play.at_rest,
            play.piece,
            play.spot,
            spares,
            spares[0] if spares and rules.tray else following,
            play.tally,
            garbage,
            play.stage_number,
            play.outline,
            tuple(coming),
        )

    @property
    def in_hand(self) -> InHand:
        return {self.piece: self.spot} | {s: None for s in self.spares if s is not self.piece}


@slotted
class Candidate:
    """A placement, and what a bot thinks that it is worth."""

    piece: Piece
    state: int
    corner: int
    spin: int | None
    """The kind of spin by which the piece must arrive. None if that does not matter."""
    value: float

    @property
    def cells(self) -> int:
        return self.piece.form.masks[self.state] << self.corner


class Plan(NamedTuple):
    hold: int
    """Presses of that key."""
    start: Spot
    """Where the piece is once any hold is done."""
    legs: list[Leg]
    target: Spot
    piece: Piece

    @property
    def actions(self) -> list[Action]:
        """All but the hard drop."""
        return [Action.HOLD] * self.hold + actions_of(self.start, self.legs)


class Skill(NamedTuple):
    """A bot's class and its settings. A class reads those that it needs."""

    bot: Callable[[Level, "Skill", int], "Bot"]
    about: str = ""
    """One line for the player. Versus offers the bots that have one."""
    pace: int = 0
    """Ticks between its inputs, where it plays in real time."""
    chain_goal: int = 1
    """The length of colour chain that it waits for while it is safe."""
    slips: int = 0
    """The most that it adds to a placement's value at random."""
    shortlist: int = 1
    """How many of the best placements get a closer look."""
    tries_next_piece: bool = False
    """Whether that look includes the next piece."""
    depth: int = 1
    """Pieces in a line of the lookahead, if so many are in view."""
    effort: int = 0
    """Placements that the lookahead evaluates for each piece played."""

    def new_bot(self, level: Level, seed: int = 0) -> "Bot":
        return self.bot(level, self, seed)


class Bot(ABC):
    """A way of playing. Callers use `plan` and `ponder`; a subclass need only `choose`."""

    def __init__(self, level: Level, skill: Skill, seed: int) -> None:
        self.level, self.skill, self.rng = level, skill, Rng(seed, stream=2)
        self.begin_stage(0)

    def begin_stage(self, stage: int) -> None:
        """Extend this to build whatever depends on the rules, which each stage can change."""
        self.stage, self.rules = stage, self.level.parts[stage].rules

    def plan(self, position: Position) -> Plan:
        if position.stage != self.stage:
            self.begin_stage(position.stage)
        return self.plan_for(position, self.choose(position))

    def plan_for(self, position: Position, best: Candidate) -> Plan:
        piece, solid = best.piece, position.board.solid
        y, x = divmod(best.corner, position.board.grid.stride)
        hold = 0 if piece is position.piece else position.spares.index(piece) + 1
        start = piece.form.start(solid, self.rules.hovers) if hold else position.spot
        assert start
        target = Spot(best.state, x, y)
        return Plan(hold, start, self.route(position, best, start, target), target, piece)

    def alternatives(self, position: Position) -> Sequence[Candidate]:
        """For when the piece falls too fast for its `plan`. The best come first."""
        return ()

    def ponder(self) -> None:  # noqa: B027 - most bots do not think ahead
        """Uses the time until the next piece. It must change no plan."""

    @abstractmethod
    def choose(self, position: Position) -> Candidate:
        """A placement that one of the pieces in hand can reach."""

    def route(self, position: Position, best: Candidate, start: Spot, target: Spot) -> list[Leg]:
        solid, spin = position.board.solid, best.spin or None
        return route(best.piece, solid, self.rules, start, target, spin, position.instant)
