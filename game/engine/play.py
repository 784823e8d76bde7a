"""A game without time: pieces are moved, held and locked, and the level is won or lost."""

from typing import NamedTuple

from game.engine.board import Board
from game.engine.chain import Chain, Fall, resolve
from game.engine.deal import Deal
from game.engine.kicks import HALF
from game.engine.level import Goal, Level
from game.engine.placement import Kick, Piece, Spot


class End(NamedTuple):
    won: bool
    reason: str
    """goal, no-room, above-well, pieces or time; in versus also buried, outlasted or beaten;
    in a tower also dropped."""


def goal_met(goal: Goal, chain: Chain, rows: int, score: int) -> bool:
    """Whether the lock that gave `chain`, and these totals with it, wins."""
    match goal.kind:
        case "endless":
            return False
        case "clear-board":
            return not chain.board.filled
        case "clear-anchored":
            return not chain.board.anchored
        case "rows":
            return rows >= goal.target
        case "score":
            return score >= goal.target
        case "chain":
            return len(chain.clears) >= goal.target
        case "height":
            return chain.board.grid.top(chain.board.filled) >= goal.target
    return False


def stays_above_well(cells: int, chain: Chain) -> bool:
    """Whether a piece locked at `cells` clears nothing and never gets into the well."""
    grid = chain.board.grid
    if cells & grid.well or chain.clears:
        return False
    piece = Board(grid, cells)
    for step in chain.steps:
        if isinstance(step, Fall):
            piece = piece.after(step.moves)
    return not piece.filled & grid.well


