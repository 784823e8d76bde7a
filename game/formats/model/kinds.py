"""The kinds of document."""

from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc

Document = ShapeSetDoc | LevelDoc | PackDoc | ReplayDoc
KINDS: dict[str, type[Document]] = {
    "blockfall-shapes": ShapeSetDoc,
    "blockfall-level": LevelDoc,
    "blockfall-pack": PackDoc,
    "blockfall-replay": ReplayDoc,
}
