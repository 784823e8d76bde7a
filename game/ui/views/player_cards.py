"""The cards on which the other players of a match are shown small, and how they are arranged."""

from functools import partial
from itertools import chain
from math import ceil
from typing import NamedTuple

from game.engine.places import LEFT as GAVE_UP
from game.engine.playback import LoggedMatch
from game.language import shown, tr, trc
from game.render import theme
from game.replays.settled_places import settled_place
from game.text import numbers
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.views.gauges import Gauge

CARD_GAP = theme.S
_NARROWEST = 112
_HEAD, _FOOT, _MARGIN = theme.TITLE_LINE, theme.TEXT_LINE, theme.SNUG
_OUT = theme.faded(theme.GROUND, 0.62)


class PlayerStatus(NamedTuple):
    """What is written over a player's game."""

    place: int = 0
    state: str = ""
    has_ended: bool = False


class PlayerCard(NamedTuple):
    name: str
    progress: Gauge | None = None
    """In a race."""
    wins: int = 0
    is_target: bool = False
    """Of the player whose well is large."""
    is_aiming: bool = False
    """At that player."""
    is_own: bool = False


def status_of(match: LoggedMatch, player: int, state: str = "") -> PlayerStatus:
    """`state` takes the place of the one that follows from the match."""
    if not (end := match.games[player].end):
        waiting = tr("Waiting") if match.clocks[player].is_waiting else ""
        return PlayerStatus(state=state or waiting)
    place = settled_place(match, player)
    if end == GAVE_UP:
        return PlayerStatus(place, state or tr("Gave up"), True)
    is_out = not end.won and end.reason not in ("time", "stopped", "beaten")
    return PlayerStatus(
        place,
        state or ("" if place else trc("of a match", "Out") if is_out else tr("Finished")),
        True,
    )


def _height_for(width: float, aspect: float) -> float:
    return _HEAD + _FOOT + (width - 2 * _MARGIN) * aspect


