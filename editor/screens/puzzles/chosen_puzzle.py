"""The chosen puzzle: what is known of it, its solution, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from editor.model.pack.workshop import Place, Workshop
from editor.screens.puzzles.curve import ink_for
from editor.screens.puzzles.pictures import Walkthrough, draw_board, draw_name, draw_queue
from editor.screens.puzzles.wishes import build_wishes, looking_for
from game.jobs.task import in_turns
from game.language import joined, tr, trc, trn
from game.puzzles.candidates import Puzzle
from game.render import theme
from game.text import difficulty, ideas
from game.text.summaries import summary
from game.ui.screens.dialogs.progress import warning
from game.ui.screens.play.overlay import TEST_KEY
from game.ui.screens.screen import Host
from game.ui.services.pending_task import Pending
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control, Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, choice, command_row, work_bar


def _about_solutions(puzzle: Puzzle) -> str:
    pieces, count = puzzle.brief.pieces, puzzle.solutions
    solutions = trn("at least {count} solution", "at least {count} solutions", count)
    if puzzle.is_counted:
        solutions = trn("{count} solution", "{count} solutions", count)
    return joined(" · ", (trn("{count} piece", "{count} pieces", pieces), solutions))


class ChosenPuzzle:
    """A solution is shown only when it is asked for, and only that puzzle's."""

    def __init__(self, host: Host, workshop: Workshop, play: Callable[[Place], object]) -> None:
        self._host, self._workshop, self._play = host, workshop, play
        self._revealed: object = None
        """The stored solution that is shown. It outlasts a puzzle's renaming."""
        self._walkthrough: Walkthrough | None = None
        self._pending: Pending[Walkthrough] | None = None
        self._step = 0

    def hide_solution(self) -> None:
        if self._pending:
            self._pending.task.cancel()
        self._revealed = self._walkthrough = self._pending = None

    def _reveal(self, puzzle: Puzzle) -> None:
        self._revealed = puzzle.doc.solution
        task = in_turns(partial(Walkthrough.of, puzzle.doc))
        self._pending = Pending(self._host.ui, task, self._show, warning(self._host))

    def _show(self, walkthrough: Walkthrough) -> None:
        self._walkthrough, self._step = walkthrough, int(walkthrough.has_overlaps)

    def _build_picture(self, ui: Ui, box: Box, puzzle: Puzzle) -> None:
        p = ui.p
        if (pending := self._pending) and pending.poll():
            self._pending = None
            pending.deliver()
        p.panel(box)
        column = Stack(box.inset(theme.S), theme.SNUG)
        if not (shown := self._walkthrough):
            draw_queue(p, puzzle.doc, column.bottom(theme.ITEM))
            draw_board(p, puzzle.doc, column.rest)
        else:
            count = len(shown.moves)
            steps = {
                n: tr("Move {number} of {total}", number=n, total=count)
                for n in range(1, len(shown.plays))
            }
            step, row = partial(setattr, self, "_step"), column.bottom(theme.COMPACT)
            choice(ui, row, "move", {0: tr("All moves")} | steps, self._step, step)
            hint = ideas.hint(puzzle.idea)
            lines = len(p.lines_of(hint, column.rest.w, theme.SMALL, 3))
            p.paragraph(hint, column.bottom(theme.lines(lines)), theme.ACCENT, theme.SMALL)
            shown.draw(p, self._step, column.rest)
        ui.add(Control("picture", column.rest, focusable=False))  # Tooltips keep off it.

    def _build_facts(self, ui: Ui, column: Stack, puzzle: Puzzle) -> None:
        p, rating = ui.p, puzzle.rating
        p.text(_about_solutions(puzzle), column.bottom(theme.NOTE_LINE), theme.MUTED, theme.SMALL)
        line = column.bottom(theme.CAPTION)
        p.text(difficulty.line(rating), line, ink_for(rating.difficulty), theme.SMALL)
        ui.add(Control("difficulty", line, tip=difficulty.explanation(rating), focusable=False))

    def _build_versions(self, ui: Ui, row: Box, place: Place) -> None:
        workshop, count = self._workshop, len(place.versions)
        if (wish := workshop.wish_for(place)) is not None:
            cancel, rest = row.cut_right(theme.ROW, theme.S)
            bar, label = rest.cut_bottom(theme.S)
            ui.p.text(looking_for(wish), label, theme.MUTED, theme.SMALL)
            work_bar(ui, bar, None)
            button(
                ui,
                cancel,
                "withdraw",
                tr("Stop looking"),
                partial(workshop.withdraw, place.key),
                "close",
            )
        else:
            names = {
                n: tr("Version {number} of {total}", number=n + 1, total=count)
                for n in range(count)
            }
            show = partial(workshop.show, place.key)
            tip = tr("Bring back an earlier puzzle ([ and ])")
            choice(ui, row, "version", names, place.shown, show, tip)
            for key, name, step in (
                ("[", tr("Earlier version"), -1),
                ("]", tr("Later version"), 1),
            ):
                ui.shortcuts[key] = Shortcut(name, partial(show, (place.shown + step) % count))

    def build(self, ui: Ui, box: Box, place: Place, puzzle: Puzzle) -> None:
        p, workshop, column = ui.p, self._workshop, Stack(box, theme.SNUG)
        if self._revealed is not puzzle.doc.solution:
            self.hide_solution()
        title, goal = column.top(theme.TALL).cut_top(theme.TITLE_LINE)
        draw_name(p, puzzle.doc.name, title, theme.SUBTITLE, bold=True)
        p.text(
            p.derived(puzzle.doc, "goal", partial(summary, puzzle.doc)),
            goal,
            theme.MUTED,
            theme.SMALL,
        )
        has_versions = len(place.versions) > 1 or workshop.wish_for(place) is not None
        last, wishes = column.bottom(theme.CONTROL), column.bottom(theme.CONTROL)
        first = column.bottom(theme.CONTROL)
        versions = column.bottom(theme.ROW) if has_versions else None
        column.bottom(0)
        self._build_facts(ui, column, puzzle)
        self._build_picture(ui, column.rest, puzzle)
        if versions:
            self._build_versions(ui, versions, place)
        is_shown = self._revealed is not None
        reveal = self.hide_solution if is_shown else partial(self._reveal, puzzle)
        play = Command(
            "play",
            tr("Play"),
            partial(self._play, place),
            "play",
            TEST_KEY,
            tr("Play it, and come back"),
        )
        solution = Command(
            "solution",
            tr("Solution"),
            reveal,
            "help",
            "S",
            tr("Show its solution and its idea"),
            chosen=is_shown,
        )
        command_row(ui, first, [play, solution], theme.SNUG)

        wish = partial(workshop.wish, place.key)
        build_wishes(ui, wishes, None if workshop.is_awaited(place) else wish, ("E", "A", "H"))
        keep, is_kept = partial(workshop.keep, place.key, not place.is_kept), place.is_kept
        label = trc("a puzzle", "Kept") if is_kept else trc("a puzzle", "Keep")
        tip, remove = (
            tr("Make others leaves a kept puzzle alone"),
            partial(workshop.remove, place.key),
        )
        commands = [
            Command("keep", label, keep, "heart", "K", tip, chosen=is_kept),
            Command("remove", tr("Remove"), remove, "bin", "Delete"),  # not shown
        ]
        command_row(ui, last, commands, theme.SNUG)
