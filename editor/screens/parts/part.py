"""The base of the editor's tabs and their parts."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, Protocol

from editor.model.drafts import Draft, EditError, shapes_in
from editor.model.edit_session import EditSession, Tab
from editor.model.shapes.pictures import shape_picture_in
from editor.screens.parts.folds import Folds
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.render import theme
from game.render.theme import SWATCHES
from game.storage.settings import Settings
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import draw_centred

STAGE_KEY = "Shift+F5"
"""Plays the chosen stage, from any tab."""


class ToolButton(NamedTuple):
    label: str
    icon: str
    shortcut: str
    hint: str


class Workbench(Protocol):
    """What a part may ask of the editor around it."""

    host: Host
    session: EditSession
    folds: Folds
    focus: str

    def show_tab(self, tab: Tab, part: str = "") -> None:
        """`part` is the field of the level to bring into view."""

    def paint_special(self, name: str, tab: Tab) -> None:
        """Shows the Board or the Shapes tab, with that special as its brush."""

    def open_beside(self, doc: Document) -> None:
        """As new work, in an editor over this one."""

    def start_anew(self) -> None:
        """Offers the blank documents and the modes."""

    def find_pieces(self) -> None:
        """Looks for a queue that wins the board."""

    def checked(self, refusal: str) -> Document | None:
        """The document, or None after showing why there is none, under the title `refusal`."""


class Part:
    """A tab, or a part of one."""

    def __init__(self, bench: Workbench) -> None:
        self.bench, self.host, self.session = bench, bench.host, bench.session

    def build(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    @property
    def level(self) -> LevelDoc:
        """The draft as a level. A shape set becomes one with its first edit as such."""
        return self.session.level

    @property
    def is_calm(self) -> bool:
        """Whether the open tab shows only the usual tools, and those that the design uses."""
        return not self.bench.folds.is_open(self.session.place.tab)

    @property
    def shape_colors(self) -> Sequence[str]:
        return self.session.colors_on_offer()[: len(SWATCHES)] or SWATCHES

    @property
    def mixed_colors(self) -> Sequence[str]:
        return self.session.unmistakable(self.host.settings.mixed_colors)

    def set_hole_meant(self, outline: str, is_meant: bool) -> None:
        def change(old: Settings) -> Settings:
            if is_meant:
                return old.with_latest("meant_holes", outline)
            return old.changed(meant_holes=tuple(one for one in old.meant_holes if one != outline))

        self.host.library.settings.change(change)

    def shape_drawer(self, ui: Ui) -> Callable[[int, Box], None]:
        shapes = shapes_in(self.session.draft).shapes

        def draw(index: int, box: Box) -> None:
            if shape := self.session.engine_shape(shapes[index]):
                picture = shape_picture_in(self.level, shape)
                draw_centred(ui.p, picture, box.inset(theme.SNUG), theme.CELL_S)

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
            self.host.warn(str(error))
