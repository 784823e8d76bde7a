"""One lock for many games: from some positions to their wins and the positions that follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.rules.lock import moment_of
from game.engine.rules.reactions.patterns import Pattern
from game.engine.rules.reactions.reaction import CELL, EMPTY, NEW
from game.engine.rules.tally import Tally
from game.search.accelerators.sieves.batch.chains import Chains
from game.search.accelerators.sieves.batch.lanes import (
    Flags,
    Lane,
    Numbers,
    Planes,
    is_empty,
    lane_for,
    rows_in,
    rows_under,
    top_of,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout
from game.search.accelerators.sieves.batch.placers import Corners, Moves, Placer, moves_in
from game.search.accelerators.sieves.batch.prospects import Prospects
from game.search.accelerators.sieves.batch.reach import Reach, can_enter, tight_corners
from game.search.accelerators.sieves.batch.reactions_in_play import starters
from game.search.accelerators.sieves.batch.referee import Referee, Totals
from game.search.accelerators.sieves.batch.triggers import TriggerTest
from game.search.movegen.queue_orders import Turn, pieces_left

_BYTES_AT_ONCE = 700_000
"""Of one plane of the boards that are built together; below, of all their planes."""
_MOST_BYTES_AT_ONCE = 4 << 20
_SHAPE_OF_A_CODE = (1 << 16, 1 << 16, 64, 2)
"""A move's piece, slot, row and whether it is a spin."""


class Positions(NamedTuple):
    """Each field has the boards as its last axis."""

    planes: Planes
    totals: Totals
    turns: Numbers


class Edges(NamedTuple):
    """Moves as numbers, and the positions in which they are made."""

    sources: Numbers
    codes: Numbers


class Sequel(NamedTuple):
    edges: Edges
    positions: Positions | None
    """One for each of them; or none, if they win."""


class BatchMove(NamedTuple):
    piece: Piece
    state: int
    corner: int
    is_spin: bool


@dataclass(eq=False)
class _Offer:
    """A piece, on the boards whose hands can play it."""

    placer: Placer
    boards: Numbers
    before: Positions
    """With the turns that follow it."""


class _Locks(NamedTuple):
    offer: _Offer
    moves: Moves
    is_spin: bool


class _Kept(NamedTuple):
    """The locks that win, those that may lead to a win, and what the latter leave."""

    wins: Moves
    onward: Moves
    totals: Totals
    planes: Planes | None
    """None if they only add the piece."""


class _Ply(NamedTuple):
    tally: Tally
    left: int
    rows: int | None


