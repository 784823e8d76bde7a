"""Starting a level of one's own from one of a campaign."""

from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.medals import MedalsDoc
from game.language import tr
from game.ui.screens.screen import Host

MAKE_ONE = tr("Make a level like this")


def model_in(pack: PackDoc, chapter: int) -> int:
    """The last level with a board to change and no stages, or else the finale."""
    span = pack.chapter_spans[chapter]
    plain = (n for n in reversed(span) if pack.levels[n].board.rows and not pack.levels[n].stages)
    return next(plain, span[-1])


def make_one_like(host: Host, level: LevelDoc) -> None:
    blank = {"name": "", "author": "", "description": "", "solution": None}
    host.edit(level.changed(**blank, medals=MedalsDoc()))
