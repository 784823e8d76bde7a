"""A pack that is being edited, and where the designer is in it."""

from collections.abc import Hashable
from typing import NamedTuple

from editor.model.history import History
from editor.model.own_words import with_own_words
from editor.model.pack.chapters import chapter_at, fitted, span_of
from game.formats.model.level import PackDoc
from game.formats.stock_words import StockWords


class PackView(NamedTuple):
    selected: int = 0
    shows_all: bool = False
    """Of a campaign, and not only the chosen level's chapter."""


class PackSession:
    def __init__(self, pack: PackDoc, saved: bool = True) -> None:
        self.view = PackView()
        self.history = History(fitted(pack), self.view, saved)
        self.stock_words = StockWords(pack)

    @property
    def pack(self) -> PackDoc:
        return self.history.state

    @property
    def selected(self) -> int:
        return max(0, min(self.view.selected, len(self.pack.levels) - 1))

    @property
    def chapter(self) -> int:
        """That of the chosen level."""
        return chapter_at(self.pack, self.selected)

    @property
    def shows_chapter(self) -> bool:
        return bool(self.pack.chapters) and not self.view.shows_all

    @property
    def in_view(self) -> range:
        pack = self.pack
        return span_of(pack, self.chapter) if self.shows_chapter else range(len(pack.levels))

    def select(self, index: int) -> None:
        self.view = self.view._replace(selected=index)

    def show_chapter(self, number: int | None) -> None:
        """None shows the whole campaign."""
        stays = number is None or number == self.chapter
        index = self.selected if stays else span_of(self.pack, number or 0).start
        self.view = PackView(index, shows_all=number is None)

    def change(
        self, label: str, pack: PackDoc, select: int | None = None, gesture: Hashable | None = None
    ) -> None:
        before = self.view
        self.select(self.selected if select is None else select)
        self.stock_words.note_typing(self.pack, pack)
        pack = with_own_words(self.stock_words.kept_true(pack))
        self.history.do(label, pack, before, self.view, gesture)

    def undo(self) -> None:
        self.view = self.history.undo()

    def redo(self) -> None:
        self.view = self.history.redo()
