"""The board beside the queue, with each solution or the nearest miss to step through."""

from functools import partial
from typing import NamedTuple

from editor.screens.goal.offer_dialogs import MakeUnique
from editor.screens.goal.prover import ProverPart
from game.engine.pieces.spins import MINI, SPIN
from game.engine.rules.level import Level
from game.formats.model.level_parts import board_of, rules_and_goal
from game.formats.model.rules import to_rules
from game.formats.play.solutions import to_solution
from game.language import tr, trn
from game.render import theme
from game.render.outlines import matchable, wanted_picture
from game.search.movegen.line_inputs import Placement
from game.search.prover.solutions import differing, key_of, plays_through
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, choice, command_button
from game.ui.views.cells import draw_area, draw_board_picture
from game.ui.views.solution_view import draw_additions, draw_moves, in_one_picture, rows_for
from game.ui.views.tiling_view import draw_position

_MOST_AT_ONCE = 14
"""Outlines of more moves would hide each other."""


class _Line(NamedTuple):
    title: str
    moves: list[Placement]
    is_other: bool = False
    """A win that is not the stored one."""


class SolutionsView(ProverPart):
    """Step 0 shows all moves at once. Then each has a step, and the last shows the final board."""

    chosen = step = 0
    _listed: tuple[tuple[object, ...], list[_Line]] = (), []

    def _lines(self) -> list[_Line]:
        prover = self._prover
        own, search = prover.stored_moves(), prover.search
        sources = own or None, search, search and search.findings, search and search.miss
        if [*map(id, sources)] == [*map(id, self._listed[0])]:
            return self._listed[1]
        if self._listed[0][:1] != sources[:1] or self._listed[0][1] is not search:
            self.chosen = self.step = 0
        own_key = key_of(own)
        others = [m for m in search.findings.listed if key_of(m) != own_key] if search else []
        count = len(others) + bool(own)
        is_cut = bool(search and search.findings.solutions > count)
        lines = [
            _Line(_solution_name(number, count, is_cut), moves, moves is not own)
            for number, moves in enumerate([own] * bool(own) + others, 1)
        ]
        if own and not search:
            lines = [
                _Line(
                    tr("This stage's solution") if prover.stage else tr("The stored solution"), own
                )
            ]
        elif search and search.miss and not lines:
            lines = [_Line(tr("The nearest miss"), search.miss.moves)]
        self._listed = sources, lines
        return lines

    def _level(self) -> Level:
        subject = self.session.subject()
        assert subject
        return subject.level

    def _store(self, moves: list[Placement]) -> None:
        if recording := self._prover.recording_for(moves):
            self._prover.store(to_solution(recording), is_told=True)

    def _make_unique(self, moves: list[Placement]) -> None:
        prover = self._prover
        if prover.search and (subject := self.session.subject()):
            prover.search.stop()
            self.host.push(MakeUnique(prover, subject, moves, prover.search.findings))

    def draw_plain(self, p: Painter, box: Box, is_whole: bool = False) -> None:
        level = self.level
        board = p.derived(level, "board", lambda: board_of(level))
        wanted = p.derived(level, "picture", lambda: wanted_picture(rules_and_goal(level)))
        linked = p.derived(level, "links", lambda: matchable(board.grid, to_rules(level.rules)))
        frame = draw_board_picture(
            p,
            board,
            level.rules.gravity,
            box,
            0 if is_whole else rows_for([board], (), wanted),
            linked,
        )
        draw_area(p, board.grid, wanted, theme.ACCENT, frame)

    def build(self, ui: Ui, box: Box) -> None:
        p, column, lines = ui.p, Stack(box, theme.SNUG), self._lines()
        caption(p, column.top(theme.CAPTION), tr("The board"), CENTRE)
        if not lines:
            self.draw_plain(p, column.rest.cut_bottom(theme.ITEM)[1])
            return
        self.chosen = min(self.chosen, len(lines) - 1)
        shown = lines[self.chosen]
        self._build_commands(ui, column, shown)
        plays = p.derived(shown, "plays", lambda: plays_through(self._level(), shown.moves))
        own = self._prover.stored_moves()
        marked = p.derived(shown, "marked", lambda: differing(shown.moves, own) if own else [])
        is_one_picture = len(shown.moves) <= _MOST_AT_ONCE and not plays[0].whole.stages
        steps = range(0 if is_one_picture else 1, len(plays) + 1)
        self.step = step = self.step if self.step in steps else steps[0]

        def choose(index: int) -> None:
            self.chosen, self.step = index, 0

        names = p.derived(shown, "steps", lambda: {n: _step_name(n, shown.moves) for n in steps})
        choice(ui, column.bottom(theme.ROW), "move", names, step, partial(setattr, self, "step"))
        if len(lines) > 1:
            titles = {index: line.title for index, line in enumerate(lines)}
            choice(ui, column.bottom(theme.ROW), "solution", titles, self.chosen, choose)
        else:
            p.text(shown.title, column.bottom(theme.ROW), size=theme.SMALL, align=CENTRE)
        remark, color = self._remark(shown, sum(marked))
        p.text(remark, column.bottom(theme.TEXT_LINE), color, theme.SMALL, CENTRE)
        together = p.derived(
            shown, "together", lambda: [] if steps[0] else in_one_picture(plays, shown.moves)
        )
        boards = [one.board for one in plays]
        rows = p.derived(shown, "rows", lambda: rows_for(boards, shown.moves + together))
        play, moves = plays[max(0, step - 1)], shown.moves if step else together
        frame = draw_position(p, play, column.rest, rows)
        # So that tooltips and notices keep off it.
        ui.add(Control("board-view", frame.box(0, 0, play.board.grid.width, rows), focusable=False))
        part = slice(step - 1, step) if step else slice(None)
        draw_additions(p, frame, plays[part], moves[part])
        draw_moves(p, frame, play.board, moves[part], max(1, step), marked[part])

    def _remark(self, shown: _Line, differences: int) -> tuple[str, str]:
        prover = self._prover
        if prover.has_own_solution:
            differs = trn(
                "Differs from yours in {count} move",
                "Differs from yours in {count} moves",
                differences,
            )
            sooner, same = tr("It stops sooner than yours"), tr("This is yours")
        elif prover.stage:
            differs = trn(
                "Differs from the prover's in {count} move",
                "Differs from the prover's in {count} moves",
                differences,
            )
            sooner, same = tr("It stops sooner than the prover's"), tr("This is the prover's")
        else:
            differs = trn(
                "Differs from the stored one in {count} move",
                "Differs from the stored one in {count} moves",
                differences,
            )
            sooner, same = tr("It stops sooner than the stored one"), tr("This is the stored one")
        if shown.is_other and differences:
            return differs, theme.WARNING
        if shown.is_other:
            return sooner if prover.stored_moves() else "", theme.WARNING
        is_stored = prover.search and shown.moves is prover.stored_moves()
        return same if is_stored else "", theme.ACCENT

    def _build_commands(self, ui: Ui, column: Stack, shown: _Line) -> None:
        search, moves = self._prover.search, shown.moves
        if not ((search and search.findings.solutions > 1) or shown.is_other):
            return
        do, tip = (
            partial(self._make_unique, moves),
            tr("Find small changes that leave only this one"),
        )
        command = Command("make-unique", tr("Make it unique"), do, "spark", "U", tip)
        command_button(ui, column.bottom(theme.CONTROL), command)
        store = partial(self._store, moves) if shown.is_other else None
        left, right = column.bottom(theme.ROW).columns(2, theme.SNUG)
        watch = partial(self._prover.watch_moves, moves)
        button(ui, left, "watch-this-win", tr("Watch this"), watch, "play")
        tip = tr("As the stage's solution") if self._prover.stage else tr("As the level's solution")
        button(ui, right, "store-it-instead", tr("Store it instead"), store, tip=tip)


def _solution_name(number: int, total: int, is_cut: bool) -> str:
    if is_cut:
        return tr("Solution {number} of {total} shown", number=number, total=total)
    return tr("Solution {number} of {total}", number=number, total=total)


def _step_name(step: int, moves: list[Placement]) -> str:
    if not step:
        return tr("All moves")
    if step > len(moves):
        return tr("After the last move")
    spin, total = moves[step - 1].spin, len(moves)
    if spin == SPIN:
        return tr("Move {number} of {total}, by a spin", number=step, total=total)
    if spin == MINI:
        return tr("Move {number} of {total}, by a mini spin", number=step, total=total)
    return tr("Move {number} of {total}", number=step, total=total)
