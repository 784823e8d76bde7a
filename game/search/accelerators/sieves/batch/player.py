"""One lock for many games: from some positions to their wins and the positions that follow."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.rules.lock import moment_of
from game.engine.rules.reactions.patterns import Pattern
from game.engine.rules.reactions.reaction import CELL, EMPTY, NEW
from game.engine.rules.tally import Tally
from game.search.accelerators.sieves.batch.chains import Chains, due_patterns, starters
from game.search.accelerators.sieves.batch.lanes import (
    Flags,
    Lane,
    Numbers,
    Planes,
    is_empty,
    lane_for,
    rows_under,
    top_of,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout
from game.search.accelerators.sieves.batch.placers import Corners, Moves, Placer, moves_in
from game.search.accelerators.sieves.batch.prospects import Prospects
from game.search.accelerators.sieves.batch.reach import Reach, can_enter, tight_corners
from game.search.accelerators.sieves.batch.referee import Referee, Totals
from game.search.accelerators.sieves.batch.triggers import TriggerTest
from game.search.movegen.queue_orders import Turn, pieces_left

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
    wins: Edges
    edges: Edges
    positions: Positions
    """One for each of the `edges`."""


class BatchMove(NamedTuple):
    piece: Piece
    state: int
    corner: int
    is_spin: bool


class _Offer(NamedTuple):
    """A piece, on the boards whose hands can play it."""

    placer: Placer
    boards: Numbers
    before: Positions
    """With the turns that follow it."""


class _Locks(NamedTuple):
    offer: _Offer
    moves: Moves
    is_spin: bool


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

    def __init__(self, start: Play, counts_rows: bool) -> None:
        self.layout = layout = PlaneLayout(start)
        self.referee = referee = Referee(start, layout, counts_rows)
        self._rules = rules = start.rules
        self._pieces = [*dict.fromkeys(pieces_left(start))]
        self._placer_of = cache(lambda piece: Placer(piece, layout, bool(start.board.walls)))
        self._reach_of = cache(lambda placer: Reach(placer, layout, referee.minds_spins))
        self._prospects = Prospects(start, layout, referee, self._placer_of)
        self._turns: list[Turn] = []
        self._numbers: dict[Turn, int] = {}
        grid, level = layout.grid, start.level
        program = rules.reactions.program(grid, rules.hidden_rows, rules.specials)
        plans = program.at_lock, program.at_rest, program.at_turn
        patterns = [one for plan in plans for one in plan.patterns]
        fixed = (start.board.walls, *(one.picture for one in (*level.goals, *level.fails)))
        is_everywhere = rules.hovers or any(map(_can_pile_up, patterns))
        self._walls_top = grid.top(start.board.walls)
        self._fewest_rows = max(grid.height * is_everywhere, *map(grid.top, fixed)) + 1
        tests = (one for one in patterns if any(test.kind == EMPTY for test in one.tests))
        pictures = max((search.size[1] for one in tests for search in one.searches), default=1)
        self._headroom = max(self._placer_of(one).height for one in self._pieces) + pictures
        self.most_moves = max(self._placer_of(one).count for one in self._pieces)
        self.most_moves *= grid.height if rules.hovers else 1
        """Of one piece on one board, roughly."""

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
                part = Positions._make(self.layout.taken(one, boards) for one in part)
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

    def play(self, before: Positions, tally: Tally, left: int, rows: int | None) -> list[Sequel]:
        """All locks in positions that have so many `left`. `tally` is that of one of them, and
        `rows` is as for `Prospects.hopeful`."""
        due = due_patterns(self.layout, moment_of(tally))
        patterns = [*dict.fromkeys(one for own in due for one in starters(own))]
        loud, sequels = [], []
        for offer in self._offers(before):
            own, quiet = self._sorted_out(offer, patterns, left)
            loud += own
            sequels += [self._sequels([one], False, tally, left, rows) for one in quiet]
        if loud:
            sequels.append(self._sequels(loud, True, tally, left, rows))
        return [one for own in sequels for one in own]

    def _sequels(
        self, parts: list[_Locks], is_loud: bool, tally: Tally, left: int, rows: int | None
    ) -> list[Sequel]:
        layout, referee = self.layout, self.referee
        inside = rows_under(layout.grid.height, parts[0].moves.rows.dtype)
        is_above = np.concatenate([one.moves.rows for one in parts]) > inside
        tracks = not is_empty(is_above)
        planes, totals, turns = (
            np.concatenate(own, -1) if len(own) > 1 else own[0]
            for own in zip(*(self._laid(one, tracks) for one in parts), strict=True)
        )
        is_spin = np.repeat([one.is_spin for one in parts], [len(one.moves.rows) for one in parts])
        needs = referee.needs._replace(boards=left > 1 or referee.needs.boards)
        chains = Chains(layout, planes, needs)
        if is_loud:
            placers = (one.offer.placer for one in parts)
            chains.resolve(moment_of(tally), all(one.stays or one.is_poured for one in placers))
        after = tally._replace(pieces=tally.pieces + 1)
        totals, wins, loses = referee.judged(chains, totals, is_spin, after)
        if tracks:
            loses |= is_above & ~(chains.has_entered | (chains.lengths > 0))
        goes_on = ~(wins | loses)
        if left == 1:
            wins |= goes_on & referee.goals.is_open_ended
            goes_on[:] = False
        elif is_loud:
            order = chains.order
            own = chains.planes, totals.take(order, 1), turns[order]
            goes_on[order] &= self._prospects.hopeful(*own, left - 1, rows)
        else:
            goes_on &= self._prospects.hopeful(planes, totals, turns, left - 1, rows)
        places = np.empty_like(chains.order)
        places[chains.order] = np.arange(len(places))
        first, sequels = 0, []
        for part in parts:
            span = slice(first, first + len(part.moves.rows))
            kept, edges = self._within_reach(part, np.flatnonzero(wins[span] | goes_on[span]))
            kept, first = kept + first, span.stop
            is_win = wins[kept]
            onward = kept[~is_win]
            positions = Positions(
                layout.taken(chains.planes, places[onward]), totals.take(onward, 1), turns[onward]
            )
            won, others = (Edges._make(one[own] for one in edges) for own in (is_win, ~is_win))
            sequels.append(Sequel(won, others, positions))
        layout.meter.spend(12, places)
        return sequels

    def _laid(self, locks: _Locks, tracks: bool) -> Positions:
        (planes, totals, turns), moves = locks.offer.before, locks.moves
        boards = locks.offer.placer.laid(planes, moves, tracks)
        return Positions(boards, totals.take(moves.boards, 1), turns[moves.boards])

    def _within_reach(self, locks: _Locks, which: Numbers) -> tuple[Numbers, Edges]:
        """Of some of the locks, those that can be made."""
        if not len(which):
            return which, Edges(which, which)
        offer, planes = locks.offer, locks.offer.before.planes
        moves = Moves._make(one[which] for one in locks.moves)
        solid = self.layout.well(planes.dtype).solid(planes[FILLED])
        kept = np.flatnonzero(self._reach_of(offer.placer).allows(solid, moves, locks.is_spin))
        _, slots, rows, spins = _SHAPE_OF_A_CODE
        codes = self._pieces.index(offer.placer.piece) * slots + moves.slots[kept]
        codes = (codes * rows + np.bitwise_count(moves.rows[kept] - 1)) * spins + locks.is_spin
        return which[kept], Edges(offer.boards[moves.boards[kept]], codes)
