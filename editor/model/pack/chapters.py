"""Edits of a pack's levels and chapters. `regrouped` keeps the two in step for all of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from editor.model.drafts import EditError, reordered, spliced
from game.formats import limits
from game.formats.checks.chapters import medals_before
from game.formats.documents import levels_in
from game.formats.model.level import ChapterDoc, LevelDoc, PackDoc
from game.language import trn

_BARE = ChapterDoc.model_construct(levels=1)


class ChosenMedals(int):
    """A number that the designer has set. It stays even if the usual one passes through it."""


class Group(NamedTuple):
    chapter: ChapterDoc
    levels: tuple[LevelDoc, ...]
    medals: int | None = None
    """None for the usual number."""


def usual_medals(most: int) -> int:
    """A player may skip about a third of the levels."""
    return round(2 * most / 3)


def groups_of(pack: PackDoc) -> tuple[Group, ...]:
    """A pack without chapters is one group."""
    if not pack.chapters:
        return (Group(_BARE, pack.levels),)
    groups = []
    for one, span, most in zip(pack.chapters, pack.chapter_spans, medals_before(pack), strict=True):
        is_chosen = isinstance(one.medals, ChosenMedals) or one.medals != usual_medals(most)
        levels = pack.levels[span.start : span.stop]
        groups.append(Group(one, levels, one.medals if is_chosen else None))
    return tuple(groups)


def regrouped(pack: PackDoc, groups: Iterable[Group], has_chapters: bool = True) -> PackDoc:
    """A chapter goes with its last level, and none asks for more medals than can be had."""
    chapters, most = [], 0
    levels: list[LevelDoc] = []
    for chapter, held, chosen in (group for group in groups if group.levels):
        medals = ChosenMedals(min(chosen, most)) if chosen is not None and most else None
        medals_asked = usual_medals(most) if medals is None else medals
        chapters.append(chapter.changed(levels=len(held), medals=medals_asked))
        levels += held
        most += sum(level.gives_a_medal for level in held) if has_chapters else 0
    if len(levels) > limits.PACK_LEVELS:
        raise EditError(
            trn(
                "There is room for at most {count} level.",
                "There is room for at most {count} levels.",
                limits.PACK_LEVELS,
            )
        )
    if len(chapters) > limits.CHAPTERS:
        raise EditError(
            trn(
                "A campaign has at most {count} chapter.",
                "A campaign has at most {count} chapters.",
                limits.CHAPTERS,
            )
        )
    return pack.changed(levels=tuple(levels), chapters=tuple(chapters) if has_chapters else ())


def fitted(pack: PackDoc) -> PackDoc:
    """Recovered work is not checked, so its chapters may hold too many levels or too few."""
    held = sum(chapter.levels for chapter in pack.chapters)
    if not pack.chapters or held == len(pack.levels):
        return pack
    *groups, last = groups_of(pack)
    return regrouped(pack, [*groups, last._replace(levels=last.levels + pack.levels[held:])])


def _with_group(pack: PackDoc, number: int, removed: int, *added: Group) -> PackDoc:
    return regrouped(pack, spliced(groups_of(pack), number, removed, *added))


def chapter_at(pack: PackDoc, index: int) -> int:
    """Past the last level it is the last chapter, and without chapters the one group."""
    return pack.chapter_of(min(index, len(pack.levels) - 1)) or 0


def span_of(pack: PackDoc, chapter: int) -> range:
    return pack.chapter_spans[chapter] if pack.chapters else range(len(pack.levels))


def _splice(pack: PackDoc, chapter: int, index: int, removed: int, *added: LevelDoc) -> PackDoc:
    groups = groups_of(pack)
    levels = spliced(groups[chapter].levels, index - span_of(pack, chapter).start, removed, *added)
    new = spliced(groups, chapter, 1, groups[chapter]._replace(levels=levels))
    return regrouped(pack, new, bool(pack.chapters))


def with_level(pack: PackDoc, index: int, level: LevelDoc) -> PackDoc:
    """In place of the one that is there. Past the last level, it is added."""
    return _splice(pack, chapter_at(pack, index), index, 1, level)


def with_each_level(pack: PackDoc, levels: Sequence[LevelDoc]) -> PackDoc:
    """Each in the place of the old one."""
    groups = (
        group._replace(levels=tuple(levels[span.start : span.stop]))
        for group, span in zip(
            groups_of(pack), pack.chapter_spans or [range(len(levels))], strict=True
        )
    )
    return regrouped(pack, groups, bool(pack.chapters))


def without_level(pack: PackDoc, index: int) -> PackDoc:
    return _splice(pack, chapter_at(pack, index), index, 1)


def inserted_after(pack: PackDoc, index: int, *added: LevelDoc) -> PackDoc:
    """In that level's chapter."""
    return _splice(pack, chapter_at(pack, index), index + 1, 0, *added)


