"""Chapters that do not fit their pack's levels."""

from collections.abc import Iterator

from game.formats.model.level import PackDoc
from game.formats.problems import Problem, warning
from game.language import tr


def medals_before(pack: PackDoc) -> list[int]:
    """For each chapter, the most that the chapters before it can give."""
    gives = [level.gives_a_medal for level in pack.levels]
    return [sum(gives[: span.start]) for span in pack.chapter_spans]


def chapter_problems(pack: PackDoc) -> Iterator[Problem]:
    held = sum(chapter.levels for chapter in pack.chapters)
    if pack.chapters and held != len(pack.levels):
        cause = tr(
            "their levels add up to {sum}, but the pack has {total}",
            sum=held,
            total=len(pack.levels),
        )
        yield Problem(("chapters",), cause)
        return
    for number, (chapter, most) in enumerate(zip(pack.chapters, medals_before(pack), strict=True)):
        if chapter.medals > most:
            cause = tr("the levels before it give only {most}, so that many open it", most=most)
            yield warning(("chapters", number, "medals"), cause)
