"""Finding a level's shapes."""

from game.formats import bundled
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeSetDoc, shape_names


def set_of(level: LevelDoc) -> ShapeSetDoc:
    return bundled.shape_set(level.shapes) if isinstance(level.shapes, str) else level.shapes


class ShapeNames:
    """Finds a shape by its name; in another case too, where that leaves no doubt."""

    def __init__(self, shapes: ShapeSetDoc) -> None:
        self.names = shape_names(shapes)
        self._exact = set(self.names)
        self._loose: dict[str, str | None] = {}
        for name in self.names:
            self._loose[name.casefold()] = None if name.casefold() in self._loose else name

    def find(self, name: str) -> str | None:
        return name if name in self._exact else self._loose.get(name.casefold())
