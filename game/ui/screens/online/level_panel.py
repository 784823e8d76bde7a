"""All that a guest needs to know of a level before saying Ready."""

from typing import NamedTuple

from game.engine.rules.level import Level
from game.formats.model.level import LevelDoc
from game.render import theme
from game.text.online import contest_text
from game.text.rules import falling_text
from game.text.special_key import KeyEntry, all_entries
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.views.about_view import draw_about
from game.ui.views.key_view import build_key, key_height

_LEAST_ABOUT = 270


class _Told(NamedTuple):
    contest: str
    rules: str
    key: list[KeyEntry]


def _told_of(level: Level) -> _Told:
    rules = falling_text(level.parts[0].rules) if level.mode_traits.has_grid else ""
    return _Told(contest_text(level), rules, all_entries(level))


def build_level_panel(ui: Ui, box: Box, doc: LevelDoc, level: Level) -> None:
    p, column = ui.p, Stack(box, theme.S)
    told = p.derived(doc, "told in a room", lambda: _told_of(level))
    p.panel(band := column.top(theme.BAR), theme.RAISED)
    sign, words = band.inset(theme.ROOMY, 0).cut_left(theme.ICON_L, theme.S)
    p.icon("target" if level.has_attacks else "flag", sign.cx, sign.cy, theme.GOLD)
    p.text(told.contest, words, theme.GOLD, theme.LABEL)
    key = None
    if told.key:
        wanted = p.derived(doc, ("key", box.w), lambda: key_height(p, told.key, box.w))
        key = column.bottom(min(wanted - theme.XS, column.rest.h - _LEAST_ABOUT - theme.S))
    p.panel(column.rest)
    draw_about(p, doc, column.rest.inset(theme.ROOMY), told.rules)
    if key:
        build_key(ui, told.key, key)