class Play:
    """The piece in play is `piece`, in `state`, with its corner at (`x`, `y`)."""

    def __init__(self, level: Level, seed: int = 0) -> None:
        self.level = level
        self.rules = level.rules
        self.seed = seed if level.seed is None else level.seed
        self.deal = Deal(level, self.seed)
        self.hovers = level.rules.entry == "place"
        self.board = level.board
        self.at_rest = not level.board.filled
        """Whether the board is known to be settled."""
        self.dealt = 0
        self.piece: Piece | None = None
        self.state = self.x = self.y = 0
        self.held: Piece | None = None
        self.hold_used = False
        self.score = self.rows = self.pieces = self.longest_chain = 0
        self.end: End | None = None
        self.spawn()

    def copy(self) -> "Play":
        twin = object.__new__(Play)
        twin.__dict__ = self.__dict__.copy()
        return twin

    @property
    def spot(self) -> Spot:
        return Spot(self.state, self.x, self.y)

    @property
    def speed_level(self) -> int:
        rules = self.rules
        if not rules.start_level or not rules.rows_per_level:
            return rules.start_level
        level = rules.start_level + self.rows // rules.rows_per_level
        return level if rules.max_level is None else min(level, rules.max_level)

    def upcoming(self, count: int) -> list[Piece]:
        pieces = (self.deal.piece(self.dealt + ahead) for ahead in range(count))
        return [piece for piece in pieces if piece]

    def spawn(self) -> None:
        """Bring in the next piece after a lock, or end the game."""
        if self.end:
            return
        piece = self.deal.piece(self.dealt)
        if piece:
            self.dealt += 1
        else:
            piece, self.held = self.held, None
        self.hold_used = False
        if piece:
            self._enter(piece)
        else:
            self.run_out("pieces")

    def run_out(self, reason: str) -> None:
        self.finish(End(self.level.goal.kind == "endless", reason))

    def finish(self, end: End) -> None:
        self.end = end
        self.piece = None

    def _enter(self, piece: Piece) -> None:
        spot = piece.form.start(self.board.filled, self.hovers)
        if self.hovers and not self.can_be_set_down(piece):
            spare = self.hold_brings()
            spot = spot if spare and self.can_be_set_down(spare) else None
        if spot:
            self.piece = piece
            self.state, self.x, self.y = spot
        else:
            self.finish(End(False, "no-room"))

    def can_be_set_down(self, piece: Piece) -> bool:
        form = piece.form
        return any(form.corners_inside(self.board.filled, n) for n in range(len(form.poses)))

    def hold_brings(self) -> Piece | None:
        """The piece that holding would bring in now, if holding is allowed."""
        if not self.rules.hold or self.hold_used:
            return None
        return self.held or self.deal.piece(self.dealt)

    def _has_room(self, piece: Piece) -> bool:
        if self.hovers:
            return self.can_be_set_down(piece)
        return piece.form.entry(self.board.filled) is not None

    def hold(self, needs_room: bool = True) -> bool:
        """Without `needs_room`, a piece that cannot enter ends the game."""
        incoming = self.hold_brings()
        if not self.piece or not incoming or (needs_room and not self._has_room(incoming)):
            return False
        if not self.held:
            self.dealt += 1
        self.held, self.hold_used = self.piece, True
        self._enter(incoming)
        return True

    def move(self, dx: int, dy: int = 0) -> bool:
        if not self.piece:
            return False
        form = self.piece.form
        x, y = self.x + dx, self.y + dy
        if self.hovers:
            inside = y + form.poses[self.state].height <= form.grid.height
            free = inside and form.fits(0, self.state, x, y)
        else:
            free = dy <= 0 and form.fits(self.board.filled, self.state, x, y)
        if free:
            self.x, self.y = x, y
        return free

    def turn(self, direction: int, may_lift: bool = True) -> Kick | None:
        """Turn the piece, and say how it moved."""
        if not self.piece or (direction == HALF and not self.rules.half_turn):
            return None
        if self.hovers:
            turned = self.piece.form.turned_overhead(self.state, self.x, self.y, direction)
        else:
            filled = self.board.filled
            turned = self.piece.form.turned(filled, self.state, self.x, self.y, direction, may_lift)
        if not turned:
            return None
        self.state, kick = turned
        self.x += kick.dx
        self.y += kick.dy
        return kick

    def landing_row(self) -> int:
        if not self.piece or self.hovers:
            return self.y
        return self.piece.form.landing_row(self.board.filled, self.state, self.x, self.y)

    def is_grounded(self) -> bool:
        """Whether the piece is at its landing row."""
        piece = self.piece
        if not piece or self.hovers:
            return True
        return not piece.form.fits(self.board.filled, self.state, self.x, self.y - 1)

    def can_lock(self) -> bool:
        """False for a hovering piece that covers other cells."""
        piece = self.piece
        return piece is not None and piece.form.fits(self.board.filled, self.state, self.x, self.y)

    def lock(self) -> Chain:
        """Drop the piece and play out what follows. Call `spawn` next."""
        piece, rules = self.piece, self.rules
        if not piece or (self.hovers and not self.can_lock()):
            raise ValueError("no piece can lock here")
        self.y = self.landing_row()
        shift = self.y * self.board.grid.stride + self.x
        # A dropped piece has support, so as one rigid body it disturbs nothing.
        at_rest = self.at_rest and rules.gravity == "piece" and not self.hovers
        chain = resolve(
            self.board.with_piece(piece.parts(self.state), shift), rules, at_rest=at_rest
        )
        self.board = chain.board
        self.at_rest = rules.fall == "after-lock"
        self.piece = None
        self.pieces += 1
        if chain.clears:
            self.score += chain.points
            self.rows += sum(chain.clears)
            self.longest_chain = max(self.longest_chain, len(chain.clears))
        if goal_met(self.level.goal, chain, self.rows, self.score):
            self.finish(End(True, "goal"))
        elif stays_above_well(piece.form.masks[self.state] << shift, chain):
            self.finish(End(False, "above-well"))
        elif self.pieces == self.level.piece_limit:
            self.run_out("pieces")
        return chain

    def hard_drop(self) -> Chain:
        chain = self.lock()
        self.spawn()
        return chain
