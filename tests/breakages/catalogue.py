"""Deliberate faults: in each file, a text and what replaces it."""
# ruff: noqa: E501

from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Area(NamedTuple):
    file: str
    tests: list[str]
    """Stored games are left out on purpose: they notice a change, but say nothing of its cause."""
    breakages: list[tuple[str, str]]


_PLAIN = "tests/search/test_against_plain_search.py"
_LOOK_ALIKE = f"{_PLAIN}::test_a_win_is_not_lost_among_positions_that_look_alike"
_SPINS = f"{_PLAIN}::test_the_spins_in_reach_are_those_that_keys_lead_to"
_SHAFT = f"{_PLAIN}::test_a_double_turn_needs_a_blocked_one"
_NEW_RULES = f"{_PLAIN}::test_a_clear_rule_that_promises_nothing_gets_true_proofs"
_NEW_FIELD = f"{_PLAIN}::test_a_new_field_that_changes_what_clears_gets_true_proofs"
_GATE, _REACTIVE = "tests/engine/test_gate.py", "tests/search/test_proofs_with_reactions.py"
_SPIN_REACH = "tests/search/test_spin_reach.py"
_FAST = "tests/search/test_fast_paths.py"
_COLORS = f"{_FAST}::test_the_batch_where_columns_are_packed"
_BATCH = "tests/search/test_batch.py"
_TILINGS = f"{_FAST}::test_the_exact_cover_and_the_count_of_tilings"
_IN_PARTS = f"{_FAST}::test_pieces_in_two_parts_fill_hollows_of_any_size"
_FIELDS = "tests/engine/test_no_field_vanishes.py"
_GOALS, _DELAY = "tests/engine/test_goals.py", "tests/engine/test_lock_delay.py"

