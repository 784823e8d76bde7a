"""What the puzzles of one source, with one number of pieces, are made from."""

from dataclasses import replace
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.board.palette import INERT_COLOR
from game.engine.board.specials import Special, by_name
from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Shape
from game.engine.play.deal import piece_of
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.goals import IN_PHASE, INERT
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import CLEAR, REST, TURN
from game.engine.rules.reactions.reaction_set import ReactionSet
from game.formats.building import to_level
from game.formats.documents import problems_of
from game.formats.model.level import LevelDoc
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.templates import Source, level_for, template_of
from game.search.difficulty.glance import goes_by_likeness
from game.search.ideas import is_striking

FREE_ROWS = 3
_LARGEST_SMALL_PIECE = 12


class Cell(NamedTuple):
    color: str
    special: Special | None = None
    inert: bool = False
    tough: bool = False

    def laid_on(self, board: Board, cells: int) -> Board:
        """As one body, on empty places."""
        board = board.with_piece([(self.color, cells)])
        if self.inert:
            board = board._replace(
                inert=board.inert | cells, tough=board.tough | cells * self.tough
            )
        return board.with_special(cells, self.special) if self.special else board


def cell_at(board: Board, place: int) -> Cell:
    color = next(color for color, cells in board.colors.items() if cells & place)
    special = next((one for one, cells in board.specials.items() if cells & place), None)
    is_inert = board.inert & ~board.lent_inert & place
    return Cell(color, special, bool(is_inert), bool(board.tough & place))


def _on_the_beat(template: LevelDoc, source: LevelDoc, pieces: int) -> LevelDoc:
    """A reaction that went by the clock is also due at the last lock."""
    timed = [one.find for one in source.rules.reactions if one.every_seconds]
    beats = [count for count in range(pieces, 0, -1) if not pieces % count]
    reactions = (
        one.changed(every=min(beats, key=lambda count: abs(count - one.every)))
        if one.when == TURN and one.find in timed
        else one
        for one in template.rules.reactions
    )
    return template.changed(rules=template.rules.changed(reactions=tuple(reactions)))


class PuzzleSetting:
    def __init__(self, source: Source, pieces: int) -> None:
        whole, self.pieces = level_for(source), pieces
        template = _on_the_beat(template_of(whole), whole, pieces)
        self.may_hold = template.rules.hold and not template.rules.tray
        """Only a puzzle that is about holding has it."""
        sprinkled = [one.special for one in template.rules.sprinkle]
        self.template = template.changed(rules=template.rules.changed(hold=False, sprinkle=()))
        self.doubts = {problem.cause for problem in problems_of(self.template)}
        """The warnings that no puzzle can avoid."""
        level = to_level(self.template)
        self.aims = level.goals
        """What the source asks for. Their counts are fitted to each puzzle."""
        self.level = replace(level, goals=GoalSet(aim._replace(exact=False) for aim in level.goals))
        self.rules, self.grid = rules, grid = level.rules, level.board.grid
        self.shapes = level.dealt_shapes
        self.specials = by_name(rules.specials)
        self.sprinkled = [self.specials[name] for name in sprinkled if name in self.specials]
        calm = ReactionSet(one for one in rules.reactions if one.when in (REST, CLEAR))
        self.calm_rules = replace(rules, fall="after-lock", reactions=calm)
        """Under these, a board that a game may start with does nothing."""
        self.by_likeness = goes_by_likeness(rules)
        self.fills = any(aim.traits.fills_well for aim in self.aims)
        self.is_tiling = self.fills and rules.hovers and not rules.gravity_traits.movements
        self.has_reactions = any(map(is_striking, rules.reactions))
        self.wants_spins = any("spins" in aim.traits.reads for aim in self.aims)
        self.wants_a_combo = any("combo" in aim.traits.reads for aim in self.aims)
        in_a_phase = (aim for aim in self.aims if IN_PHASE in aim.traits.scopes and not aim.lasts)
        self.at_once = max((aim.target for aim in in_a_phase), default=0)
        """The most rows, cells or colours that it asks of one phase."""
        self.wants_garbage = any(a.traits.counts_garbage or a.color == INERT for a in self.aims)
        anchors = Board(grid, grid.well, anchored=grid.well)
        self.wants_anchors = any(
            (cells := aim.traits.to_clear) and cells(anchors) != cells(Board(grid, grid.well))
            for aim in self.aims
        )
        self.piece_size = sum(len(shape.cells) for shape in self.shapes) // len(self.shapes)
        self.is_grainy = self.piece_size > _LARGEST_SMALL_PIECE
        """Its single cells are too small to matter."""
        free = 0 if rules.hovers or self.fills else max(FREE_ROWS, rules.hidden_rows)
        self.highest = max(1, grid.height - free)
        self.cells = self._dealt_cells()
        self.odd_cells = self._odd_cells(to_level(whole))
        """Those that no piece brings, as the source's boards, garbage and goals have them."""

    def _dealt_cells(self) -> list[Cell]:
        found = (
            Cell(color, self.specials.get(shape.specials[at]) if shape.specials else None)
            for shape in self.shapes
            for at, own in enumerate(shape.colors)
            for color in ([own] if own else self.rules.colors)
        )
        return list(dict.fromkeys(found))

    def _odd_cells(self, whole: Level) -> list[Cell]:
        found = [Cell(INERT_COLOR, inert=True)] * self.wants_garbage
        for part in whole.parts:
            board, plan = part.board.under(self.rules.specials), part.garbage
            odd = sum(board.specials.values()) | board.inert * self.by_likeness
            found += [cell_at(board, 1 << at) for at in few_indices(odd)]
            if plan and (special := self.specials.get(plan.special)):
                colors = self.rules.colors if plan.colored else [INERT_COLOR]
                found += [Cell(color, special, not plan.colored) for color in colors]
        for aim in self.aims:
            special = self.specials.get(aim.special)
            if special and all(cell.special != special for cell in (*found, *self.cells)):
                found.append(self.cells[0]._replace(special=special))
        return [cell for cell in dict.fromkeys(found) if cell not in self.cells]

    def piece(self, shape: Shape, rng: SeededRandom, palette: list[str]) -> Piece:
        """Its `?` cells have one colour, unless colours count."""
        usual = rng.one_of(palette)
        colors = tuple(
            own
            or (
                usual if self.rules.ignores_colors and not self.by_likeness else rng.one_of(palette)
            )
            for own in shape.colors
        )
        specials = tuple(map(self.specials.get, shape.specials))
        return self.dressed(shape, colors, specials)

    def dressed(
        self, shape: Shape, colors: tuple[str, ...], specials: tuple[Special | None, ...]
    ) -> Piece:
        return piece_of(shape, self.grid, colors, self.rules.turning, specials * any(specials))
