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
from game.language import (
    joined,
    listed,
    tr,
    trc,
    trn,
)
from game.text import numbers
from game.text.figure_titles import SCORE
from game.text.goals import goal_text
from game.text.players import numbered_player, player_name
from game.text.results import headline_figure, high_text, points_text

REPORTED = tr("Towers are reported by each player's computer, not verified.")
_ENDS = {
    "won": trc("how a match ended", "won"),
    "lost": trc("how a match ended", "lost"),
    "stopped": trc("how a match ended", "stopped"),
}


def player_names(doc: ReplayDoc) -> list[str]:
    """One who plays alone needs none."""
    return [
        player_name(one.name) or (numbered_player(n) if doc.players[1:] else "")
        for n, one in enumerate(doc.players, 1)
    ]


def listed_players(doc: ReplayDoc, places: Sequence[int] = ()) -> list[str]:
    """Empty for a game alone. With `places`, the best come first; 0 is none."""
    names = player_names(doc)
    rows = sorted(zip(places or [0] * len(names), names, strict=True), key=itemgetter(0))
    placed = (joined(" ", (numbers.rank(place), name)) if place else name for place, name in rows)
    return [*placed] if names[1:] else []


def players_text(doc: ReplayDoc) -> str:
    return joined(" · ", listed_players(doc))


def is_a_win(doc: ReplayDoc) -> bool:
    """In an online race, all who finish have won their own game."""
    return doc.result.end == "won" and (not doc.online or to_level(doc.level).has_attacks)


def claimed_result(doc: ReplayDoc) -> str:
    level = to_level(doc.level)
    claim, ranked_by = doc.claim, ranking(level)
    if not (doc.level.mode_traits.has_grid or (claim.won and ranked_by == BY_TIME)):
        return high_text(numbers.number(claim.rows))  # A replay claims whole rows.
    title, value = headline_figure(claim, ranked_by)
    value = points_text(claim.score, 9) if title == SCORE else value
    is_a_match = level.has_attacks and len(doc.players) > 1
    return listed((_ENDS[doc.result.end], value)) if is_a_match else value


def _replay_summary(doc: ReplayDoc) -> str:
    count, result = len(doc.players), claimed_result(doc)
    if doc.is_reported:
        return trn(
            "An online race of {count} tower, as reported: {result}",
            "An online race of {count} towers, as reported: {result}",
            count,
            result=result,
        )
    if doc.online:
        return trn(
            "An online match of {count} player: {result}",
            "An online match of {count} players: {result}",
            count,
            result=result,
        )
    if doc.challenge:
        return tr("Beat this: {result}", result=result)
    return tr("A replay: {result}", result=result)


def summary(doc: Document) -> str:
    if isinstance(doc, ShapeSetDoc):
        return trn("A set of {count} shape", "A set of {count} shapes", len(doc.shapes))
    if isinstance(doc, PackDoc) and doc.chapters:
        return trn(
            "A campaign of {count} level in {chapters}",
            "A campaign of {count} levels in {chapters}",
            len(doc.levels),
            chapters=trn("{count} chapter", "{count} chapters", len(doc.chapters)),
        )
    if isinstance(doc, PackDoc):
        return trn("A pack of {count} level", "A pack of {count} levels", len(doc.levels))
    if isinstance(doc, ReplayDoc):
        return _replay_summary(doc)
    return level_summary(doc, to_level(doc))


def level_summary(doc: LevelDoc, level: Level) -> str:
    is_free = level.is_open_ended and not (doc.rules.start_level or doc.stages or doc.rank)
    is_free = is_free and doc.limits == LimitsDoc()
    return tr("Free play, without a goal") if is_free else goal_text(level)