AREAS = {
    "identity": Area("game/search/prover/transposition.py", [_LOOK_ALIKE, _FIELDS], [
        ("*board[_FIRST_FLAG:],", "board.inert,"),
        ("by_piece and tuple(sorted(board.pieces)),", ""),
        ("by_color and tuple(sorted(board.colors.items())),", ""),
    ]),
    "identity-fields": Area("game/search/prover/transposition.py", [_FIELDS], [
        ("board.filled,", ""),
        ("*board[_FIRST_FLAG:],", "board.anchored,"),
        ("(play.piece, ", "(0, "),
        ("*vars(play.hand).values()", "play.hand.dealt"),
        ("*vars(play.hand).values()", "play.hand.held"),
        (" - totals_that_matter(level)", ""),
        ("play.stage_number, play.feed, play.last_piece", "play.stage_number,"),
    ]),
    "supply": Area("game/search/accelerators/bounds/supply.py", [_PLAIN, _FAST], [
        ("too_few = self._keeps_matches_apart and ", "too_few = "),
        ("if not self._keeps_columns:", "if False:"),
        ("needed) > supply", "needed) >= supply"),
        ("self._wanted(board) & board.anchored", "board.filled"),
        ("clear.takes_only_rows and not start.board.walls", "clear.takes_only_rows"),
        (" + to_come.get(color, 0)", ""),
        ("groups < clears", "groups <= clears"),
        (" - lines * lines // 4", ""),
        ("near | grid.around(near) if", "grid.around(near) if"),
    ]),
    "promises": Area("game/search/accelerators/bounds/supply.py", [_NEW_RULES], [
        ("_takes_only_matches = clear.takes_only_matches", "_takes_only_matches = clear.by_color"),
        ("clear.takes_only_lines and not (", "not (clear.by_color or "),
        ("lands_quietly and clear.takes_only_matches", "lands_quietly and clear.by_color"),
    ]),
    "relevance": Area("game/engine/rules/relevance.py", [_NEW_RULES, _NEW_FIELD, _FIELDS], [
        ("rules.ignores_colors and", "not rules.matches_colors and rules.gravity_traits.ignores_colors and"),
        ("clear.ignores_pieces and ", ""),
        ("_reads_colors, level.parts)) or not WITH_REACTIONS.admits(level)", "_reads_colors, level.parts))"),
        ("if any(goal.lasts and ", "if any(False and "),
    ]),
    "reactions": Area("game/engine/rules/relevance.py", [_GATE, _REACTIVE], [
        (" or one.inert is not None", ""),
        ("asks or any(", "asks and any("),
        ("part.goals.reads | part.fails.reads", "part.goals.reads"),
        (" or table.minis", ""),
    ]),
    "exact-rows": Area("game/search/accelerators/bounds/exact_rows.py", [_PLAIN], [
        ("gravity.keeps_rows, gravity.keeps_columns", "True, gravity.keeps_columns"),
        ("gravity.keeps_rows, gravity.keeps_columns", "gravity.keeps_rows, True"),
    ]),
    "choosing-bounds": Area("game/search/accelerators/bounds/selection.py", [_PLAIN], [
        ("if start.feed and start.feed.plan.goes_on:", "if False:"),
        ("if start.rules.hold", "if False"),
        ("if not STANDARD.admits(whole, start.board):", "if False:"),
    ]),
    "batch-clears": Area("game/search/accelerators/sieves/batch/clears.py", [_BATCH, _COLORS], [
        (" | seeds & _linked_to(seeds, right, up)", ""),
        ("touched &= ~planes[layout.tough.start] | two_of(*sides_of(cells))", "pass"),
        (".shown if rules.hidden_rows else", ".shown if False else"),
        ("counted(group) >= match", "counted(group) > match"),
        ("[: 4 if layout.rules.diagonals else 2]", "[:2]"),
    ]),
    "batch-falls": Area("game/search/accelerators/sieves/batch/falls.py", [_BATCH], [
        ("held, is_whole = held | rest, False", "pass"),
        ("bonds = (bonds & loose) >> 1", "bonds = bonds & loose"),
        ("stuck |= merged(filled & well.walls << 1)", "pass"),
        (", _join_slabs]", "]"),
    ]),
    "batch-passes": Area("game/search/accelerators/sieves/batch/passes.py", [_BATCH], [
        ("theirs.order_at(*at) < mine.order_at(0, 0)", "theirs.order_at(*at) > mine.order_at(0, 0)"),
        ("~(places & state[_BY_RULE])", "~places"),
        (" or pattern.number in counted", ""),
        ("altered | places & state[_MARKED]", "altered"),
    ]),
    "batch-reach": Area("game/search/accelerators/sieves/batch/reach.py", [_BATCH], [
        ("if kick.passage:\n", "if False:\n"),
        ("waiting[sources] ^= fits", "pass"),
        ("for state in self._alike(stance.state)", "for state in [stance.state]"),
    ]),
    "batch-triggers": Area("game/search/accelerators/sieves/batch/triggers.py", [_BATCH], [
        ("return hot if placer.stays else", "return hot if True else"),
        ("  # It was spared.", " * 0"),
        ("places | ~self._solid if may_be_own", "places if may_be_own"),
    ]),
    "batch-prospects": Area("game/search/accelerators/sieves/batch/prospects.py", [_BATCH], [
        ("dtype=np.int32) <= supplies.cells", "dtype=np.int32) < supplies.cells"),
        ("for _ in range(self._blast):", "for _ in range(0):"),
        ("heights[self._unwalled]", "heights"),
    ]),
    "row-sieve": Area("game/search/accelerators/sieves/rows.py", [f"{_FAST}::test_the_sieve_of_rows"], [
        (" | (support == 0)", ""),
        ("if len(done := ", "if not len(done := "),
        ("walls = walls & walled", "walls = walls | walled"),
    ]),
    "cover": Area("game/search/accelerators/exact_cover.py", [_TILINGS, _IN_PARTS], [
        ("size_unit(self.stock)", "__import__('math').gcd(*self._sizes)"),
        (" and not has_spares", ""),
    ]),
    "tilings": Area("game/search/accelerators/sieves/tilings.py", [_TILINGS], [
        (" * colorings", ""),
        (" or len(looks) < len(pieces)", ""),
        ("        if connected:", "        if True:"),
    ]),
    "clears": Area("game/engine/rules/clears.py", ["tests/engine/test_clears.py"], [
        ("width), full.bit_count()", "width), 1"),
        (" & has_a_cell", ""),
        ("board.grid.around_twice(cells)", "0"),
        ("for y in range(grid.height):", "for y in range(grid.height - 1):"),
        ("count + columns.bit_count()", "count + 1"),
        ("columns * grid.left_edge & inside", "columns * grid.left_edge"),
        ("fewest = ~board.inert", "fewest = -1"),
        (".bit_count() >= fewest", ".bit_count() > fewest"),
        ("around(cells) & board.inert", "around(cells) & 0"),
        ("if match < 2:", "if match < 1:"),
        (" | inner >> 1 | inner >> stride", " | inner >> 1"),
        ("between & stacked | ", ""),
        ("if group.bit_count() >= match:", "if True:"),
        ("stride + 1, stride - 1)", "stride + 1)"),
        ("if rules.diagonals else", "if True else"),
        ("(starts & ~(starts << step)).bit_count()", "starts.bit_count()"),
    ]),
    "goals": Area("game/engine/rules/goals.py", [_GOALS], [
        ("reached >= self.target", "reached > self.target"),
        ("if self.exact else reached", "if True else reached"),
        ('to_clear=attrgetter("filled")', "to_clear=lambda board: board.filled & ~board.inert"),
        ('to_clear=attrgetter("anchored")', 'to_clear=attrgetter("filled")'),
        ("return facts.chain.clears\n", "return [1]\n"),
        ("(facts.points,)", "(sum(facts.chain.clears),)"),
        ("(len(facts.chain.clears),)", "(sum(facts.chain.clears),)"),
        ("board.grid.top(board.filled)", "board.grid.rows_used(board.filled)"),
        ("is_open_ended=True, ", ""),
        ("_BLIND, needs_opponent=True", "_BLIND, needs_opponent=True, is_open_ended=True"),
        ("return cells & ~board.inert", "return cells"),
        ("if not self.lasts:", "if False:"),
    ]),
    "locks": Area("game/engine/rules/lock.py", [_GOALS], [
        ("_verdict(goals, tally, chain.board)", "_verdict(goals, tally, board)"),
        ("well or end or ", "well or "),
        ("end or chain.clears or ", "end or "),
        (" or _falls_into_well(cells, chain)", ""),
        ("(points[-1] if points", "(points[0] if points"),
    ]),
    "spins": Area("game/search/movegen/placements.py", [_SPINS, _SHAFT, _SPIN_REACH], [
        ("_BY_FLIP if way == FLIP else ending", "ending"),
        ("moved = flipped | ", "moved = "),
        ("_BY_LAST_KICK if kick.is_last_of_five else ", ""),
        (" | c & d & (a | b)", ""),
        ("(room << 1 | room >> 1)", "(room | room >> 1)"),
        ("blocked if way == DOUBLE else new", "new"),
    ]),
    "lock-delay": Area("game/engine/timing/lock_delay.py", [_DELAY], [
        ("if row < self._lowest:", "if row <= self._lowest:"),
        ("            self._lowest = row\n", ""),
        ("            self._resets = LOCK_RESETS\n", ""),
        ("LOCK_RESETS\n            self.waited = 0", "LOCK_RESETS"),
        ("self._touched = self.spent = False", "self.spent = False"),
        ("self._touched = self.spent = False", "self._touched = False"),
        ("elif by_player and ", "elif "),
        (" and self._touched and ", " and "),
        (" and self._resets:", ":"),
        ("self._resets -= 1", "self._resets -= 0"),
        ("-= 1\n            self.waited = 0", "-= 1"),
        ("            self._touched = True\n", ""),
        ("self.spent = True", "pass"),
        ("if not self.grounded and not", "if not"),
    ]),
}  # fmt: skip