def _groups_of(parts: list[_Locks], most: int) -> Iterator[list[_Locks]]:
    """The same locks, in even groups of no more than so many."""
    if not (total := sum(len(one.moves.rows) for one in parts)):
        return
    group: list[_Locks] = []
    room = size = -(-total // -(-total // most))
    for part in parts:
        first, end = 0, len(part.moves.rows)
        while first < end:
            taken = min(room, end - first)
            group.append(part._replace(moves=part.moves.some(slice(first, first + taken))))
            first, room = first + taken, room - taken
            if not room:
                yield group
                group, room = [], size
    if group:
        yield group


def _can_pile_up(pattern: Pattern) -> bool:
    """Whether it can act higher up than the stack."""
    also = pattern.reaction.also
    for search in pattern.searches:
        cells = [y for (_, y), test in search.places.items() if test.kind == CELL]
        made = (y for one in search.makes.values() for (_, y), c in one.items() if c.kind == NEW)
        if not cells or any(y > max(cells) for y in made):
            return True
    return bool(also and also.change and also.change.kind == NEW)


class BatchPlayer:
    """For one game and all that follow from it. With `counts_rows` it can be asked to empty the
    board in a given number of rows."""

    def __init__(self, start: Play, counts_rows: bool, takes_shortcuts: bool) -> None:
        self.layout = layout = PlaneLayout(start, takes_shortcuts)
        self.referee = referee = Referee(start, layout, counts_rows)
        self._rules = rules = start.rules
        self._pieces = [*dict.fromkeys(pieces_left(start))]
        self._placer_of = cache(lambda piece: Placer(piece, layout, bool(start.board.walls)))
        self._reach_of = cache(lambda placer: Reach(placer, layout, referee.minds_spins))
        self._prospects = Prospects(start, layout, referee, self._placer_of)
        self._turns: list[Turn] = []
        self._numbers: dict[Turn, int] = {}
        grid, level = layout.grid, start.level
        patterns = layout.reactions.patterns
        fixed = (start.board.walls, *(one.picture for one in (*level.goals, *level.fails)))
        is_everywhere = rules.hovers or any(map(_can_pile_up, patterns))
        self._walls_top = grid.top(start.board.walls)
        self._fewest_rows = max(grid.height * is_everywhere, *map(grid.top, fixed)) + 1
        tests = (one for one in patterns if any(test.kind == EMPTY for test in one.tests))
        pictures = max((search.size[1] for one in tests for search in one.searches), default=1)
        self._headroom = max(self._placer_of(one).height for one in self._pieces) + pictures
        conditions = (*level.goals, *level.fails)
        reads_specials = referee.needs.reactions or any(one.special for one in conditions)
        self._ends_on_cells = takes_shortcuts and rules.falls_after_lock and not reads_specials
        """Whether a last lock that only renames specials counts as a quiet one."""
        by_color = rules.clear_traits.by_color or any(one.color for one in conditions)
        self._judged_planes = layout.colors.stop if by_color else layout.colors.start
        self.low_rows = max(0, rows_in(lane_for(0)) - self._headroom)
        """Over a stack that is no higher, the narrowest lanes may do."""
        self.most_moves = max(self._placer_of(one).count for one in self._pieces)
        self.most_moves *= grid.height if rules.hovers else 1
        """Of one piece on one board, roughly."""

    def most_at_once(self, lane: Lane) -> int:
        """Of the boards that are built together."""
        room = min(_BYTES_AT_ONCE, _MOST_BYTES_AT_ONCE // self.layout.count)
        return max(1, room // (lane.itemsize * self.layout.grid.width))

    def lane_over(self, top: int) -> Lane:
        """With room for one more lock on a stack of that height, and an empty row above it."""
        return lane_for(max(self._fewest_rows, max(top, self._walls_top) + self._headroom))

    def number_of(self, turn: Turn) -> int:
        if turn not in self._numbers:
            self._numbers[turn] = len(self._turns)
            self._turns.append(turn)
            self._prospects.note(turn)
            self.layout.meter.work += 100
        return self._numbers[turn]

    def positions_of(self, plays: Sequence[Play], turns: Sequence[Turn]) -> Positions:
        boards, top_row = [play.board for play in plays], self.layout.grid.top
        lane = self.lane_over(max(top_row(board.filled) for board in boards))
        numbers = np.array([*map(self.number_of, turns)], np.int32)
        return Positions(self.layout.packed(boards, lane), self.referee.totals_of(plays), numbers)

    def move_of(self, code: int) -> BatchMove:
        number, slot, row, is_spin = map(int, np.unravel_index(code, _SHAPE_OF_A_CODE))
        placer = self._placer_of(self._pieces[number])
        corner = row * self.layout.grid.stride + int(placer.columns[slot])
        return BatchMove(placer.piece, int(placer.states[slot]), corner, bool(is_spin))

    def _can_begin(self, before: Positions, present: list[int]) -> Flags | None:
        """Whether the piece that comes first has room, even if it is then held."""
        if self._rules.hovers or self._rules.tray:
            return None
        solid = self.layout.well(before.planes.dtype).solid(before.planes[FILLED])
        top, can_begin = top_of(solid), None
        for number in present:
            if top > (form := self._turns[number].piece.form).spawn.y:
                is_fine = can_enter(form, solid) | (before.turns != number)
                can_begin = is_fine if can_begin is None else can_begin & is_fine
        return can_begin

    def _offers(self, before: Positions) -> list[_Offer]:
        present = np.flatnonzero(np.bincount(before.turns)).tolist()
        following: dict[tuple[Piece, int], dict[int, int]] = {}
        for number in present:
            pieces = []
            for piece, after in self._turns[number].choices:
                pieces.append(piece)
                own = following.setdefault((piece, pieces.count(piece)), {})
                own[number] = self.number_of(after) if after else 0
        can_begin, offers = self._can_begin(before, present), []
        for (piece, _), own in following.items():
            table = np.full(len(self._turns), -1, np.int32)
            table[[*own]] = [*own.values()]
            turns = table[before.turns]
            boards = np.flatnonzero(turns >= 0 if can_begin is None else (turns >= 0) & can_begin)
            part = before._replace(turns=turns)
            if len(boards) < len(turns):
                part = Positions._make(self.layout.meter.taken(one, boards) for one in part)
            if len(boards) and self._placer_of(piece).count:
                offers.append(_Offer(self._placer_of(piece), boards, part))
        return offers

    def _sorted_out(
        self, offer: _Offer, patterns: list[Pattern], left: int
    ) -> tuple[list[_Locks], list[_Locks]]:
        """The locks that may set something off, and those of the others that are of any use."""
        layout, placer, (planes, totals, _) = self.layout, offer.placer, offer.before
        solid = layout.well(planes.dtype).solid(planes[FILLED])
        ways: list[tuple[bool, Corners]] = [(False, resting := placer.resting(solid))]
        if self.referee.minds_spins:
            has_time = self._prospects.spins_missing(totals) < left
            ways = [
                (False, resting * has_time),
                (True, resting & tight_corners(layout, placer, solid)),
            ]
        is_loud = TriggerTest(layout, placer, planes, patterns).corners()
        can_wait = (
            ~self._prospects.waits(planes, totals, len(placer.piece.colors)) if left == 1 else None
        )
        loud, quiet = list[_Locks](), list[_Locks]()
        for is_spin, corners in ways:
            parts = [(loud, corners & is_loud)]
            if can_wait is None or can_wait.any():
                others = corners & ~is_loud if can_wait is None else (corners & ~is_loud) * can_wait
                parts.append((quiet if placer.stays or placer.is_poured else loud, others))
            for kind, own in parts:
                if not is_empty(own):
                    kind.append(_Locks(offer, moves := moves_in(own), is_spin))
                    layout.meter.work += 20 + own.size / 2500 + len(moves.slots) / 50
        return loud, quiet

    def play(
        self, before: Positions, tally: Tally, left: int, rows: int | None
    ) -> Iterator[Sequel | None]:
        """All locks in positions that have so many `left`, with None for each step. `tally` is
        that of one of them, and `rows` is as for `Prospects.hopeful`."""
        layout, ply = self.layout, _Ply(tally, left, rows)
        due = layout.reactions.due(moment_of(tally))
        patterns = [*dict.fromkeys(one for own in due for one in starters(own))]
        if left == 1 and self._ends_on_cells and layout.reactions.only_rename(patterns):
            patterns = []
        most = self.most_at_once(before.planes.dtype)
        loud, kept = list[_Locks](), dict[tuple[_Offer, bool], list[_Kept]]()
        for offer in self._offers(before):
            layout.meter.work += 300
            own, quiet = self._sorted_out(offer, patterns, left)
            loud += own
            for [part] in (group for locks in quiet for group in _groups_of([locks], most)):
                kept.setdefault((offer, part.is_spin), []).append(self._quietly(part, ply))
                yield from layout.meter.pauses()
        for group in _groups_of(loud, most):
            for part, one in zip(group, self._loudly(group, ply), strict=True):
                kept.setdefault((part.offer, part.is_spin), []).append(one)
            yield from layout.meter.pauses()
        while kept:
            (offer, is_spin), parts = kept.popitem()
            yield from self._within_reach(offer, is_spin, parts)
            yield from layout.meter.pauses()

    def _judged(
        self, chains: Chains, before: Totals, turns: Numbers, is_spin: Flags, ply: _Ply
    ) -> tuple[Totals, Flags, Flags]:
        """The totals after the locks, which of them win, and which may lead to a win."""
        tally = ply.tally._replace(pieces=ply.tally.pieces + 1)
        totals, wins, loses = self.referee.judged(chains, before, is_spin, tally)
        goes_on = ~(wins | loses | chains.is_above)
        if ply.left == 1:
            return totals, wins | goes_on & self.referee.goals.is_open_ended, goes_on & False
        hopeful = partial(self._prospects.hopeful, left=ply.left - 1, total_rows=ply.rows)
        if chains.is_resolved:
            order = chains.order
            goes_on[order] &= hopeful(chains.planes, totals.take(order, 1), turns[order])
        else:
            goes_on &= hopeful(chains.planes, totals, turns)
        return totals, wins, goes_on

    def _quietly(self, locks: _Locks, ply: _Ply) -> _Kept:
        """Most are given up, so they are judged by as few planes as will do."""
        (planes, totals, turns), moves = locks.offer.before, locks.moves
        boards = locks.offer.placer.laid(planes[: self._judged_planes], moves)
        chains = Chains(self.layout, boards, self.referee.needs)
        is_spin = np.full(len(moves.rows), locks.is_spin)
        own = totals.take(moves.boards, 1), turns[moves.boards]
        totals, wins, goes_on = self._judged(chains, *own, is_spin, ply)
        won, onward = np.flatnonzero(wins), np.flatnonzero(goes_on)
        self.layout.meter.spend(8, moves.boards)
        return _Kept(moves.some(won), moves.some(onward), totals.take(onward, 1), None)

    def _loudly(self, parts: list[_Locks], ply: _Ply) -> Iterator[_Kept]:
        layout, sizes = self.layout, [len(one.moves.rows) for one in parts]
        rows = np.concatenate([one.moves.rows for one in parts])
        tracks = not is_empty(rows > rows_under(layout.grid.height, rows.dtype))
        planes, totals, turns = (
            np.concatenate(own, -1) if len(own) > 1 else own[0]
            for own in zip(*(self._laid(one, tracks) for one in parts), strict=True)
        )
        needs = self.referee.needs
        chains = Chains(layout, planes, needs._replace(boards=needs.boards or ply.left > 1))
        placers = (one.offer.placer for one in parts)
        chains.resolve(moment_of(ply.tally), all(one.stays or one.is_poured for one in placers))
        is_spin = np.repeat([one.is_spin for one in parts], sizes)
        totals, wins, goes_on = self._judged(chains, totals, turns, is_spin, ply)
        places = np.empty_like(chains.order)
        places[chains.order] = np.arange(len(places))
        layout.meter.spend(12, places)
        for part, (first, end) in zip(parts, pairwise(accumulate(sizes, initial=0)), strict=True):
            won, onward = np.flatnonzero(wins[first:end]), np.flatnonzero(goes_on[first:end])
            boards = layout.meter.taken(chains.planes, places[onward + first])
            own = totals.take(onward + first, 1)
            yield _Kept(part.moves.some(won), part.moves.some(onward), own, boards)

    def _laid(self, locks: _Locks, tracks: bool) -> Positions:
        (planes, totals, turns), moves = locks.offer.before, locks.moves
        boards = locks.offer.placer.laid(planes, moves, tracks)
        return Positions(boards, totals.take(moves.boards, 1), turns[moves.boards])

    def _within_reach(self, offer: _Offer, is_spin: bool, parts: list[_Kept]) -> Iterator[Sequel]:
        """Of those locks, the ones that can be made."""
        (planes, _, turns), meter = offer.before, self.layout.meter
        asked = [moves for one in parts for moves in (one.wins, one.onward)]
        every = Moves._make(np.concatenate(own) for own in zip(*asked, strict=True))
        if not len(every.rows):
            return
        solid = self.layout.well(planes.dtype).solid(planes[FILLED])
        allowed = self._reach_of(offer.placer).allows(solid, every, is_spin)
        ends = pairwise(accumulate((len(moves.rows) for moves in asked), initial=0))
        kept = (np.flatnonzero(allowed[first:end]) for first, end in ends)
        for part, won, onward in zip(parts, kept, kept, strict=True):
            if len(won):
                yield Sequel(self._edges(offer, part.wins.some(won), is_spin), None)
            if len(onward):
                moves, boards = part.onward.some(onward), part.planes
                if boards is None:
                    boards = offer.placer.laid(planes, moves)
                elif len(onward) < boards.shape[2]:
                    boards = meter.taken(boards, onward)
                after = Positions(boards, part.totals.take(onward, 1), turns[moves.boards])
                yield Sequel(self._edges(offer, moves, is_spin), after)

    def _edges(self, offer: _Offer, moves: Moves, is_spin: bool) -> Edges:
        _, slots, rows, spins = _SHAPE_OF_A_CODE
        codes = self._pieces.index(offer.placer.piece) * slots + moves.slots
        codes = (codes * rows + np.bitwise_count(moves.rows - 1)) * spins + is_spin
        self.layout.meter.spend(20, codes)
        return Edges(offer.boards[moves.boards], codes)
