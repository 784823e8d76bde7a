"""Numbers and rules in the player's words."""

from datetime import datetime
from math import dist, log10

from game.engine.board.palette import INERT_COLOR, LETTER_COLORS, MATCH_COLORS
from game.engine.play.stages import StagedPlay
from game.engine.ranking import BY_SURVIVAL, ranking
from game.engine.rules.goals import COLORED, IN_GAME, IN_PHASE, INERT, Goal
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL, End
from game.engine.rules.rules import Rules
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.text.rules import CLEAR, CLEAR_NOUN, GOAL, MODE, gravity_name

_COLOR_NAMES = {
    **dict(
        zip(
            MATCH_COLORS,
            ["red", "green", "blue", "yellow", "purple", "orange", "pink", "white"],
            strict=True,
        )
    ),
    **dict(
        zip(
            LETTER_COLORS.values(),
            ["cyan", "yellow", "purple", "green", "red", "blue", "orange"],
            strict=True,
        )
    ),
    INERT_COLOR: "grey",
    "#ff0000": "red",
    "#008000": "green",
    "#0000ff": "blue",
    "#800080": "purple",
    "#8b4513": "brown",
    "#000000": "black",
}


def number(value: int, digits: int = 12) -> str:
    """Exact up to `digits` digits; beyond that, like 4.52e31."""
    if value < 10**digits:
        return f"{value:,}"
    shift = int(log10(value)) - 4
    leading = str(value // 10**shift)
    return f"{leading[0]}.{leading[1:3]}e{shift + len(leading) - 1}"


def hundredths(ticks: int) -> int:
    return ticks * 100 // TICKS_PER_SECOND


def clock(ticks: int, precise: bool = True) -> str:
    seconds, rest = divmod(ticks, TICKS_PER_SECOND)
    text = f"{seconds // 60}:{seconds % 60:02}"
    return f"{text}.{hundredths(rest):02}" if precise else text


def moment(timestamp: float, seconds: bool = False) -> str:
    """A file's date. A timestamp that is out of range is clamped."""
    when = datetime.fromtimestamp(max(86400, min(timestamp, 2**32)))
    return when.strftime("%Y-%m-%d %H:%M:%S" if seconds else "%Y-%m-%d %H:%M")


def height(rows: float) -> str:
    return f"{rows:.1f}"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def clear_noun(level: Level) -> str:
    return CLEAR_NOUN[level.rules.clear]


def clear_rule(rules: Rules) -> str:
    least = f": {rules.match} or more" if rules.matches_colors else ""
    return f"{CLEAR[rules.clear].sentence}{least}."


def _rgb(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def color(named: str) -> str:
    """The nearest common name of a colour in a goal."""
    if named in (INERT, COLORED):
        return "coloured" if named == COLORED else named
    return min(_COLOR_NAMES.items(), key=lambda one: dist(_rgb(one[0]), _rgb(named)))[1]


def condition(goal: Goal, rules: Rules) -> str:
    wording, exactly = GOAL[goal.kind], "exactly " * goal.exact
    named = goal.color and color(goal.color)
    noun = f"{named} {wording.noun or CLEAR_NOUN[rules.clear]}".strip()
    text = ((named and wording.with_color) or wording.sentence).format(
        count=exactly + number(goal.target),
        things=exactly + counted(goal.target, noun),
        color=f"{named} cells" if goal.color in (INERT, COLORED) else named,
    )
    if goal.rows is not None:
        cleared = counted(goal.rows, CLEAR_NOUN[rules.clear]) if goal.rows else "nothing"
        text += f" that {'clears' if goal.target == 1 else 'each clear'} {cleared}"
    return text + {IN_PHASE: " at once", IN_GAME: " at any time"}.get(goal.within, "")


def _aim(level: Level) -> str:
    if len(level.stages) == 1 and not level.repeats:
        return goal(level.parts[0], is_stage=True)
    if level.stages:
        stages = counted(len(level.stages), "stage")
        return (
            f"Go round {stages} for as long as you can"
            if level.repeats
            else f"Get through {stages}"
        )
    aim = level.aim_in_play
    if aim.is_open_ended and not level.mode_traits.has_grid:
        return "Build as high as you can"
    if aim.is_open_ended and ranking(level) == BY_SURVIVAL:
        return "Last as long as you can"
    if aim.is_open_ended and (level.time_limit or level.piece_limit):
        return "Score all you can"
    first, *others = (condition(one, level.rules) for one in aim)
    parts = [first, *(text[0].lower() + text[1:] for text in others)]
    return ", ".join(parts[:-1]) + ", and " * bool(others) + parts[-1]


def goal(level: Level, is_stage: bool = False) -> str:
    if is_stage and level.aim.is_open_ended and (level.time_limit or level.piece_limit):
        time = [clock(level.time_limit * TICKS_PER_SECOND, False)] if level.time_limit else []
        pieces = [counted(level.piece_limit, "piece")] if level.piece_limit else []
        return f"Hold out for {' or '.join(time + pieces)}"
    text = _aim(level)
    if level.piece_limit:
        text += f" with {counted(level.piece_limit, 'piece')}"
    if level.time_limit:
        text += f" in {clock(level.time_limit * TICKS_PER_SECOND, precise=False)}"
    return text


def stage_title(play: StagedPlay) -> str:
    whole = play.whole
    if len(whole.stages) == 1 and not whole.repeats:
        return ""
    return f"Stage {play.passed + 1}" + ("" if whole.repeats else f" of {len(whole.stages)}")


def ending(end: End) -> tuple[str, str]:
    """A headline and the reason."""
    if end == REACHED_GOAL:
        return "You win", "The goal is reached."
    why = {
        "no-room": "The next piece had no room.",
        "above-well": "A piece stayed above the well.",
        "pieces": "The pieces ran out.",
        "time": "Time is up.",
        "dropped": "Too many pieces fell off.",
        "missed": "The piece missed its outline.",
        "too-many": "That was more than the goal allows.",
        "buried": "Garbage filled the well.",
        "outlasted": "The other well filled first.",
        "beaten": "The other player reached the goal first.",
    }[end.reason]
    return "Finished" if end.won else "Game over", why


def set_up(level: Level) -> str:
    grid = level.board.grid
    kind = (
        gravity_name(level.parts[0].rules.gravity)
        if level.mode_traits.has_grid
        else MODE[level.mode]
    )
    return f"{kind.capitalize()} · {grid.width} by {grid.height}"
