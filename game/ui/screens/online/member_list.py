"""Who is in a room: a line for each player, and the watchers under them."""

from collections.abc import Callable
from functools import partial
from math import ceil

from game.language import decimal, tr, trc
from game.net.messages import Member, RoomState
from game.net.peer import HOST
from game.render import theme
from game.search.bot.registry import VERSUS_BOTS
from game.text import numbers
from game.text.online import name_of
from game.text.players import YOU
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption
from game.ui.views.bot_face import draw_bot_face

_STATE_WIDTH, _DELAY_WIDTH = 92, 66
_WATCHERS_ACROSS = 3
_SLOW, _VERY_SLOW = 250, 1000
"""Milliseconds."""

Remove = Callable[[Member], object]


def bot_strength(skill: str) -> float:
    ladder = [*VERSUS_BOTS]
    return ladder.index(skill) / (len(ladder) - 1) if skill in ladder else 0


def draw_wins(p: Painter, box: Box, wins: int) -> None:
    if wins:
        sign, count = box.cut_left(theme.ICON, theme.XS)
        p.icon("cup", sign.cx, sign.cy, theme.GOLD, theme.ICON)
        p.figure(numbers.number(wins, 3), count, theme.GOLD, theme.LABEL)


def _draw_portrait(p: Painter, box: Box, member: Member) -> None:
    side = min(box.h - theme.S, theme.COMPACT)
    square = box.centred(side, side)
    if member.bot:
        draw_bot_face(p, square, bot_strength(member.bot))
        return
    color = theme.SWATCHES[(6 + 5 * member.id) % len(theme.SWATCHES)]
    p.rect(square, theme.mixed(color, theme.GROUND, 0.6 * member.is_away), theme.SMALL_RADIUS)
    p.icon("person", square.cx, square.cy, theme.GROUND, side * 0.7)


def _draw_name(p: Painter, box: Box, member: Member, is_own: bool, size: float) -> None:
    """The tags keep their room, so that no name can hide them or pass for one."""
    tags = [YOU] * is_own + [trc("who has opened a room", "Host")] * (member.id == HOST)
    widths = [p.width_of(tag, theme.TINY, True) + theme.ROOMY for tag in tags]
    room = box.w - sum(widths) - theme.XS * len(tags)
    row = Stack(box, theme.XS)
    name = row.left(min(room, p.width_of(name_of(member), size, True) + theme.XS))
    p.text(name_of(member), name, theme.FAINT if member.is_away else theme.TEXT, size, bold=True)
    for tag, width in zip(tags, widths, strict=True):
        pill = row.left(width).centred(width, theme.NOTE_LINE)
        p.rect(pill, theme.HOVER, theme.ROUND)
        p.text(tag, pill, theme.TEXT, theme.TINY, CENTRE, True)


def draw_pill(p: Painter, pill: Box, text: str, color: str = theme.ACCENT) -> None:
    """Larger text stops short of its round ends."""
    p.rect(pill, color, theme.ROUND)
    p.text(text, pill.inset(theme.S, 0), theme.GROUND, theme.FINE, CENTRE, True)


def _draw_state(p: Painter, box: Box, member: Member, is_playing: bool) -> None:
    pill = box.centred(box.w, theme.TEXT_LINE)
    if member.is_away or (member.is_ready and not is_playing):
        text, color = (
            (tr("Away"), theme.WARNING)
            if member.is_away
            else (trc("a player's state", "Ready"), theme.ACCENT)
        )
        draw_pill(p, pill, text, color)
    else:
        p.text(
            trc("a player's state", "Playing") if is_playing else tr("Not ready"),
            pill,
            theme.MUTED,
            theme.FINE,
            CENTRE,
        )


def _build_delay(ui: Ui, box: Box, member: Member) -> None:
    delay = member.delay
    ink = theme.ERROR if delay >= _VERY_SLOW else theme.WARNING if delay >= _SLOW else theme.MUTED
    seconds = decimal(min(delay / 1000, 99), ".1f")
    text = tr("{time} ms", time=delay) if delay < _VERY_SLOW else tr("{time} s", time=seconds)
    ui.p.text(text, box, ink, theme.FINE, RIGHT)
    tip = tr("The delay to the host and back. It does not slow your own keys.")
    ui.add(Control(f"delay:{member.id}", box, tip=tip, focusable=False))


