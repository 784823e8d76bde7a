"""Choosing among the small wells, by a key or a click: whom to aim at, or else whom to watch."""

from collections.abc import Callable
from functools import partial

from game.engine.match import Match
from game.language import tr
from game.render import theme
from game.replays.any_match import AnyMatch
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control
from game.ui.toolkit.keycaps import draw_keycap, keycap_width
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.hud import Layout
from game.ui.views.player_cards import draw_aiming_mark
from game.ui.views.scenes import Scene

_Sign = tuple[float, Callable[[Box], object], str]
"""Its width, what draws it, and what it means."""


class SmallWellControls:
    def __init__(
        self,
        scene: Scene,
        match: AnyMatch,
        own: int | None = None,
        aim: Callable[[int], object] = lambda target: None,
    ) -> None:
        """`own` is the player at this window, if there is one. `aim` is given their target."""
        self._scene, self._match, self._own, self._aim = scene, match, own, aim

    @property
    def is_watching(self) -> bool:
        return self._own is None or bool(self._match.games[self._own].end)

    @property
    def _can_aim(self) -> bool:
        match = self._match
        rivals = sum(not game.end for game in match.games) - 1
        is_battle = isinstance(match, Match) and match.is_battle
        return is_battle and rivals > 1 and not self.is_watching

    def next(self) -> None:
        """For the aim key."""
        if self.is_watching:
            self._scene.watch_next()
        elif self._can_aim and self._own is not None and isinstance(self._match, Match):
            self._aim(self._match.next_target(self._own))

    def build(self, ui: Ui, layout: Layout, key: str) -> None:
        """`key` is the name of the aim key. Its hint takes the right of `layout.strip`."""
        if not (layout.cards and (self.is_watching or self._can_aim)):
            return
        for player, card in layout.cards.items():
            if self.is_watching:
                id, do = f"watch:{player}", partial(self._scene.watch, player)
                ui.add(Control(id, card, do, focusable=False))
            elif not self._match.games[player].end:
                ui.add(Control(f"aim:{player}", card, partial(self._aim, player), focusable=False))
        given = layout.strip, key, self.is_watching
        with ui.p.side_by_side():
            ui.p.as_before(("aim-key", given), partial(_draw_legend, ui.p, *given))


def _draw_legend(p: Painter, strip: Box, key: str, is_watching: bool) -> None:
    def draw_target(box: Box) -> None:
        p.rect(box.centred(box.w, theme.NOTE_LINE), theme.ACCENT, theme.ROUND)
        p.icon("target", box.cx, box.cy, theme.GROUND, theme.ICON_S)

    def width_of(sign: _Sign) -> float:
        return sign[0] + theme.SNUG + p.width_of(sign[2], theme.SMALL) + theme.ROOMY

    meaning = tr("Watch another") if is_watching else tr("Change target")
    cap = keycap_width(p, key, theme.CAPTION), lambda box: draw_keycap(p, box, key), meaning
    marks = (
        (theme.COMPACT, partial(draw_aiming_mark, p), tr("Aims at you")),
        (theme.COMPACT, draw_target, tr("Your target")),
    )
    signs: list[_Sign] = [cap, *(() if is_watching else marks)]
    while signs and sum(map(width_of, signs)) + theme.ROOMY > strip.w:
        signs.pop()
    if not signs:
        return
    p.panel(panel := strip.cut_right(sum(map(width_of, signs)) + theme.ROOMY)[0])
    row = Stack(panel.centred(panel.w, theme.CAPTION).cut_left(theme.ROOMY)[1], 0)
    for sign in signs:
        picture, words = row.left(width_of(sign)).cut_left(sign[0], theme.SNUG)
        sign[1](picture)
        p.text(sign[2], words.cut_right(theme.ROOMY)[1], theme.TEXT, theme.SMALL)
