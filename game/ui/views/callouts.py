"""Words over a game. They keep to the room that they are given, and shrink to fit it."""

from math import ceil
from typing import NamedTuple

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.language import joined, shown, tr
from game.render import theme
from game.storage.effects import Strengths
from game.text.callouts import Announcement, Feat
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter

_TICKS, _POP_TICKS, _FADE_TICKS = 75, 7, 16
_USUAL_WIDTH = 300
"""Of a well in which words have their usual sizes."""
_SMALLEST = 9
_LINE = 1.2
_BY_GRADE = (theme.LARGE, theme.TITLE, theme.GRAND, theme.GIANT)
_CHAIN_COLORS = (5, 6, 7, 8, 9, 10, 0, 1, 2)


class Callout(NamedTuple):
    headline: str
    size: int
    color: str = theme.ACCENT
    extras: str = ""
    detail: str = ""
    is_needed: bool = False
    """It tells what the player must know, so it is not turned down."""
    about: int = 0
    """The cells that it speaks of, if it should be near them."""

    @classmethod
    def of(cls, feat: Feat) -> "Callout":
        return cls(feat.headline, _BY_GRADE[feat.grade], color_of(feat), feat.extras, feat.worth)

    @classmethod
    def of_remark(cls, remark: Announcement, feat: Feat | None = None) -> "Callout":
        """With the feat of the clear that it led to. The rarer of the two gets the headline."""
        if not feat:
            if remark.words:
                return cls(remark.headline, theme.TITLE, theme.WARNING, detail=remark.worth)
            return cls(remark.worth, theme.LARGE, theme.TEXT)
        usual = cls.of(feat._replace(points=feat.points + remark.points))
        if not remark.words:
            return usual
        if feat.grade > 1 or feat.phase > 1:
            return usual._replace(extras=joined("\n", filter(None, (remark.headline, feat.extras))))
        name = feat.name if feat.lines > 1 or feat.spin else ""
        extras = joined(" · ", filter(None, (name, feat.extras)))
        return cls(remark.headline, theme.BANNER, theme.WARNING, extras, usual.detail)


def color_of(feat: Feat) -> str:
    if feat.is_all_clear:
        return theme.GOLD
    if feat.phase > 1:
        return theme.SWATCHES[_CHAIN_COLORS[min(feat.phase - 2, len(_CHAIN_COLORS) - 1)]]
    if feat.spin:
        return theme.SPIN
    return (theme.TEXT, theme.ACCENT, theme.QUAD)[min(2, feat.grade)]


def draw_countdown(p: Painter, ticks: int, box: Box, beat: int = TICKS_PER_SECOND // 2) -> None:
    count = str(ceil(ticks / beat))
    size = min(theme.HUGE, round(box.w / 2))
    # A game that is resumed may have its stack there.
    p.rect(box.centred(1.4 * size, 1.4 * size), theme.faded(theme.GROUND, 0.8), theme.ROUND)
    p.text(count, box.centred(200, 120), theme.ACCENT, size, CENTRE, True)


def draw_wait(p: Painter, well: Box) -> None:
    """High in the well, between the piece that has just entered and the stack."""
    text = tr("Waiting for your move")
    width = p.width_of(text, theme.SMALL, True) + theme.L
    label = Box(well.cx - width / 2, well.y + well.h / 4, width, theme.COMPACT)
    p.rect(label, theme.faded(theme.GROUND, 0.8), theme.ROUND)
    p.rect(label, theme.ACCENT, theme.ROUND, theme.OUTLINE)
    p.text(text, label, theme.ACCENT, theme.SMALL, CENTRE, True)


class _Line(NamedTuple):
    text: str
    size: float
    color: str


def _fitted(p: Painter, callout: Callout, room: Box, scale: float) -> list[_Line]:
    """The lesser lines go before the others become too small to read."""
    wanted = (
        (callout.headline, callout.size, callout.color),
        (callout.extras, theme.SUBTITLE, theme.WARNING),
        (callout.detail, theme.BODY, theme.TEXT),
    )
    lines: list[_Line] = []
    for texts, usual, color in wanted:
        for text in shown(texts).splitlines():
            size = max(_SMALLEST, usual * scale)
            size *= min(1, room.w / p.width_of(text, round(size), True))
            if size >= _SMALLEST or not lines or callout.is_needed:
                lines.append(_Line(text, size, color))
    while lines:
        share = min(1, room.h / (_LINE * sum(line.size for line in lines)))
        if share == 1 or share * min(line.size for line in lines) >= _SMALLEST:
            return [line._replace(size=max(1, int(line.size * share))) for line in lines]
        lines.pop()
    return []


class Announcer:
    """One callout at a time. News of a level waits for that of the clear that brought it."""

    def __init__(self) -> None:
        self._shown: Callout | None = None
        self._next: Callout | None = None
        self._age = 0

    def say(self, callout: Callout) -> None:
        self._shown, self._age = callout, 0

    @property
    def about(self) -> int:
        return self._shown.about if self._shown else 0

    def say_next(self, callout: Callout) -> None:
        self._next = callout

    def tick(self) -> None:
        self._age += 1
        if self._age >= _TICKS:
            self._shown = None
        shown = self._shown
        if self._next and not (shown and (shown.is_needed or self._age < _TICKS // 2)):
            self.say(self._next)
            self._next = None

    def draw(
        self, p: Painter, room: Box, middle: float, strengths: Strengths, width: float = 0
    ) -> None:
        """As near to the height `middle` as the room allows. Its size suits a well of that
        `width`, or else the room."""
        callout = self._shown
        strength = 1 if callout and callout.is_needed else strengths.callouts
        if not (callout and strength):
            return
        if callout.is_needed:  # Even over the top of a stack that fills the view.
            room = room._replace(h=max(room.h, min(theme.ITEM, room.w / 4)))
        scale = min(1.15, (width or room.w) / _USUAL_WIDTH) * (0.6 + 0.4 * strength)
        inside = room.inset(room.w * 0.04, 0)
        lines = p.kept((callout, inside, scale), lambda: _fitted(p, callout, inside, scale))
        height = _LINE * sum(line.size for line in lines)
        y = max(room.y, min(middle - height / 2, room.bottom - height))
        opacity = min(1, (_TICKS - self._age) / _FADE_TICKS) * (0.5 + 0.5 * strength)
        # It grows into its place, so that it never takes more than its room.
        zoom = 1 if strengths.calm else 1 - 0.4 * max(0, 1 - self._age / _POP_TICKS) ** 2
        for text, size, color in lines:
            box = Box(inside.x, y, inside.w, size * _LINE)
            p.shout(text, box, theme.faded(color, opacity), size, zoom)
            y = box.bottom
