"""What a document is, in one line."""

from game.engine.ranking import BY_TIME, ranking
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, LimitsDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.text import numbers
from game.text.goals import goal_text
from game.text.results import headline_figure


def claimed_result(doc: ReplayDoc) -> str:
    claim, ranked_by = doc.claim, ranking(to_level(doc.level))
    if not (doc.level.mode_traits.has_grid or (claim.won and ranked_by == BY_TIME)):
        return f"{numbers.number(claim.rows)} high"  # A replay claims whole rows.
    title, value = headline_figure(claim, ranked_by)
    end = f"{doc.result.end}, " * doc.level.mode_traits.has_opponent
    return end + (f"{value} points" if title == "Score" else value)


def summary(doc: Document) -> str:
    if isinstance(doc, ShapeSetDoc):
        return f"A set of {numbers.counted(len(doc.shapes), 'shape')}"
    if isinstance(doc, PackDoc) and doc.chapters:
        levels, chapters = len(doc.levels), numbers.counted(len(doc.chapters), "chapter")
        return f"A campaign of {numbers.counted(levels, 'level')} in {chapters}"
    if isinstance(doc, PackDoc):
        return f"A pack of {numbers.counted(len(doc.levels), 'level')}"
    if isinstance(doc, ReplayDoc):
        return f"{'Beat this' if doc.challenge else 'A replay'}: {claimed_result(doc)}"
    return level_summary(doc, to_level(doc))


def level_summary(doc: LevelDoc, level: Level) -> str:
    is_free = level.is_open_ended and not (doc.rules.start_level or doc.stages or doc.rank)
    is_free = is_free and doc.limits == LimitsDoc()
    return "Free play, without a goal" if is_free else goal_text(level)