def moved(pack: PackDoc, index: int, target: int, chapter: int | None = None) -> PackDoc:
    """The level ends up at `target`, by default in the chapter of the level that is there now."""
    groups = list(groups_of(pack))
    old, new = chapter_at(pack, index), chapter_at(pack, target) if chapter is None else chapter
    rest = spliced(groups[old].levels, index - span_of(pack, old).start, 1)
    groups[old] = groups[old]._replace(levels=rest)
    place = target - sum(len(group.levels) for group in groups[:new])
    groups[new] = groups[new]._replace(
        levels=spliced(groups[new].levels, place, 0, pack.levels[index])
    )
    return regrouped(pack, groups, bool(pack.chapters))


def end_of_chapter(pack: PackDoc, index: int, chapter: int) -> int:
    """The `target` that makes a level the last of a chapter."""
    stop = span_of(pack, chapter).stop
    return stop - (index < stop)


def with_added(pack: PackDoc, chapter: int, added: Sequence[PackDoc]) -> PackDoc:
    """Levels join the end of the chapter. A campaign's chapters follow it, and look as they did."""
    groups = groups_of(pack)
    loose = tuple(level for one in added if not one.chapters for level in levels_in(one))
    new = [*groups[:chapter], groups[chapter]._replace(levels=groups[chapter].levels + loose)]
    for campaign in (one for one in added if one.chapters):
        lead = usual_medals(sum(level.gives_a_medal for group in new for level in group.levels))
        for one, levels, chosen in groups_of(campaign):
            dressed = one.changed(look=one.look.over(campaign.look))
            new.append(Group(dressed, levels, chosen and chosen + lead))
    has_chapters = any(one.chapters for one in (pack, *added))
    return regrouped(pack, [*new, *groups[chapter + 1 :]], has_chapters)


def with_chapter_fields(pack: PackDoc, number: int, **fields: object) -> PackDoc:
    chapter = pack.chapters[number].changed(**fields)
    return pack.changed(chapters=spliced(pack.chapters, number, 1, chapter))


def with_medals(pack: PackDoc, number: int, medals: int | None) -> PackDoc:
    """Setting the usual number makes it follow the levels again."""
    chosen = None if medals == usual_medals(medals_before(pack)[number]) else medals
    return _with_group(pack, number, 1, groups_of(pack)[number]._replace(medals=chosen))


def with_chapters(pack: PackDoc, has_chapters: bool) -> PackDoc:
    """One for all its levels, or none."""
    return regrouped(pack, groups_of(pack), has_chapters)


def with_chapter_after(pack: PackDoc, number: int, group: Group) -> PackDoc:
    return _with_group(pack, number + 1, 0, group)


def split_at(pack: PackDoc, index: int) -> PackDoc:
    """The level starts a new chapter, which takes the ending along."""
    number = chapter_at(pack, index)
    (chapter, levels, medals), at = groups_of(pack)[number], index - span_of(pack, number).start
    if not at:
        return with_chapters(pack, True)
    first = Group(chapter.changed(ending=""), levels[:at], medals)
    second = Group(_BARE.changed(ending=chapter.ending, look=chapter.look), levels[at:])
    return _with_group(pack, number, 1, first, second)


def joined_to_previous(pack: PackDoc, number: int) -> PackDoc:
    """It starts as the first did, and ends as the second did."""
    (first, levels, medals), (second, more, _) = groups_of(pack)[number - 1 : number + 1]
    chapter = first.changed(
        name=first.name or second.name,
        story=first.story or second.story,
        ending=second.ending or first.ending,
    )
    return _with_group(pack, number - 1, 2, Group(chapter, levels + more, medals))


def without_heading(pack: PackDoc, number: int) -> PackDoc:
    """Its levels join the chapter before it, or those of the first join the second."""
    if len(groups := groups_of(pack)) == 1:
        return with_chapters(pack, False)
    first = max(0, number - 1)
    kept = groups[first if number else 1].chapter
    levels = groups[first].levels + groups[first + 1].levels
    return _with_group(pack, first, 2, Group(kept, levels, groups[first].medals))


def without_chapter(pack: PackDoc, number: int) -> PackDoc:
    """And without its levels."""
    return _with_group(pack, number, 1)


def chapter_moved(pack: PackDoc, number: int, target: int) -> PackDoc:
    """Medals that were set stay at their place in the order, since they count what lies before."""
    groups = groups_of(pack)
    pairs = zip(reordered(groups, number, target), groups, strict=True)
    return regrouped(pack, (group._replace(medals=there.medals) for group, there in pairs))


def lost_stories(before: PackDoc, after: PackDoc) -> list[tuple[int, str]]:
    """The chapters whose "story" or "ending" an edit would drop."""
    kept = {"", *(text for one in after.chapters for text in (one.story, one.ending))}
    return [
        (number, field)
        for number, chapter in enumerate(before.chapters)
        for field in ("story", "ending")
        if getattr(chapter, field) not in kept
    ]


def kind_of_pack(pack: PackDoc) -> str:
    return "campaign" if pack.chapters else "pack"
