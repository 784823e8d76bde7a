"""What is written over an online round: why it waits, how long it has, and a newcomer's keys."""

from collections.abc import Callable, Collection

from game.engine.inputs import Action
from game.engine.places import last_clock
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.language import tr
from game.render import theme
from game.session.online_round import OnlineRound
from game.text import numbers
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.key_prompts import DROP, MOVE, TURN, draw_key_prompts, prompts_height

_NARROWEST, _WIDEST, _KEYS_WIDTH = 250, 360, 190
_URGENT = 10 * TICKS_PER_SECOND


def ticks_left(round: OnlineRound, player: int) -> int | None:
    """Once the round has a last moment: for that player or, after their end, for the others."""
    games = round.match.games
    if not round.play.is_on:
        return None
    if not games[player].end:
        return _ticks_left_for(round, player, shows_its_limit=True)
    others = (_ticks_left_for(round, n, False) for n in range(len(games)) if not games[n].end)
    return max((ticks for ticks in others if ticks is not None), default=None)


def _ticks_left_for(round: OnlineRound, player: int, shows_its_limit: bool) -> int | None:
    """A game that `shows_its_limit` counts the level's own time down by itself."""
    match, last_tick = round.match, round.play.last_tick
    clock, limits = match.games[player].clock, []
    deadline = (match.level.time_limit or 0) * TICKS_PER_SECOND
    if last_tick is not None:
        limits.append(last_tick - match.clocks[player].ticks)
    last = None if match.level.has_attacks else last_clock(match.level, match.standings)
    if last and not 0 < deadline <= last:
        limits.append(last - clock)
    if deadline and not shows_its_limit:
        limits.append(deadline - clock)
    return max(0, min(limits)) if limits else None


def _draw_tag(p: Painter, line: Box, text: str, icon: str, color: str) -> None:
    p.panel(line)
    p.text(text, line.inset(theme.XS, 0), color, theme.LABEL, CENTRE, True, icon=icon)


def draw_round_tag(p: Painter, strip: Box, ticks: int | None, is_watching: bool) -> Box:
    """The time left, or else that one only watches. Gives the rest of the strip."""
    place, rest = strip.cut_left(min(strip.w, theme.BUTTON_M), theme.S)
    if ticks is not None:
        text = tr("{time} left", time=numbers.clock(ticks + TICKS_PER_SECOND - 1, False))
        icon = "eye" if is_watching else "clock"
        _draw_tag(p, place, text, icon, theme.WARNING if ticks < _URGENT else theme.TEXT)
    elif is_watching:
        _draw_tag(p, place, tr("Watching"), "eye", theme.MUTED)
    else:
        return strip
    return rest


def draw_notice_card(p: Painter, well: Box, title: str, text: str, color: str) -> None:
    """In the middle of a well that stands still."""
    width = max(_NARROWEST, min(_WIDEST, well.w - theme.M))
    words = p.height_of(text, width - theme.XL, theme.SMALL, 5) if text else 0
    card = well.centred(width, theme.BAR + words + 2 * theme.ROOMY + theme.S * bool(text))
    p.rect(card, theme.GROUND, theme.LARGE_RADIUS)
    p.rect(card, color, theme.LARGE_RADIUS, theme.OUTLINE)
    heading, body = card.inset(theme.XL / 2, theme.ROOMY).cut_top(theme.BAR)
    p.text(title, heading, color, theme.LARGE, CENTRE, True)
    p.paragraph(text, body, theme.TEXT, theme.SMALL, CENTRE)


def draw_first_keys(
    p: Painter, well: Box, known: Collection[str], key_for: Callable[[Action], str]
) -> None:
    """During the countdown, since a guest may never have played before."""
    if prompts := [one for one in (MOVE, TURN, DROP) if one.id not in known]:
        height = prompts_height(len(prompts), theme.CONTROL)
        box = well.cut_bottom(max(height, well.h * 0.4))[0].centred(_KEYS_WIDTH, height)
        draw_key_prompts(p, box, prompts, key_for, ())
