"""All that a guest needs to know of a level before saying Ready."""

from typing import NamedTuple

from game.engine.rules.level import Level
from game.formats.model.level import LevelDoc
from game.language import tr
from game.render import theme
from game.text.online import aim_text, contest_text
from game.text.rules import falling_text
from game.text.special_key import KeyEntry, all_entries
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.about_view import draw_about
from game.ui.views.key_view import build_key, key_height

_LOW_ABOUT, _WORDS_WIDTH = 270, 330
"""The height of a level's picture with its first lines, and the width of the words beside it."""


class _Told(NamedTuple):
    contest: str
    aim: str
    rules: str
    key: list[KeyEntry]


def _told_of(p: Painter, doc: LevelDoc, level: Level, box: Box) -> _Told:
    """A long key leaves no room for the level's own words, and so takes them in at its end."""
    rules = falling_text(level.parts[0].rules) if level.mode_traits.has_grid else ""
    key, words = (
        all_entries(level),
        {tr("About this level"): doc.description, tr("Its rules"): rules},
    )
    for_words = sum(p.height_of(text, _WORDS_WIDTH) for text in words.values() if text)
    if key and _LOW_ABOUT + for_words + key_height(p, key, box.w) > box.h:
        key += (KeyEntry(title, text) for title, text in words.items() if text)
        rules = ""
    return _Told(contest_text(level), aim_text(level), rules, key)


def build_level_panel(ui: Ui, box: Box, doc: LevelDoc, level: Level) -> None:
    p, column = ui.p, Stack(box, theme.S)
    p.panel(band := column.top(theme.BAR), theme.RAISED)
    p.keep_clear(band)
    told = p.derived(doc, ("told", box), lambda: _told_of(p, doc, level, column.rest))
    sign, words = band.inset(theme.ROOMY, 0).cut_left(theme.ICON_L, theme.S)
    p.icon("target" if level.has_attacks else "flag", sign.cx, sign.cy, theme.GOLD)
    p.text(told.contest, words, theme.GOLD, theme.LABEL)
    key = None
    if told.key:
        wanted = key_height(p, told.key, box.w) - theme.XS
        key = column.bottom(min(wanted, column.rest.h - _LOW_ABOUT - theme.S))
    p.panel(column.rest)
    draw_about(p, doc, column.rest.inset(theme.ROOMY), told.rules, told.aim)
    if key:
        build_key(ui, told.key, key)
