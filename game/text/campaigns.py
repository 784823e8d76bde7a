"""Words about a campaign's chapters."""

from game.formats.model.level import PackDoc
from game.language import tr


def chapter_name(pack: PackDoc, chapter: int) -> str:
    return pack.chapters[chapter].name or tr("Chapter {number}", number=chapter + 1)


def level_name(pack: PackDoc, index: int) -> str:
    return pack.levels[index].name or tr("Level {number}", number=index + 1)
