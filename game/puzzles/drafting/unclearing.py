"""Drafts for rules under which like cells clear, made backwards from the win. A group is put in
at random, and stays if the engine takes just that group out again. Then a piece is lifted off."""

from collections.abc import Iterator
from itertools import pairwise

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Shape
from game.engine.rules.chain import resolve
from game.engine.rules.reactions.reaction import LockTime
from game.puzzles.briefs import Brief, Tier
from game.puzzles.drafting.blemishes import cells_wanted, chain_wanted, spire
from game.puzzles.drafting.draft import Draft, Move, dropped_corner, is_covered, played
from game.puzzles.drafting.insertion import any_of, inserted, open_places
from game.puzzles.drafting.tool import DraftingTool
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import Cell, PuzzleSetting, cell_at
from game.search.ideas import Motif

_TRIES_FOR_A_GROUP, _TRIES_FOR_A_MOVE, _OPTIONS_COMPARED = 30, 10, 3
_PLACES_TRIED, _SHAPES_TRIED, _MOST_RIVALS_TRIED, _MOST_RIVALS = 6, 4, 40, 3
_LARGEST_GROUP = 16


def _looks(board: Board) -> tuple[object, ...]:
    return board.filled, board.colors


class Unclearer(DraftingTool):
    def _prepare(self, setting: PuzzleSetting, brief: Brief, rng: SeededRandom) -> None:
        self._reserved = ""
        self._before = {later: earlier for earlier, later in pairwise(self._cells)}
        self._due = [setting.shapes[number] for number in brief.shapes]
        aimed = {aim.special for aim in setting.aims if not aim.traits.measure}
        self._quarry = [c for c in setting.odd_cells if c.special and c.special.name in aimed]
        self._keeps_one = any(aim.traits.measure for aim in setting.aims)
        self._must_combo = brief.motif is Motif.COMBO or setting.wants_a_combo
        is_by_pictures = self._rules.clear_traits.never
        self._group_size = 2 if self._keeps_one else 4 if is_by_pictures else self._rules.match
        beats = (
            one.every for one in self._rules.reactions if is_by_pictures and not self._keeps_one
        )
        self._beat = min(brief.pieces, max(beats, default=1))
        """Only every so many locks can clear."""
        is_overhead = self._rules.hovers and rng.chance(70)
        self._largest = min(_LARGEST_GROUP, setting.at_once)
        """Of a group that the goal may ask for."""
        is_at_once = is_overhead or (setting.at_once and rng.chance(70))
        self._makes_chains = not (self._keeps_one or self._beat > 1 or is_at_once)
        """If not, the groups of one lock may as well clear together."""
        is_first = brief.motif is Motif.SACRIFICE
        self._quiet_move = brief.pieces - 1 if is_first else rng.between(1, brief.pieces - 1)
        """How many moves follow one that clears nothing."""
        if brief.tier is Tier.EASY and brief.motif is not Motif.MATCH:
            self._quiet_move = -1  # The right place for such a move is seldom obvious.

    def draft(self) -> Draft | None:
        board = self._setting.level.board
        if self._keeps_one:
            place = any_of(open_places(self._setting, board), self._rng)
            board = inserted(board, place, self._rng.one_of(self._cells[len(self._cells) // 2 :]))
        draft = Draft(board, ())
        for _ in range(self._brief.pieces):
            options: list[tuple[int, Draft]] = []
            for _ in range(_TRIES_FOR_A_MOVE):
                if earlier := self._earlier(draft):
                    most = min((rivals for rivals, _ in options), default=_MOST_RIVALS)
                    options.append((self._rivals(earlier, most), earlier))
                    if not options[-1][0] or len(options) == _OPTIONS_COMPARED:
                        break
            if not options:
                return None
            draft = min(options, key=lambda option: option[0])[1]
            if (shape := draft.moves[0].piece.form.shape) in self._due:
                self._due.remove(shape)
            if len(draft.moves) == 1:
                self._reserve(draft.moves[0].piece)
        return draft

    def _reserve(self, last: Piece) -> None:
        """No earlier group has a colour of the last piece, so there is no win without that."""
        rest = [cell for cell in self._cells if cell.color != last.colors[0]]
        if len(rest) > 1 and not self._keeps_one:
            self._cells, self._reserved = rest, last.colors[0]

    def _groups_wanted(self, draft: Draft) -> int:
        """For the move before these. Each is a phase of its chain, if it can be."""
        brief, setting, rng = self._brief, self._setting, self._rng
        number, cells = brief.pieces - len(draft.moves), draft.board.filled.bit_count()
        lacks = cells_wanted(setting, brief) + number * setting.piece_size - cells
        groups = lacks // self._group_size
        if self._beat > 1:
            return 0 if number % self._beat else max(1, groups * self._beat // number)
        if self._keeps_one:  # A merge adds one cell.
            return self._rng.between(1, 2 + brief.tier) * (len(draft.moves) != self._quiet_move)
        if not draft.moves:
            at_once = rng.between(1, 2) * bool(self._largest)
            return at_once or chain_wanted(setting, brief, rng.below(3))
        is_bare = cells < setting.piece_size + 2
        if len(draft.moves) == self._quiet_move and not self._must_combo:
            return int(is_bare)
        most = 2 if brief.motif.value <= Motif.SACRIFICE.value else 1
        least = self._must_combo or is_bare or (brief.tier is Tier.EASY and rng.chance(90))
        return max(least, min(most, (groups + rng.below(number)) // number))

    def _earlier(self, draft: Draft) -> Draft | None:
        board, number = draft.board, self._brief.pieces - len(draft.moves)
        group = 0
        for phases in range(1, 1 + self._groups_wanted(draft)):
            if not (found := self._with_a_group(board, group, draft.board, phases, number)):
                if not (group or (self._keeps_one and draft.moves)):
                    return None
                if self._beat == 1:
                    break
            board, group = found or (board, group)
        for rest, move in self._lifted(board, group if group and self._beat == 1 else -1):
            self._effort.add_chain(chain := resolve(rest, self._setting.calm_rules))
            is_robbed = self._reserved in board.colors and self._reserved not in rest.colors
            if not (chain.clears or is_robbed or chain.board.filled != rest.filled):
                return Draft(rest, (move, *draft.moves))
        return None

    def _with_a_group(
        self, board: Board, primed: int, after: Board, phases: int, number: int
    ) -> tuple[Board, int] | None:
        """A board on which the lock of that `number` leads to `after` in so many `phases`, and
        the cells that clear first. Those that are `primed` clear first now."""
        for attempt in range(_TRIES_FOR_A_GROUP):
            before, group = self._grouped(board, primed)
            self._effort.add(10)
            if not group or before.filled & (
                before.walls | ~self._grid.below(self._setting.highest)
            ):
                continue
            if attempt < _TRIES_FOR_A_GROUP * 2 // 3 and spire(before) and not self._rules.hovers:
                continue
            self._effort.add_chain(chain := resolve(before, self._rules, moment=LockTime(number)))
            is_in_turn = len(chain.clears) == phases or not self._makes_chains
            if is_in_turn and _looks(chain.board) == _looks(after):
                return before, group
        return None

    def _grouped(self, board: Board, primed: int) -> tuple[Board, int]:
        setting, rng, grid, rules = self._setting, self._rng, self._grid, self._rules
        cell, places = rng.one_of(self._cells), open_places(setting, board)
        if self._beat > 1:  # These groups clear together, so none may break another.
            places, primed = places & ~board.filled, 0
        near = primed or grid.around(board.filled) * rng.chance(85)
        first = self._low_one_of(places & near or places)
        size = self._group_size + rng.chance(15)
        if self._largest > size and rng.chance(50):
            size = self._largest
        if self._keeps_one:  # The cell that is there came of a merge.
            first, size = any_of(primed or board.filled, rng), 2
            if not first:
                return board, 0
            if rng.chance(70):  # A set tends to list its cells in the order in which they merge.
                cell = self._before.get(cell_at(board, first), cell)
            board = board.without(first)
        elif rules.clear_traits.never:
            size -= rng.chance(15)
        steps = (1, grid.stride, grid.stride + 1, grid.stride - 1)[: 4 if rules.diagonals else 2]
        step, group, place = rng.one_of(steps), 0, first
        for _ in range(size):
            if not place:
                return board, 0
            board, group = inserted(board, place, cell), group | place
            is_straight = rules.clear_traits.is_straight
            beside = group << step | group >> step if is_straight else grid.around(group)
            beside &= open_places(setting, board) & ~grid.at_or_under(group) | (
                beside & ~board.solid & grid.well * rules.hovers
            )
            snug = beside & grid.around_twice(group)
            beside = snug if snug and rng.chance(90 if self._beat > 1 else 60) else beside
            place = self._low_one_of(beside)
        if setting.sprinkled and (rules.clear_traits.never or rng.chance(50)):
            board = board.with_special(any_of(group, rng), rng.one_of(setting.sprinkled))
        while (odd := self._odd_cell(board)) and (
            place := any_of(
                grid.around(group) & open_places(setting, board) & ~grid.at_or_under(group), rng
            )
        ):
            board = inserted(board, place, odd)
        return board, group

    def _low_one_of(self, places: int) -> int:
        return min(any_of(places, self._rng), any_of(places, self._rng), key=self._grid.top)

    def _odd_cell(self, board: Board) -> Cell | None:
        """One that may go with the group that it touches."""
        rng, odd = self._rng, self._setting.odd_cells
        if self._quarry and rng.chance(30 if board.specials else 70):
            return rng.one_of(self._quarry)
        return rng.one_of(odd) if odd and rng.chance(15) else None

    def _piece_on(self, shape: Shape, board: Board, places: list[int]) -> Piece | None:
        """The shape with the colours and specials that lie there, if it can have them."""
        cells = [cell_at(board, place) for place in places]
        own = [*map(self._setting.specials.get, shape.specials)] or [None] * len(cells)
        added = [cell.special for cell, one in zip(cells, own, strict=True) if cell.special != one]
        if added[1:] or any(one not in self._setting.sprinkled for one in added):
            return None
        for color, cell in zip(shape.colors, cells, strict=True):
            if cell.inert or cell.color not in ([color] if color else self._rules.colors):
                return None
        colors, specials = tuple(c.color for c in cells), tuple(c.special for c in cells)
        return self._setting.dressed(shape, colors, specials)

    def _footprints(self, shape: Shape, board: Board) -> Iterator[tuple[int, int, list[int]]]:
        """Each state and corner at which it can have locked, and where its cells lie now."""
        grid, rules = self._grid, self._rules
        form = self._setting.piece(shape, self._rng, [*rules.colors]).form
        if rules.gravity_traits.packs_columns and rules.falls_after_lock and not rules.hovers:
            columns = [few_indices(board.filled & grid.left_edge << x) for x in range(grid.width)]
            for state, pose in enumerate(form.poses):
                depths = [sum(a == x and b >= y for a, b in pose.cells) for x, y in pose.cells]
                for left in range(form.last_columns[state] + 1):
                    pairs = [
                        (columns[left + x], d) for (x, _), d in zip(pose.cells, depths, strict=True)
                    ]
                    if all(depth <= len(column) for column, depth in pairs):
                        yield state, left, [1 << column[-depth] for column, depth in pairs]
            return
        for state, pose in enumerate(form.poses):
            for at in few_indices(form.corners_inside(grid.cells & ~board.filled, state)):
                cells = form.masks[state] << at
                if rules.hovers or not is_covered(Board(grid, board.solid ^ cells), cells):
                    yield state, at, [grid.bit(x, y) << at for x, y in pose.cells]

    def _lifted(self, board: Board, group: int) -> Iterator[tuple[Board, Move]]:
        """The board without a piece that has a cell in the `group`."""
        rng, tried = self._rng, 0
        shapes = [*rng.shuffled(self._due), *rng.shuffled(self._setting.shapes)]
        for shape in list(dict.fromkeys(shapes))[: _SHAPES_TRIED + len(self._due) * 3]:
            self._effort.add(20)
            for state, corner, places in rng.shuffled(self._footprints(shape, board)):
                if sum(places) & group and (piece := self._piece_on(shape, board, places)):
                    yield (
                        board.without(sum(places)),
                        Move(piece, state, corner, not self._rules.hovers),
                    )
                    if (tried := tried + 1) == _PLACES_TRIED:
                        return

    def _rivals(self, draft: Draft, most: int) -> int:
        """The other first moves that would do as well, up to `most`."""
        board, (first, *later) = draft
        piece, form, wins = first.piece, first.piece.form, 0
        if not (meant := played(self._setting, draft, self._effort, self._brief.pieces)):
            return _MOST_RIVALS_TRIED
        if self._rules.hovers:
            return 0
        moves = [
            Move(piece, state, dropped_corner(piece, state, x, board.solid), True)
            for state in range(len(form.poses))
            if not any(piece.is_alike(state, twin) for twin in range(state))
            for x in range(form.last_columns[state] + 1)
        ]
        for move in moves[:_MOST_RIVALS_TRIED]:
            locks = played(
                self._setting, Draft(board, (move, *later)), self._effort, self._brief.pieces
            )
            if locks and locks[-1].chain.board.filled.bit_count() <= self._keeps_one:
                wins += locks[-1].tally.longest_chain >= meant[-1].tally.longest_chain
                if wins > most:
                    break
        return max(0, wins - 1)