def least_width(count: int, height: float, aspect: float) -> float:
    """For so many cards to be readable. `aspect` is a picture's height over its width."""
    rows = max(2, int((height + CARD_GAP) // (_height_for(_NARROWEST, aspect) + CARD_GAP)))
    return ceil(count / rows) * (_NARROWEST + CARD_GAP) - CARD_GAP


def card_boxes(room: Box, count: int, aspect: float, widest: float) -> list[Box]:
    """As large as they can be, up to pictures that are `widest`. They begin at the room's left,
    and are in the middle of its height."""

    def picture_with(columns: int) -> float:
        slot = room.grid(columns, ceil(count / columns), CARD_GAP)[0]
        if slot.w < _NARROWEST - 1 and columns > 1:
            return 0
        return min(slot.w - 2 * _MARGIN, (slot.h - _HEAD - _FOOT) / aspect, widest)

    columns = max(range(1, count + 1), key=picture_with)
    rows, picture = ceil(count / columns), picture_with(columns)
    width = max(_NARROWEST, picture + 2 * _MARGIN)
    height = _height_for(picture + 2 * _MARGIN, aspect)
    whole = room.centred(room.w, rows * (height + CARD_GAP) - CARD_GAP)
    whole = whole._replace(w=columns * (width + CARD_GAP) - CARD_GAP)
    return whole.grid(columns, rows, CARD_GAP)[:count]


def picture_on(card: Box) -> Box:
    return Box(card.x + _MARGIN, card.y + _HEAD, card.w - 2 * _MARGIN, card.h - _HEAD - _FOOT)


def fitted_name(p: Painter, name: str, width: float, size: float) -> str:
    """Names that are alike differ in a number at the end, so a long one is cut before that."""
    head, _, number = shown(name).rpartition(" ")
    if not (head and number.isdigit()):
        return name
    words = head.split(" ")
    by_word = (f"{' '.join(words[:n])} {number}" for n in range(len(words), 0, -1))  # not shown
    by_letter = (f"{words[0][:n]}… {number}" for n in range(len(words[0]) - 1, 0, -1))  # not shown
    fitting = (one for one in chain(by_word, by_letter) if p.width_of(one, size, True) <= width)
    return next(fitting, name)


def draw_card(p: Painter, box: Box, card: PlayerCard) -> None:
    """All but its picture. It must be within `side_by_side`."""
    p.keep_clear(box)
    p.as_before(("player", box, card), partial(_draw_card, p, box, card))


def _draw_card(p: Painter, box: Box, card: PlayerCard) -> None:
    lit = theme.ACCENT * card.is_target or theme.TEXT * card.is_own
    p.panel(box, lit or theme.RAISED)
    ink = theme.GROUND if lit else theme.TEXT
    inside = box.inset(_MARGIN, 0)
    p.text(
        fitted_name(p, card.name, inside.w, theme.LABEL),
        inside.cut_top(_HEAD)[0],
        ink,
        theme.LABEL,
        CENTRE,
        True,
    )
    foot = Stack(inside.cut_bottom(_FOOT)[0], theme.XXS)
    if card.is_aiming:
        draw_aiming_mark(p, foot.left(theme.COMPACT))
    if card.is_target:
        sign = foot.right(theme.ICON)
        p.icon("target", sign.cx, sign.cy, ink, theme.ICON)
    if gauge := card.progress:
        _draw_progress(p, foot.rest, gauge)
    elif card.wins:
        width = theme.ICON_S + theme.XXS + p.width_of(str(card.wins), theme.FINE, True)
        sign, count = foot.rest._replace(x=box.cx - width / 2, w=width).cut_left(theme.ICON_S)
        gold = ink if lit else theme.GOLD
        p.icon("cup", sign.cx, sign.cy, gold, theme.ICON_S)
        p.text(str(card.wins), count, gold, theme.FINE, RIGHT, True)


def draw_aiming_mark(p: Painter, box: Box) -> None:
    """It points at the large well."""
    p.rect(box.centred(box.w, theme.NOTE_LINE), theme.HURT, theme.ROUND)
    p.icon("back", box.cx, box.cy, theme.TEXT, theme.ICON_S)


def _draw_progress(p: Painter, foot: Box, gauge: Gauge) -> None:
    bar = foot.centred(foot.w, theme.NOTE_LINE)
    p.rect(bar, theme.GROUND, theme.SMALL_RADIUS)
    if gauge.parts:
        done = theme.mixed(theme.ACCENT, theme.GROUND, 0.55)
        p.rect(bar._replace(w=bar.w * gauge.share), done, theme.SMALL_RADIUS)
    p.figure(gauge.value, bar, theme.TEXT, theme.SMALL, CENTRE)


def draw_status(p: Painter, picture: Box, status: PlayerStatus, dims: bool = True) -> None:
    """In the middle of a game's picture. With `dims`, one that has ended steps back."""
    if status.has_ended and dims and status.place != 1:
        p.rect(picture, _OUT)
    is_large = picture.w > theme.SIDEBAR_S
    size, line = (theme.SUBTITLE, theme.BAR) if is_large else (theme.FINE, theme.TEXT_LINE)
    side = min(2 * theme.TALL if is_large else theme.ITEM, picture.h - line * bool(status.state))
    height = side * bool(status.place) + line * bool(status.state)
    column = Stack(picture.centred(picture.w, height), theme.XXS)
    if status.place:
        draw_place(p, column.top(side).centred(side, side), status.place)
    if status.state:
        width = p.width_of(status.state, size, True)
        label = column.top(line).centred(min(width + line * 0.75, picture.w + theme.S), line)
        p.rect(label, theme.HOVER if status.has_ended else theme.WARNING, theme.ROUND)
        ink = theme.TEXT if status.has_ended else theme.GROUND
        p.text(status.state, label.centred(min(width, label.w), line), ink, size, CENTRE, True)


def draw_place(p: Painter, disc: Box, place: int) -> None:
    ground, ink = (theme.GOLD, theme.GROUND) if place == 1 else (theme.HOVER, theme.TEXT)
    p.rect(disc, ground, theme.ROUND)
    text, size = numbers.rank(place), round(disc.h * 0.4)
    share = min(1, 0.85 * disc.w / max(1, p.width_of(text, size, True, exact=True)))
    p.text(text, disc, ink, int(size * share), CENTRE, True, exact=True)
