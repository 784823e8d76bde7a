"""A well with its hold, previews and figures beside it."""

from collections.abc import Sequence

from game.engine.game import Game
from game.engine.progress import Progress
from game.engine.timing import TICKS_PER_SECOND
from game.render import theme, words
from game.render.explanations import GOAL
from game.render.outlines import piece_picture
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_centred, draw_gallery
from game.ui.views.well_view import WellView

_COLUMN_PREVIEWS = 6
_QUEUE_PREVIEWS = 30
_HOLD_HEIGHT = 132


def figures(game: Game) -> list[tuple[str, str]]:
    play, level = game.play, game.play.level
    goal, title = level.goal, GOAL[level.goal.kind].figure

    def towards(value: int, is_goal: bool) -> str:
        text = words.number(value, 10)
        return f"{text} / {words.number(goal.target, 7)}" if is_goal else text

    shown = [
        ("Score", towards(game.score, goal.traits.total == "score")),
        (f"{words.clear_noun(level)}s", towards(game.rows, goal.traits.total == "rows")),
    ]
    if title and goal.traits.to_clear:
        shown.append((title, str(goal.traits.to_clear(game.board).bit_count())))
    elif title:
        shown.append((title, towards(goal.reached(play.tally, game.board), True)))
    if game.speed_level:
        shown.append(("Level", str(game.speed_level)))
    return shown + limit_figures(play, game.clock)


def limit_figures(play: Progress, clock: int) -> list[tuple[str, str]]:
    level, shown = play.level, []
    if level.piece_limit:
        shown.append(("Pieces left", words.number(level.piece_limit - play.tally.pieces)))
    if level.time_limit:
        left = max(0, level.time_limit * TICKS_PER_SECOND - clock)
        shown.append(("Time left", words.clock(left)))
    elif level.rules.start_level:
        shown.append(("Time", words.clock(clock)))
    return shown


def draw_figures(p: Painter, column: Stack, shown: list[tuple[str, str]]) -> None:
    for label, value in reversed(shown):
        top, rest = column.bottom(theme.TALL).cut_top(theme.CAPTION)
        caption(p, top, label, RIGHT)
        p.figure(value, rest, theme.TEXT, theme.FIGURE, RIGHT)


def titled_panel(p: Painter, box: Box, title: str) -> Box:
    p.rect(box, theme.PANEL, theme.RADIUS)
    top, rest = box.inset(theme.S).cut_top(theme.CAPTION, theme.XS)
    caption(p, top, title, CENTRE)
    return rest


def draw_match(p: Painter, views: Sequence[WellView], box: Box, names: Sequence[str]) -> Box:
    """Gives the room that is left for words about the level."""
    if len(views) == 1:
        return _draw_player(p, views[0], box, 148)
    for view, name, half in zip(views, names, box.columns(2, theme.L), strict=True):
        title, rest = half.cut_top(theme.TITLE_LINE, theme.XS)
        p.text(name, title, size=theme.SUBTITLE, align=CENTRE, bold=True)
        _draw_player(p, view, rest, 112)
        _draw_meter(p, view)
    return Box(0, 0, 0, 0)


def _draw_meter(p: Painter, view: WellView) -> None:
    """Waiting garbage, as the rows that it will fill."""
    game, grid = view.game, view.game.board.grid
    well = view.box
    track = Box(well.x - 13, well.y, 7, well.h)
    p.rect(track, theme.PANEL, theme.WALL)
    if waiting := game.waiting_garbage:
        rows = waiting / grid.width if game.play.rules.matches_colors else waiting
        bar = track.cut_bottom(max(6, min(well.h, rows * view.frame.cell)))[0]
        p.rect(bar, theme.ERROR, theme.WALL)
        p.figure(str(waiting), Box(well.x + 6, bar.y - 4, 80, 22), theme.ERROR, theme.BODY)


def _draw_player(p: Painter, view: WellView, box: Box, side: float) -> Box:
    """Gives the room on its left or, beside a wide well, that under the hold."""
    game = view.game
    gap = theme.L if side > 130 else 19
    used = view.fit(p, box.inset(side + gap, 0))
    height = min(box.h, max(view.frame.cell * game.board.grid.height, 560))
    bottom = min(box.bottom, max(used.bottom + 3, box.cy + height / 2))
    left = Box(used.x - gap - side, bottom - height, side, height)
    view.draw(p)
    between = draw_sides(p, game.play, figures(game), left, left._replace(x=used.right + gap))
    if refusal := view.hold_refusal:
        _draw_refusal(p, left._replace(h=_HOLD_HEIGHT), min(1, 3 * refusal))
    room = min(left.x - box.x - gap, 250)
    return Box(left.x - gap - room, left.y, room, left.h) if room >= side else between


def _draw_refusal(p: Painter, hold: Box, opacity: float) -> None:
    color = theme.faded(theme.ERROR, opacity)
    p.rect(hold, color, theme.RADIUS, theme.WALL)
    label = hold.cut_bottom(theme.TITLE_LINE)[0]
    p.rect(label, color, theme.RADIUS)
    p.text("No room", label, theme.faded(theme.GROUND, opacity), theme.SMALL, CENTRE, True)


def draw_sides(
    p: Painter, play: Progress, shown: list[tuple[str, str]], left: Box, right: Box
) -> Box:
    """The hold and figures on the left, and the pieces to come. Gives the room left unused."""
    level = play.level
    largest, tallest = p.derived(level, "extent", lambda: level.shape_extent)
    gravity = level.rules.gravity if level.mode_traits.has_grid else "piece"
    cell = min(24, (left.w - 28) / largest)
    column = Stack(left, theme.S)
    if level.rules.hold:
        slot = titled_panel(p, column.top(_HOLD_HEIGHT), "Hold")
        if play.hand.held:
            opacity = 0.35 if play.hand.hold_used else 1
            draw_centred(
                p, piece_picture(play.hand.held, 0), slot.inset(theme.XS), cell, gravity, opacity
            )
    draw_figures(p, column, shown)
    _draw_previews(p, play, right, cell, tallest, gravity)
    return column.rest


def _draw_previews(
    p: Painter, play: Progress, right: Box, cell: float, tallest: int, gravity: str
) -> None:
    level = play.level
    waiting = level.rules.previews if level.queue is None else len(level.queue) - play.hand.dealt
    pieces = [
        piece_picture(piece, 0) for piece in play.hand.upcoming(min(waiting, _QUEUE_PREVIEWS))
    ]
    if not pieces:
        return
    pitch = min(tallest * cell + 26, 120)
    first = pieces[: _COLUMN_PREVIEWS - 2 if len(pieces) > _COLUMN_PREVIEWS else None]
    rest = pieces[len(first) :]
    panel = right if rest else right._replace(h=min(right.h, 44 + pitch * len(first)))
    inside = titled_panel(p, panel, "Next" if level.queue is None else f"Next {waiting:,}")
    if rest:
        inside, more = inside.cut_top(min(inside.h / 2, pitch * len(first)), theme.S)
        if waiting > len(pieces):
            note, more = more.cut_bottom(theme.CAPTION)
            p.text("Pause to see all", note, theme.MUTED, theme.TINY, CENTRE)
        draw_gallery(p, rest, more._replace(h=min(more.h, 46 * len(rest))), theme.CELL_S, gravity)
    for picture, slot in zip(first, inside.rows(len(first)), strict=True):
        draw_centred(p, picture, slot, min(cell, (slot.h - 8) / tallest), gravity)
