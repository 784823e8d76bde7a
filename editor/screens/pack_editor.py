"""Gathering levels into a pack, in order."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from editor.model.drafts import reordered, spliced
from editor.model.history import History
from editor.model.pack.edits import duplicate, levels_of_files, next_level
from editor.model.recovery import Work
from editor.screens.document_screen import DocumentScreen
from editor.screens.editor import Editor, PackLink
from editor.screens.parts.pack_proofs import PackProver
from editor.screens.puzzles.make_puzzles import MakePuzzles
from editor.screens.puzzles.pack_tools import build_pack_curve, build_variants
from editor.screens.puzzles.pictures import draw_name, draw_puzzle
from editor.screens.shared_shapes import offer_shapes_to_all
from game.formats import limits
from game.formats.documents import levels_in
from game.formats.model import bundled
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError, Problem, has_error, in_a_list
from game.formats.sources import suffixes
from game.formats.stock_words import StockWords
from game.jobs.task import in_worker
from game.render import theme
from game.session.options import PlaceInPack, PlayOptions
from game.storage.versioned import FileVersion
from game.text import numbers
from game.text.summaries import summary
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.dialogs.questions import CANCEL, Answer, ProblemList, Question
from game.ui.screens.dialogs.several_files import SeveralFiles
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, command_button, command_row, empty_state, work_bar
from game.ui.views.thumbnails import draw_level_card

_COLUMNS, _CARD_HEIGHT = 4, 209
_DOUBTS_NAMED = 6
_USUAL_SHAPES = LevelDoc.model_fields["shapes"].default


def _levels_named(places: list[str]) -> str:
    named, more = places[:_DOUBTS_NAMED], len(places[_DOUBTS_NAMED:])
    listed = in_a_list([*named, f"{more:,} more"] if more else named, "and")
    return f"level{'s' * (len(places) > 1)} {listed}"


class PackEditor(DocumentScreen):
    focus = "levels"
    history: History[PackDoc, int]

    def __init__(
        self, host: Host, pack: PackDoc, origin: FileVersion | None = None, saved: bool = True
    ) -> None:
        super().__init__(host, History(pack, 0, saved), origin, StockWords(pack))
        self._open_level: tuple[int, Editor] | None = None
        self.selected = 0
        self.prover = PackProver(host, self._store_solutions)

    @property
    def _levels(self) -> tuple[LevelDoc, ...]:
        return self.history.state.levels

    def document(self) -> PackDoc:
        if not self._levels:
            raise BadInputError("The pack is empty. Add a level first.")
        return self.history.state

    def rename(self, name: str) -> None:
        self._change("Name", name=name.strip())

    def unsaved_work(self) -> Work | None:
        """With the level that is open, so that after a crash both come back together."""
        index, editor = self._open_level or (0, None)
        if editor and editor in self.host.screens and editor.history.unsaved:
            level = editor.session.whole_level
            return Work(self.history.state, self.origin, level, index, self.saved_title)
        return super().unsaved_work()

    def keep_up(self) -> None:
        super().keep_up()
        self.prover.keep_up()

    def removed(self) -> None:
        self.prover.close()
        super().removed()
        self._open_level = None

    def _store_solutions(self, solved: dict[int, LevelDoc]) -> None:
        self._change("Solutions", levels=tuple(solved.get(id(one), one) for one in self._levels))

    def _prove_all(self) -> None:
        self.prover.stop()
        self.prover.check(self._levels, partial(self.prover.start, self._levels))

    def share(self) -> None:
        self.prover.check(self._levels, self._share_unless_doubtful)

    def _share_unless_doubtful(self) -> None:
        statuses = enumerate(map(self.prover.status, self._levels), 1)
        doubts: dict[str, list[str]] = {}
        for number, one in statuses:
            if one.is_doubtful:
                doubts.setdefault(one.text, []).append(f"{number:,}")
        if not doubts:
            super().share()
            return
        lines = (f"{status}: {_levels_named(places)}." for status, places in doubts.items())
        text = " ".join(["A friend may not be able to win these.", *lines])
        prove = Answer("prove-all", "Prove all", self._prove_all)
        anyway = Answer("share-anyway", "Share anyway", super().share)
        self.host.push(
            Question(self.host, "Not every level is proven", text, prove, anyway, CANCEL)
        )

    def _make_puzzles(self) -> None:
        source = self._levels[self.selected] if self._levels else bundled.shape_set(_USUAL_SHAPES)
        self.host.push(
            MakePuzzles(self.host, source, "Add to the pack", self._add_made, self._levels)
        )

    def _add_made(self, made: PackDoc) -> None:
        """Puzzles that do not fit become a pack of their own, so that they are not lost."""
        if self._has_room_for(len(made.levels)):
            self._add(made.levels)
        else:
            self.open_beside(made)

    def undo(self) -> None:
        self.selected = self.history.undo()

    def redo(self) -> None:
        self.selected = self.history.redo()

    def _change(self, label: str, select: int | None = None, **fields: object) -> None:
        after = self.selected if select is None else select
        pack = self.history.state.changed(**fields)
        self.stock_words.note_typing(self.history.state, pack)
        self.history.do(label, self.stock_words.kept_true(pack), self.selected, after)
        self.selected = after

    def _has_room_for(self, count: int) -> bool:
        if not (has_room := len(self._levels) + count <= limits.PACK_LEVELS):
            self.host.warn(f"A pack holds at most {limits.PACK_LEVELS:,} levels.")
        return has_room

    def _insert(self, label: str, index: int, added: Sequence[LevelDoc]) -> None:
        if added and self._has_room_for(len(added)):
            self._change(label, index, levels=spliced(self._levels, index, 0, *added))

    def _add(self, added: Sequence[LevelDoc]) -> None:
        self._insert("Add levels", len(self._levels), added)

    def _add_files(self, paths: list[Path]) -> None:
        task = in_worker(partial(levels_of_files, [path.absolute() for path in paths]))
        await_task(self.host, "Reading the files", task, lambda found: self._add_found(*found))

    def _add_found(self, added: list[LevelDoc], problems: list[Problem]) -> None:
        self._add(added)
        if has_error(problems):
            errors_first = sorted(problems, key=lambda problem: not problem.is_error)
            self.host.push(ProblemList(self.host, "About these files", errors_first))
        elif problems:
            more = f" (and {len(problems) - 1} more)" if problems[1:] else ""
            self.host.warn(f"{problems[0]}{more}")

    def _choose_files(self) -> None:
        folder = self.host.library.folder_for(LevelDoc)
        self.host.push(SeveralFiles(self.host, "Add levels", folder, self._add_files, suffixes()))

    def _duplicate(self) -> None:
        copy = duplicate(self.history.state, self.selected)
        self._insert("Duplicate a level", self.selected + 1, [copy])

    def _move(self, index: int, target: int) -> None:
        self._change("Reorder", target, levels=reordered(self._levels, index, target))

    def _share_shapes(self, shapes: str | ShapeSetDoc) -> None:
        def use(levels: tuple[LevelDoc, ...]) -> None:
            pairs = zip(self._levels, levels, strict=True)
            kept = (new if new is old else StockWords(old).kept_true(new) for old, new in pairs)
            self._change("Shapes for all levels", levels=tuple(kept))

        offer_shapes_to_all(self.host, self._levels, shapes, use)

    def use_for(self, doc: Document) -> Command:
        if isinstance(doc, ShapeSetDoc) and self._levels:
            return Command("use", "Use these shapes", partial(self._share_shapes, doc), "spark")
        return Command("use", "Add to the pack", partial(self._add, levels_in(doc)), "plus")

    def edit(self, index: int, unsaved: LevelDoc | None = None) -> None:
        """Past the last level, this starts a new one."""
        pack = self.history.state

        def take_back(level: LevelDoc) -> None:
            self._change("Edit a level", index, levels=spliced(self._levels, index, 1, level))

        level = unsaved or (pack.levels[index] if index < len(pack.levels) else next_level(pack))
        link = PackLink(take_back, self.save, pack.look)
        editor = Editor(self.host, level, saved=not unsaved, pack=link)
        self._open_level = index, editor
        self.host.push(editor)

    def _play(self, index: int) -> None:
        """The pack is read anew for each level: the prover may have stored solutions meanwhile."""
        pack, self.selected = self.history.state, index
        following = partial(self._play, index + 1) if index + 1 < len(pack.levels) else None
        place = PlaceInPack(pack.name, index + 1, len(pack.levels), following)
        level = pack.level_alone(index)
        self.host.play(level, PlayOptions(is_test=True, place=place))

    def build(self, ui: Ui) -> None:
        p, levels = ui.p, self._levels
        self.selected = at = max(0, min(self.selected, len(levels) - 1))
        page = Stack(p.canvas.inset(theme.M, theme.ROOMY), theme.ROOMY)
        play = partial(self._play, at) if levels else None
        title = self.build_bar(ui, page.top(theme.BAR), play)
        caption(
            p, title.inset(theme.ROOMY, 0), f"A pack of {numbers.counted(len(levels), 'level')}"
        )
        side, grid = page.rest.cut_right(theme.SIDEBAR, theme.L)
        select, draw = partial(setattr, self, "selected"), partial(self._draw_card, p)
        cards = ItemList(
            "levels", len(levels), at, select, draw, _CARD_HEIGHT, _COLUMNS, gap=theme.S
        )
        cards.open, cards.move = self.edit, self._move
        cards.build(ui, grid)
        if not levels:
            text = "This pack is empty. Add levels that you have saved, or start a new one."
            empty_state(p, grid, text)
        column = Stack(side, theme.SNUG)
        self._build_details(ui, column)
        self._build_pack_commands(ui, column)
        if levels:
            self._build_level_commands(ui, column)
            build_variants(
                self.host,
                column,
                levels,
                at,
                lambda new: self._insert("Add a puzzle", at + 1, [new]),
            )
            build_pack_curve(ui, column.rest, levels, at, self.prover, select)

    def _draw_card(self, p: Painter, index: int, box: Box) -> None:
        level = self._levels[index]
        foot, picture = box.inset(theme.ROOMY, theme.S).cut_bottom(theme.BUTTON, theme.XXS)
        if level.queue and level.mode_traits.has_grid:
            draw_puzzle(p, level, picture)
        else:
            draw_level_card(p, level, box.cut_bottom(theme.CAPTION)[1], title="")
        title, goal = foot.cut_top(theme.TEXT_LINE)
        draw_name(p, f"{index + 1}. {level.name}", title.cut_right(theme.L)[1], theme.LABEL)
        status = self.prover.status(level)
        if status.icon:
            p.icon(status.icon, title.right - theme.S, title.cy, status.color, theme.ICON)
        about = status.text or p.derived(level, "summary", lambda: summary(level))
        p.text(about, goal, status.color, theme.FINE)

    def _build_details(self, ui: Ui, column: Stack) -> None:
        for field, hint in (("author", "Author"), ("description", "What the pack is about")):

            def write(text: str, field: str = field) -> None:
                self._change(field.capitalize(), None, **{field: text.strip()})

            value = getattr(self.history.state, field)
            text_field(ui, column.top(theme.CONTROL), field, value, write, hint)

    def _build_pack_commands(self, ui: Ui, column: Stack) -> None:
        count, job = len(self._levels), self.prover.job
        new = partial(self.edit, count) if count < limits.PACK_LEVELS else None
        tip = "With the shapes, well and rules of the last one" if count else ""
        has_grid = not count or self._levels[self.selected].mode_traits.has_grid
        like = "With the shapes and rules of the chosen level" if count else "From tetrominoes"
        about = "Count the solutions of each level, and rate it"
        prove = Command(
            "prove-all", "Prove all", self._prove_all if count else None, "tick", "F6", about
        )
        if job:
            prove = Command("prove-all", "Stop proving", self.prover.stop, "close")
        column.top(theme.XS)
        for command in (
            Command("new-level", "New level", new, "plus", "N", tip),
            Command("add-from-a-file", "Add from files", self._choose_files, "folder", "A"),
            Command(
                "make-puzzles",
                "Make puzzles",
                self._make_puzzles if has_grid else None,
                "spark",
                "M",
                like,
            ),
            prove,
        ):
            command_button(ui, column.top(theme.BAR), command)
        bar = column.top(theme.S)
        if job:
            work_bar(ui, bar, job.progress)

    def _build_level_commands(self, ui: Ui, column: Stack) -> None:
        levels, at = self._levels, self.selected
        share = partial(self._share_shapes, levels[at].shapes) if len(levels) > 1 else None
        remove = partial(self._change, "Remove a level", None, levels=spliced(levels, at, 1))
        earlier = partial(self._move, at, at - 1) if at else None
        later = partial(self._move, at, at + 1) if at + 1 < len(levels) else None
        column.top(theme.XS)
        caption(ui.p, column.top(theme.CAPTION), f"Level {at + 1}")
        edit = Command("edit-this-level", "Edit", partial(self.edit, at), "brush", "E")
        tip = "Give this level's shapes to all the others"
        for row in (
            [edit, Command("duplicate", "Duplicate", self._duplicate, "copy", "Ctrl+D")],
            [
                Command("earlier", "Earlier", earlier, "left", "Ctrl+Left", "Or drag its card"),
                Command("later", "Later", later, "right", "Ctrl+Right", "Or drag its card"),
            ],
            [Command("shapes-for-all", "Use its shapes in every level", share, "spark", "U", tip)],
            [Command("remove", "Remove", remove, "bin", "Delete")],
        ):
            command_row(ui, column.top(theme.BAR), row, theme.SNUG)
