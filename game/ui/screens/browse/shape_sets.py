"""The bundled shape sets and the user's own, as pictures to choose from."""

from collections.abc import Callable
from pathlib import Path

from game.formats.model import bundled
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.language import tr
from game.render import theme
from game.storage.folder import Listed, Opened
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.thumbnails import draw_set

_FIRST = ("tetrominoes", "gentle", "pentominoes")


def as_shapes(opened: Opened) -> ShapeSetDoc | BadInputError:
    doc, source = opened.document, str(opened.version.path)
    if isinstance(doc, ShapeSetDoc):
        return doc
    return BadInputError(tr("it is not a shape set"), source)


class SetChoice:
    def __init__(self, source: str, file: tuple[Host, Listed] | None = None) -> None:
        self.source = source
        """A bundled set's name, or the path of a file."""
        self.is_bundled, self._file = not file, file
        self._content: ShapeSetDoc | BadInputError | None = None

    @classmethod
    def of_file(cls, host: Host, file: Listed) -> "SetChoice":
        return cls(str(file.path), (host, file))

    def content(self, first: bool = False) -> ShapeSetDoc | BadInputError | None:
        """Read when first shown, so that a long list opens at once. None until it has been."""
        if not self._file:
            return bundled.shape_set(self.source)
        if self._content is None:
            host, file = self._file
            found = host.reader.get(file, first)
            self._content = as_shapes(found) if isinstance(found, Opened) else found
            host.ui.animate()
        return self._content

    @property
    def name(self) -> str:
        return getattr(self.content(), "name", "") or Path(self.source).stem

    def draw(self, p: Painter, box: Box) -> None:
        label, picture = box.inset(theme.S).cut_bottom(theme.TEXT_LINE, theme.XS)
        if isinstance(content := self.content(), BadInputError):
            p.icon("error", picture.cx, picture.cy, theme.ERROR, theme.ICON_XL)
        elif content:
            draw_set(p, content, picture)
        p.text(
            self.name, label, theme.TEXT if self.is_bundled else theme.ACCENT, theme.SMALL, CENTRE
        )


def bundled_choices() -> list[SetChoice]:
    names = [*_FIRST, *(name for name in bundled.names("shapes") if name not in _FIRST)]
    return [SetChoice(name) for name in names]


def all_choices(host: Host) -> list[SetChoice]:
    own = host.library.files(ShapeSetDoc)
    return [SetChoice.of_file(host, file) for file in own] + bundled_choices()


def choice_painter(p: Painter, choices: list[SetChoice]) -> Callable[[int, Box], None]:
    return lambda index, box: choices[index].draw(p, box)
