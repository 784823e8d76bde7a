"""What screens draw with: shapes and text on a canvas that scales with the window."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from game.render import theme
from game.render.patterns import Patterns
from game.ui.toolkit.box import Box
from game.ui.toolkit.quads import Atlas
from game.ui.toolkit.text_fit import Typesetter
from game.ui.toolkit.text_painter import CENTRE, LEFT, RIGHT, Flow, TextPainter

__all__ = ["CENTRE", "LEFT", "RIGHT", "Flow", "Painter"]

T = TypeVar("T")


class Painter(TextPainter):
    """It begins frames, rehearses them, and repeats parts of the last."""

    def __init__(self, atlas: Atlas) -> None:
        super().__init__(atlas)
        self.patterns: Patterns | None = None
        """Set while colours are to carry patterns."""
        self.cell_style: str | None = None
        self.calm = False
        """Whether to leave out flashes and motion that is only for show."""

    def begin(self, width: int, height: int, growth: float = 1) -> None:
        scale = max(0.1, min(width / theme.CANVAS[0], height / theme.CANVAS[1]))
        if scale != self.scale or growth != self.growth:
            self._cache.clear()
        self._cache.next_frame()
        self.scale, self.growth, self.typesetter = scale, growth, Typesetter(scale)
        self.canvas = Box(0, 0, width / scale, height / scale)
        self.batches, self.texts = [], []
        self._clip_to(None)
        self.begin_screen()

    def forget(self) -> None:
        self.atlas.clear()
        self._cache.clear()

    @contextmanager
    def rehearsal(self, flow: Flow) -> Iterator[None]:
        """Nothing that is drawn within it reaches the frame."""
        frame = self.batches, self.quads, self.texts, self.flow
        self.batches, self.texts, self.flow, self.is_rehearsing = [], [], flow, True
        self._clip_to(None)
        try:
            yield
        finally:
            self.batches, self.quads, self.texts, self.flow = frame
            self.is_rehearsing = False

    def as_before(self, key: Hashable, draw: Callable[[], T]) -> T:
        """Repeats what `draw` drew and gave in the last frame for the same `key`. It must be within
        `side_by_side`, and must not clip. It lies under all else that is blended there. Larger text
        is laid out anew in each frame."""
        flat = self._flat
        if flat is None or self.growth != 1:
            return draw()
        lists: tuple[list[Any], ...] = flat, self.quads, self.texts, self.written, self.paragraphs

        def record() -> tuple[T, list[list[Any]]]:
            starts, result = [*map(len, lists)], draw()
            added = [own[start:] for own, start in zip(lists, starts, strict=True)]
            for own, start in zip(lists, starts, strict=True):
                del own[start:]
            return result, [[b"".join(added[0] + added[1])], *added[2:]]

        result, added = self.kept((key, self.patterns, self.cell_style), record)
        for own, more in zip((self._still, *lists[2:]), added, strict=True):
            own.extend(more)
        return result
