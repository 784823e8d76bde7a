"""Gathering levels into a pack, in order."""

from functools import partial

from editor.model.drafts import reordered, spliced
from editor.model.history import History
from editor.model.recovery import Work
from editor.screens.editor import Editor
from editor.screens.guarded import Guarded
from game.formats import limits
from game.formats.documents import levels_in
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.library.versioned import FileVersion
from game.render import theme, words
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.controls import Do
from game.ui.fields import text_field
from game.ui.lists import Items
from game.ui.pictures import draw_level_card
from game.ui.screens.starting import play_level
from game.ui.ui import Ui
from game.ui.widgets import button, caption, empty_state


class PackEditor(Guarded):
    focus = "Levels"

    def __init__(
        self, app: App, pack: PackDoc, origin: FileVersion | None = None, saved: bool = True
    ) -> None:
        self._history = History(pack, 0, saved)
        super().__init__(app, self._history, origin)
        self._open_level: tuple[int, Editor] | None = None
        self.selected = 0

    def document(self) -> PackDoc:
        if not self._history.state.levels:
            raise BadInputError("The pack is empty. Add a level first.")
        return self._history.state

    def rename(self, name: str) -> None:
        self._change("Name", name=name.strip())

    def unsaved_work(self) -> Work | None:
        """With the level that is open, so that after a crash both come back together."""
        index, editor = self._open_level or (0, None)
        if editor and editor in self.app.screens and editor.history.unsaved:
            return Work(self._history.state, self.origin, editor.session.level, index)
        return super().unsaved_work()

    def undo(self) -> None:
        self.selected = self._history.undo()

    def redo(self) -> None:
        self.selected = self._history.redo()

    def _change(self, label: str, select: int | None = None, **fields: object) -> None:
        after = self.selected if select is None else select
        self._history.do(label, self._history.state.changed(**fields), self.selected, after)
        self.selected = after

    def _add(self, added: tuple[LevelDoc, ...]) -> None:
        levels = self._history.state.levels
        if len(levels) + len(added) > limits.PACK_LEVELS:
            self.app.warn(f"A pack holds at most {limits.PACK_LEVELS:,} levels.")
        else:
            self._change("Add a level", len(levels), levels=levels + added)

    def edit(self, index: int, unsaved: LevelDoc | None = None) -> None:
        """Past the last level, this starts a new one."""
        levels = self._history.state.levels

        def take_back(level: LevelDoc) -> None:
            self._change(
                "Edit a level", index, levels=spliced(self._history.state.levels, index, 1, level)
            )

        level = levels[index] if index < len(levels) else LevelDoc(name=f"Level {index + 1}")
        editor = Editor(self.app, unsaved or level, saved=not unsaved, deliver=take_back)
        self._open_level = index, editor
        self.app.push(editor)

    def build(self, ui: Ui) -> None:
        p, pack = ui.p, self._history.state
        levels = pack.levels
        self.selected = at = max(0, min(self.selected, len(levels) - 1))
        page = Stack(p.canvas.inset(theme.M, 12), 12)
        play = partial(play_level, self.app, levels[at]) if levels else None
        title = self.build_bar(ui, page.top(40), play)
        caption(p, title.inset(12, 0), f"A pack of {words.counted(len(levels), 'level')}")
        side, grid = page.rest.cut_right(300, theme.L)

        def move(index: int, target: int) -> None:
            self._change("Reorder", target, levels=reordered(levels, index, target))

        def draw(index: int, box: Box) -> None:
            draw_level_card(p, levels[index], box, f"{index + 1}. {levels[index].name}")

        select = partial(setattr, self, "selected")
        Items(
            "Levels",
            len(levels),
            at,
            select,
            draw,
            190,
            5,
            self.edit,
            move,
            gap=8,
            tip="Drag to reorder",
        ).build(ui, grid)
        if not levels:
            empty_state(
                p, grid, "This pack is empty. Add levels that you have saved, or start a new one."
            )
        column = Stack(side, 6)
        for field, hint in (("author", "Author"), ("description", "What the pack is about")):

            def write(text: str, field: str = field) -> None:
                self._change(field.capitalize(), None, **{field: text.strip()})

            text_field(
                ui, column.top(theme.CONTROL), field.capitalize(), getattr(pack, field), write, hint
            )
        column.top(theme.S)
        browse = partial(
            self.browse, "Add levels", LevelDoc, lambda file: self._add(levels_in(file.document))
        )
        new = partial(self.edit, len(levels)) if len(levels) < limits.PACK_LEVELS else None
        remove = partial(self._change, "Remove a level", None, levels=spliced(levels, at, 1))
        actions: tuple[tuple[str, Do | None, str, str], ...] = (
            ("Add from a file", browse, "folder", "A"),
            ("New level", new, "plus", "N"),
            ("Edit this level", partial(self.edit, at) if levels else None, "brush", "E"),
            ("Earlier", partial(move, at, at - 1) if at else None, "left", "Ctrl+Left"),
            (
                "Later",
                partial(move, at, at + 1) if at + 1 < len(levels) else None,
                "right",
                "Ctrl+Right",
            ),
            ("Remove", remove if levels else None, "bin", "Delete"),
        )
        for label, do, icon, shortcut in actions:
            button(ui, column.top(40), label, do, icon, shortcut=shortcut)
