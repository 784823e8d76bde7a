"""The numbers beside a well."""

from game.engine.play.progress import Progress
from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME, ranking
from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.tally import Amount
from game.engine.timing.game import Game
from game.render import theme
from game.text import numbers
from game.text.figure_titles import goal_title
from game.text.goals import GOAL
from game.text.rules import clear_noun
from game.ui.toolkit.box import Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.gauges import is_gauged

Figure = tuple[str, str]
"""A title and a value."""
_BY_THE_CLOCK = (BY_TIME, BY_SURVIVAL)


def _goal_figure(game: Game, goal: Goal, progress: Amount) -> Figure:
    title, traits, play = goal_title(goal, game.play.level), goal.traits, game.play
    if traits.follows_outlines or is_gauged(goal):
        return "", ""
    if not traits.is_counted:
        return title, str(goal.left_to_do(game.board).bit_count())
    reached = goal.reached(progress, game.board)
    # While a chain is shown, the totals that it is still to reach are kept back.
    if "score" in traits.reads:
        reached -= play.tally.score - game.score
    elif traits.counts_clears:
        reached -= (play.tally.rows - game.rows) * (goal.lasts and not goal.color)
    elif not GOAL[goal.kind].figure:
        reached = game.speed_level
    return title, f"{numbers.number(reached, 10)} / {numbers.number(goal.target, 7)}"


def _speed_changes(whole: Level) -> bool:
    rules = [part.rules for part in whole.parts]
    rises = any(one.speeds_up for one in rules)
    return rises or len({one.start_level for one in rules}) > 1


def figures(game: Game) -> list[Figure]:
    """A goal's figure takes the place of the plain one with its title."""
    play, level = game.play, game.play.level
    is_to_solve = ranking(play.whole) == BY_PIECES
    shown = {} if is_to_solve else {"Score": numbers.number(game.score, 10)}
    shown[f"{clear_noun(level)}s"] = numbers.number(game.rows, 10)
    if level.rules.never_clears:
        shown.clear()
    elif level.rules.clear_traits.never and not game.rows:  # Reactions may never clear a cell.
        del shown[f"{clear_noun(level)}s"]
    pairs = zip(level.goals, play.tally.progress, strict=True)
    shown.update(_goal_figure(game, *pair) for pair in pairs if pair[0].traits.can_be_met)
    shown.pop("", None)
    if game.speed_level and _speed_changes(play.whole):
        shown.setdefault("Level", str(game.speed_level))
    return [*shown.items(), *limit_figures(play, game.clock, game.deadline)]


def limit_figures(play: Progress, clock: int, deadline: int) -> list[Figure]:
    shown = []
    if last := min(filter(None, (play.last_piece, play.whole.piece_limit)), default=0):
        shown.append(("Pieces left", numbers.number(last - play.tally.pieces)))
    if deadline:
        shown.append(("Time left", numbers.clock(max(0, deadline - clock))))
    if (play.level.rules.start_level and not deadline) or ranking(play.whole) in _BY_THE_CLOCK:
        shown.append(("Time", numbers.clock(clock)))
    return shown


def draw_figures(p: Painter, column: Stack, shown: list[Figure]) -> None:
    """Smaller, where there are too many for the column."""
    height = min(theme.TALL, column.rest.h / max(1, len(shown)) - theme.S)
    scale = height / theme.TALL
    for label, value in reversed(shown):
        top, rest = column.bottom(height).cut_top(theme.CAPTION * scale)
        caption(p, top, label, RIGHT)
        p.figure(value, rest, theme.TEXT, theme.FIGURE * scale, RIGHT)
