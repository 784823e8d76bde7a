"""What a new campaign, and a new chapter of one, start with."""

from collections.abc import Sequence

from editor.model.pack.chapters import Group, span_of, with_chapter_after
from editor.model.pack.edits import next_level
from game.formats.completion import complete_level
from game.formats.documents import problems_of
from game.formats.model.goal import GoalDoc
from game.formats.model.level import ChapterDoc, LevelDoc, PackDoc
from game.formats.model.look import BackdropName, LookDoc, TrackName
from game.formats.problems import has_error

_PLACES: dict[BackdropName, TrackName] = {
    "skyline": "pocket-change",
    "cavern": "fuse",
    "lagoon": "low-tide",
    "blueprint": "tin-parade",
    "peaks": "thin-air",
    "quilt": "thimble-waltz",
    "horizon": "night-freight",
    "night": "rivals",
    "orbits": "slow-orbit",
}
_ROWS_TO_WIN = range(3, 21)


def winnable_level(pack: PackDoc, before: Sequence[LevelDoc]) -> LevelDoc:
    """Like `next_level`, but with a goal, so that it gives a medal. It has no name, so that the
    map calls it by whatever place it comes to have."""
    level = next_level(pack, before).changed(name="")
    # Two levels that play alike share their record, so one win would give both medals.
    rows = _ROWS_TO_WIN[len(pack.levels) % len(_ROWS_TO_WIN)]
    with_goal = level.changed(goal=GoalDoc(kind="rows", count=rows))
    is_better = not level.gives_a_medal and len(problems_of(with_goal)) <= len(problems_of(level))
    return complete_level(with_goal if is_better else level)


def _fresh_look(pack: PackDoc) -> LookDoc:
    """The place that is used least, unless the designer has chosen for the whole pack."""
    used = [chapter.look.backdrop for chapter in pack.chapters]
    backdrop = min(_PLACES, key=used.count)
    return LookDoc(
        backdrop=None if pack.look.backdrop else backdrop,
        music=None if pack.look.music else _PLACES[backdrop],
    )


def with_new_chapter(pack: PackDoc, after: int, like: Sequence[LevelDoc] = ()) -> PackDoc:
    """It has one level, as no chapter can be empty."""
    level = winnable_level(pack, pack.levels[: span_of(pack, after).stop] or like)
    chapter = ChapterDoc(levels=1, look=_fresh_look(pack))
    return with_chapter_after(pack, after, Group(chapter, (level,)))


def new_campaign(like: LevelDoc | None = None) -> PackDoc:
    """Two short chapters that can be played at once, with the shapes, well and rules of `like`."""
    models = [like] if like and not has_error(problems_of(like)) else []
    first = with_new_chapter(PackDoc(levels=()), 0, models)
    return with_new_chapter(first, 0)
