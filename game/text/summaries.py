"""What a document is, in one line."""

from collections.abc import Sequence
from operator import itemgetter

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

REPORTED = "Towers are reported by each player's computer, not verified."


def player_names(doc: ReplayDoc) -> list[str]:
    """One who plays alone needs none."""
    has_others = len(doc.players) > 1
    return [one.name or f"Player {n}" * has_others for n, one in enumerate(doc.players, 1)]


def listed_players(doc: ReplayDoc, places: Sequence[int] = ()) -> list[str]:
    """Empty for a game alone. With `places`, the best come first; 0 is none."""
    names = player_names(doc)
    rows = sorted(zip(places or [0] * len(names), names, strict=True), key=itemgetter(0))
    listed = (f"{numbers.ordinal(place)} {name}" if place else name for place, name in rows)
    return [*listed] if names[1:] else []


def players_text(doc: ReplayDoc) -> str:
    return " · ".join(listed_players(doc))


def is_a_win(doc: ReplayDoc) -> bool:
    """In an online race, all who finish have won their own game."""
    return doc.result.end == "won" and (not doc.online or to_level(doc.level).has_attacks)


def claimed_result(doc: ReplayDoc) -> str:
    level = to_level(doc.level)
    claim, ranked_by = doc.claim, ranking(level)
    if not (doc.level.mode_traits.has_grid or (claim.won and ranked_by == BY_TIME)):
        return f"{numbers.number(claim.rows)} high"  # A replay claims whole rows.
    title, value = headline_figure(claim, ranked_by)
    end = f"{doc.result.end}, " * (level.has_attacks and len(doc.players) > 1)
    return end + (f"{value} points" if title == "Score" else value)


def summary(doc: Document) -> str:
    if isinstance(doc, ShapeSetDoc):
        return f"A set of {numbers.counted(len(doc.shapes), 'shape')}"
    if isinstance(doc, PackDoc) and doc.chapters:
        levels, chapters = len(doc.levels), numbers.counted(len(doc.chapters), "chapter")
        return f"A campaign of {numbers.counted(levels, 'level')} in {chapters}"
    if isinstance(doc, PackDoc):
        return f"A pack of {numbers.counted(len(doc.levels), 'level')}"
    if isinstance(doc, ReplayDoc) and doc.is_reported:
        return f"An online race of {len(doc.players)} towers, as reported: {claimed_result(doc)}"
    if isinstance(doc, ReplayDoc) and doc.online:
        return f"An online match of {len(doc.players)} players: {claimed_result(doc)}"
    if isinstance(doc, ReplayDoc):
        return f"{'Beat this' if doc.challenge else 'A replay'}: {claimed_result(doc)}"
    return level_summary(doc, to_level(doc))


def level_summary(doc: LevelDoc, level: Level) -> str:
    is_free = level.is_open_ended and not (doc.rules.start_level or doc.stages or doc.rank)
    is_free = is_free and doc.limits == LimitsDoc()
    return "Free play, without a goal" if is_free else goal_text(level)
