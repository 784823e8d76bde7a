"""Gathering levels into a pack, in order."""

from functools import partial

from editor.model.drafts import reordered, spliced
from editor.model.history import History
from editor.model.recovery import Work
from editor.screens.document_screen import DocumentScreen
from editor.screens.editor import Editor
from game.formats import limits
from game.formats.documents import levels_in
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.library.versioned import FileVersion
from game.render import theme, words
from game.ui.screens.play.starting import play_level
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.lists import Items
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, command_button, empty_state
from game.ui.views.pictures import draw_level_card


class PackEditor(DocumentScreen):
    focus = "levels"

    def __init__(
        self, host: Host, pack: PackDoc, origin: FileVersion | None = None, saved: bool = True
    ) -> None:
        self._history = History(pack, 0, saved)
        super().__init__(host, self._history, origin)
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
        if editor and editor in self.host.screens and editor.history.unsaved:
            return Work(self._history.state, self.origin, editor.session.whole_level, index)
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
            self.host.warn(f"A pack holds at most {limits.PACK_LEVELS:,} levels.")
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
        editor = Editor(self.host, unsaved or level, saved=not unsaved, deliver=take_back)
        self._open_level = index, editor
        self.host.push(editor)

    def build(self, ui: Ui) -> None:
        p, pack = ui.p, self._history.state
        levels = pack.levels
        self.selected = at = max(0, min(self.selected, len(levels) - 1))
        page = Stack(p.canvas.inset(theme.M, theme.ROOMY), theme.ROOMY)
        play = partial(play_level, self.host, levels[at]) if levels else None
        title = self.build_bar(ui, page.top(theme.BAR), play)
        caption(p, title.inset(theme.ROOMY, 0), f"A pack of {words.counted(len(levels), 'level')}")
        side, grid = page.rest.cut_right(theme.SIDEBAR, theme.L)

        def move(index: int, target: int) -> None:
            self._change("Reorder", target, levels=reordered(levels, index, target))

        def draw(index: int, box: Box) -> None:
            draw_level_card(p, levels[index], box, f"{index + 1}. {levels[index].name}")

        select = partial(setattr, self, "selected")
        Items(
            "levels",
            len(levels),
            at,
            select,
            draw,
            190,
            5,
            self.edit,
            move,
            gap=theme.S,
            tip="Drag to reorder",
        ).build(ui, grid)
        if not levels:
            empty_state(
                p, grid, "This pack is empty. Add levels that you have saved, or start a new one."
            )
        column = Stack(side, theme.SNUG)
        for field, hint in (("author", "Author"), ("description", "What the pack is about")):

            def write(text: str, field: str = field) -> None:
                self._change(field.capitalize(), None, **{field: text.strip()})

            text_field(ui, column.top(theme.CONTROL), field, getattr(pack, field), write, hint)
        column.top(theme.S)
        browse = partial(
            self.browse, "Add levels", LevelDoc, lambda file: self._add(levels_in(file.document))
        )
        new = partial(self.edit, len(levels)) if len(levels) < limits.PACK_LEVELS else None
        remove = partial(self._change, "Remove a level", None, levels=spliced(levels, at, 1))
        edit = partial(self.edit, at) if levels else None
        earlier = partial(move, at, at - 1) if at else None
        later = partial(move, at, at + 1) if at + 1 < len(levels) else None
        for command in (
            Command("add-from-a-file", "Add from a file", browse, "folder", "A"),
            Command("new-level", "New level", new, "plus", "N"),
            Command("edit-this-level", "Edit this level", edit, "brush", "E"),
            Command("earlier", "Earlier", earlier, "left", "Ctrl+Left"),
            Command("later", "Later", later, "right", "Ctrl+Right"),
            Command("remove", "Remove", remove if levels else None, "bin", "Delete"),
        ):
            command_button(ui, column.top(theme.BAR), command)
