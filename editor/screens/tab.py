"""What the editor's tabs share."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from editor.model.drafts import Draft, EditError, shapes_in
from game.formats.model.level import LevelDoc
from game.render.outlines import shape_picture
from game.render.theme import SWATCHES
from game.ui.box import Box
from game.ui.cells import draw_centred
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

    @property
    def level(self) -> LevelDoc:
        """The draft as a level. A shape set becomes one with its first edit as such."""
        return self.session.level

    @property
    def shape_colors(self) -> Sequence[str]:
        return self.session.colors_on_offer()[: len(SWATCHES)] or SWATCHES

    def shape_drawer(self, ui: Ui) -> Callable[[int, Box], None]:
        shapes = shapes_in(self.session.draft).shapes

        def draw(index: int, box: Box) -> None:
            if shape := self.session.adviser.shape(shapes[index]):
                draw_centred(ui.p, shape_picture(shape), box.inset(7), 13)

        return draw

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
