"""Numbers and rules in the player's words."""

from datetime import datetime
from math import log10

from game.engine.level import Level
from game.engine.lock import REACHED_GOAL, End
from game.engine.timing import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.model.kinds import Document
from game.formats.model.level import PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.render.explanations import CLEAR_NOUN, GOAL, MODE, gravity_name


def number(value: int, digits: int = 12) -> str:
    """Exact up to `digits` digits; beyond that, like 4.52e31."""
    if value < 10**digits:
        return f"{value:,}"
    shift = int(log10(value)) - 4
    leading = str(value // 10**shift)
    return f"{leading[0]}.{leading[1:3]}e{shift + len(leading) - 1}"


def clock(ticks: int, precise: bool = True) -> str:
    seconds, rest = divmod(ticks, TICKS_PER_SECOND)
    text = f"{seconds // 60}:{seconds % 60:02}"
    return f"{text}.{rest * 100 // TICKS_PER_SECOND:02}" if precise else text


def moment(timestamp: float, seconds: bool = False) -> str:
    """A file's date, which may be any number."""
    when = datetime.fromtimestamp(max(86400, min(timestamp, 2**32)))
    return when.strftime("%Y-%m-%d %H:%M:%S" if seconds else "%Y-%m-%d %H:%M")


def height(rows: float) -> str:
    return f"{rows:.1f}"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def clear_noun(level: Level) -> str:
    return CLEAR_NOUN[level.rules.clear]


def goal(level: Level) -> str:
    aim = level.goal_in_play
    clears = counted(aim.target, clear_noun(level))
    text = GOAL[aim.kind].sentence.format(count=number(aim.target), clears=clears)
    if aim.traits.is_open_ended and not level.mode_traits.has_grid:
        text = "Build as high as you can"
    elif aim.traits.is_open_ended and (level.time_limit or level.piece_limit):
        text = "Score all you can"
    if level.piece_limit:
        text += f" with {counted(level.piece_limit, 'piece')}"
    if level.time_limit:
        text += f" in {clock(level.time_limit * TICKS_PER_SECOND, precise=False)}"
    return text


def ending(end: End) -> tuple[str, str]:
    """A headline and the reason."""
    if end == REACHED_GOAL:
        return "You win", "The goal is reached."
    why = {
        "no-room": "The next piece had no room.",
        "above-well": "A piece stayed above the well.",
        "pieces": "The pieces ran out.",
        "time": "Time is up.",
        "dropped": "The third piece fell off.",
        "buried": "Garbage filled the well.",
        "outlasted": "The other well filled first.",
        "beaten": "The other player reached the goal first.",
    }[end.reason]
    return "Finished" if end.won else "Game over", why


def set_up(level: Level) -> str:
    grid = level.board.grid
    kind = gravity_name(level.rules.gravity) if level.mode_traits.has_grid else MODE[level.mode]
    return f"{kind.capitalize()} · {grid.width} by {grid.height}"


def summary(doc: Document) -> str:
    if isinstance(doc, ShapeSetDoc):
        return f"A set of {counted(len(doc.shapes), 'shape')}"
    if isinstance(doc, PackDoc):
        return f"A pack of {counted(len(doc.levels), 'level')}"
    if isinstance(doc, ReplayDoc):
        result = doc.result
        return f"A replay: {result.end} with a score of {number(max(0, result.score))}"
    return goal(to_level(doc))
