"""How far the player has come in a pack with chapters."""

from game.formats.checks.chapters import medals_before
from game.formats.model.level import PackDoc
from game.session.medals import MedalCase, campaign_case
from game.storage.folder import Library
from game.storage.opponents import record_key


class CampaignProgress:
    """It follows from the levels' records, so it stores nothing, and outlasts a new order."""

    def __init__(self, library: Library, pack: PackDoc, is_test: bool = False) -> None:
        """In a designer's test every chapter is open, and no record counts."""
        self._library, self.pack, self.is_test = library, pack, is_test
        self.spans = pack.chapter_spans
        self.medals = [0] * len(pack.levels)
        """The best of each level, as last read."""
        self.most = sum(level.gives_a_medal for level in pack.levels)
        offered = zip(pack.chapters, medals_before(pack), strict=True)
        self._asked = [0 if is_test else min(one.medals, most) for one, most in offered]
        self._keys: dict[int, str] = {}

    def key(self, index: int) -> str:
        if index not in self._keys:
            self._keys[index] = record_key(self.pack.levels[index])
        return self._keys[index]

    def index_of(self, key: str) -> int | None:
        return next((index for index in range(len(self.medals)) if self.key(index) == key), None)

    def case(self, index: int) -> MedalCase:
        case = campaign_case(self._library, self.pack.levels[index], self.key(index))
        return case._replace(earned=0) if self.is_test else case

    def read(self, first: int = 0, count: int | None = None) -> None:
        """By default, of all levels."""
        if self._library.records.has_progress:
            for index in range(len(self.medals))[first:][:count]:
                self.medals[index] = self.case(index).earned

    @property
    def count(self) -> int:
        return len(self.medals) - self.medals.count(0)

    def count_in(self, chapter: int) -> int:
        return sum(self.medals[index] > 0 for index in self.spans[chapter])

    def missing(self, chapter: int) -> int:
        """The medals that it still takes to open it."""
        return max(0, self._asked[chapter] - self.count)

    def _to_win_in(self, chapter: int) -> list[int]:
        levels = self.pack.levels
        return [n for n in self.spans[chapter] if not self.medals[n] and levels[n].gives_a_medal]

    def next_after(self, index: int) -> int | None:
        """In its chapter, passing over what is won."""
        chapter = self.pack.chapter_of(index) or 0
        later = [n for n in self._to_win_in(chapter) if n > index]
        return next(iter(later or range(index + 1, self.spans[chapter].stop)), None)

    @property
    def next_level(self) -> int | None:
        """Onwards from the furthest win, so that a skipped level is not put in the way again.
        None once everything is won."""
        count = self.count
        chapters = (n for n, asked in enumerate(self._asked) if asked <= count)
        to_win = [index for chapter in chapters for index in self._to_win_in(chapter)]
        furthest = max((n for n, medal in enumerate(self.medals) if medal), default=-1)
        return next((n for n in to_win if n > furthest), next(iter(to_win), None))