def _build_remove(ui: Ui, box: Box, member: Member, remove: Remove) -> None:
    if member.id != HOST:
        side = min(box.w, box.h - theme.XS)
        do, tip = partial(remove, member), tr("Remove {name}", name=name_of(member))
        button(
            ui,
            box.centred(side, side),
            f"remove:{member.id}",
            trc("a member from a room", "Remove"),
            do,
            "close",
            tip=tip,
        )


class MemberList:
    def __init__(
        self, state: RoomState, me: Member, playing: set[int], remove: Remove | None
    ) -> None:
        """`playing` has those who are in the present round. Only the host can `remove`."""
        self._state, self._me, self._playing, self._remove = state, me, playing, remove

    def _build_player(self, ui: Ui, box: Box, member: Member) -> None:
        p, row = ui.p, Stack(box.inset(theme.S, 0), theme.S)
        p.panel(box, theme.RAISED)
        _draw_portrait(p, row.left(theme.COMPACT), member)
        if self._remove:
            _build_remove(ui, row.right(theme.TITLE_LINE), member, self._remove)
        _draw_state(p, row.right(_STATE_WIDTH), member, member.id in self._playing)
        has_delay = not (member.bot or member.id == HOST or member.is_away)
        if member.wins or (has_delay and any(one.wins for one in self._state.members)):
            draw_wins(p, row.right(theme.TALL), member.wins)
        if has_delay:
            _build_delay(ui, row.right(_DELAY_WIDTH), member)
        _draw_name(p, row.rest, member, member.id == self._me.id, theme.BODY)

    def _build_watcher(self, ui: Ui, box: Box, member: Member) -> None:
        ui.p.panel(box, theme.RAISED)
        row = Stack(box.cut_left(theme.S)[1].cut_right(theme.XXS)[1], theme.XXS)
        if self._remove and member.id != HOST:
            _build_remove(ui, row.right(theme.TEXT_LINE), member, self._remove)
        _draw_name(ui.p, row.rest, member, member.id == self._me.id, theme.SMALL)

    def _build_watchers(self, ui: Ui, column: Stack) -> None:
        if not (watchers := [one for one in self._state.members if one.watches]):
            return
        across = max(2, min(len(watchers), _WATCHERS_ACROSS))
        rows = ceil(len(watchers) / across)
        grid = column.bottom(rows * (theme.TITLE_LINE + theme.XS) - theme.XS)
        caption(ui.p, column.bottom(theme.CAPTION), tr("Watching"))
        for member, box in zip(watchers, grid.grid(across, rows, theme.XS), strict=False):
            self._build_watcher(ui, box, member)

    def build(self, ui: Ui, box: Box) -> None:
        p, state, players = ui.p, self._state, self._state.players
        p.panel(box)
        column = Stack(box.inset(theme.ROOMY), theme.XS)
        heading = column.top(theme.CAPTION)
        caption(
            p, heading, tr("Players: {taken} of {seats}", taken=len(players), seats=state.seats)
        )
        if not state.is_open:
            p.text(tr("The door is closed"), heading, theme.WARNING, theme.FINE, RIGHT, icon="lock")
        self._build_watchers(ui, column)
        pitch = (column.rest.h + theme.XS) // max(len(players), state.fewest)
        roomy = max(theme.BAR, (column.rest.h + theme.XS) // state.seats - theme.XS)
        height = min(theme.ITEM, roomy, pitch - theme.XS)
        for member in players:
            self._build_player(ui, column.top(height), member)
        for number in range(len(players), state.seats):
            if column.rest.h >= height:
                p.rect(seat := column.top(height), theme.RAISED, theme.RADIUS, 1)
                text = tr("Waiting for a player") if number < state.fewest else ""
                p.text(text, seat, theme.FAINT, theme.LABEL, CENTRE)
