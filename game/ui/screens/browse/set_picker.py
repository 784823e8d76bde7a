"""The bundled shape sets and the user's own, as pictures to choose from."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from game.formats import bundled
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.library.folder import Library, open_document
from game.library.versioned import FileVersion
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.pictures import draw_set

_FIRST = ("tetrominoes", "gentle", "pentominoes")


class SetChoice:
    def __init__(self, source: str) -> None:
        self.source = source
        """A bundled set's name, or the path of a file."""
        self.is_bundled = source in bundled.names("shapes")
        self.version: FileVersion | None = None
        """Of the file that `content` came from."""

    @cached_property
    def content(self) -> ShapeSetDoc | BadInputError:
        """Read when first shown, so that a long list opens at once."""
        if self.is_bundled:
            return bundled.shape_set(self.source)
        try:
            doc, _, self.version = open_document(Path(self.source))
        except BadInputError as error:
            return error
        return (
            doc
            if isinstance(doc, ShapeSetDoc)
            else BadInputError("it is not a shape set", self.source)
        )

    @property
    def name(self) -> str:
        return getattr(self.content, "name", "") or Path(self.source).stem

    def draw(self, p: Painter, box: Box) -> None:
        label, picture = box.inset(theme.S).cut_bottom(theme.TEXT_LINE, theme.XS)
        if isinstance(self.content, BadInputError):
            p.icon("error", picture.cx, picture.cy, theme.ERROR, theme.ICON_XL)
        else:
            draw_set(p, self.content, picture)
        p.text(
            self.name, label, theme.TEXT if self.is_bundled else theme.ACCENT, theme.SMALL, CENTRE
        )


def bundled_choices() -> list[SetChoice]:
    names = [*_FIRST, *(name for name in bundled.names("shapes") if name not in _FIRST)]
    return [SetChoice(name) for name in names]


def all_choices(library: Library) -> list[SetChoice]:
    return [SetChoice(str(file.path)) for file in library.files(ShapeSetDoc)] + bundled_choices()


def drawer(p: Painter, choices: list[SetChoice]) -> Callable[[int, Box], None]:
    return lambda index, box: choices[index].draw(p, box)
