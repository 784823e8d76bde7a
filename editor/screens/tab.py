"""What the editor's tabs share."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from editor.model.drafts import Draft, EditError
from game.ui.box import Box
from game.ui.ui import Ui

if TYPE_CHECKING:
    from editor.screens.editor import Editor

TOOL = 38
"""The side of a tool button."""


class Part:
    """A tab, or a part of one."""

    def __init__(self, editor: "Editor") -> None:
        self.editor, self.app, self.session = editor, editor.app, editor.session

    def build(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    def edit(
        self,
        label: str,
        change: Callable[[Draft], Draft],
        gesture: Hashable | None = None,
        select: int | None = None,
    ) -> None:
        try:
            self.session.do(label, change(self.session.draft), gesture, select)
        except EditError as error:
            self.app.warn(str(error))
