"""The strength of each effect, beside a game that shows them."""

from functools import cache, partial

from game.engine.inputs import Action
from game.engine.match import Match
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.documents import levels_in, read_data
from game.language import tr
from game.render import theme
from game.ui.input.ticker import Ticker
from game.ui.screens.screen import Host
from game.ui.screens.settings.rows import described, with_percent
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import slider
from game.ui.views.grid_scene import GridScene

EFFECTS = {
    "backdrop": (tr("Backdrops"), tr("Scenery and colours behind the game")),
    "trails": (tr("Trails"), tr("Streaks behind a drop, and rings of a blast")),
    "flashes": (tr("Flashes"), tr("When a piece lands or cells clear")),
    "debris": (tr("Debris"), tr("Shards, and a lost stack falling apart")),
    "callouts": (tr("Callouts"), tr("Words that cheer a big clear or a chain")),
    "fanfares": (tr("Fanfares"), tr("Sounds that cheer a big clear or a chain")),
    "warnings": (tr("Warnings"), tr("When room or time is running out")),
    "attacks": (tr("Attacks"), tr("Garbage flying to the other player")),
    "celebrations": (tr("Celebrations"), tr("For a new best or a finished pack")),
}
_SAMPLE_SOUNDS = {
    "fanfares": "quad",
    "warnings": "danger",
    "attacks": "attack",
    "celebrations": "best",
}
_STEP, _SLIDER_WIDTH = 10, 220
_SCRIPT = {30: Action.CLOCKWISE, 60: Action.DROP, 140: Action.CLOCKWISE, 170: Action.DROP}
"""What the first player presses, by tick: two quads, which clear the well."""
_ROUND_TICKS = 280


@cache
def _sample_level() -> Level:
    rows = ["JJL.OO", "JLL.OO", "JLS.ZZ", "TSS.ZZ", "TTS.LL", "TOO.JL", "ZOO.JL", "ZZZ.JJ"]
    data = {
        "mode": "versus",
        "well": {"width": 6, "height": 16},
        "board": {"rows": rows},
        "rules": {"gravity": "row", "start_level": 0},
        "queue": ["I"] * 3,
    }
    return to_level(levels_in(read_data(data).document)[0])


class EffectsPage:
    def __init__(self, host: Host) -> None:
        self._host, self._ticker = host, Ticker()
        self._begin()

    def _begin(self) -> None:
        handling = self._host.settings.handling.value
        self._match = Match(_sample_level(), 0, (handling, handling))
        self.show = GridScene(self._host, self._match)

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds):
            if self._match.ticks >= _ROUND_TICKS:
                self._begin()
            if (action := _SCRIPT.get(self._match.ticks)) is not None:
                self._match.apply(0, action)
                self._match.apply(0, action, False)
            self.show.tick(self._match.tick())

    def _set(self, name: str, share: float) -> None:
        effects, percent = self._host.settings.effects, _STEP * round(share * 100 / _STEP)
        if percent != getattr(effects, name):
            self._host.library.settings.set(effects=effects.changed(**{name: percent}))
            if name in _SAMPLE_SOUNDS:
                self._host.audio.play(_SAMPLE_SOUNDS[name], percent / 100)

    def build(self, ui: Ui, box: Box) -> None:
        p, settings = ui.p, self._host.settings
        left, right = box.cut_left(box.w * 0.55, theme.M)
        p.panel(left)
        in_force = settings.effects.strengths(settings.reduced_motion)
        rows = left.inset(theme.L, theme.M).rows(len(EFFECTS))
        for (name, (label, about)), row in zip(EFFECTS.items(), rows, strict=True):
            percent = getattr(settings.effects, name)
            if percent and not getattr(in_force, name):
                about = tr("Off while Reduced motion is on")
            track = with_percent(p, described(p, row, label, about, _SLIDER_WIDTH), percent)
            slider(
                ui, track, f"effect:{name}", percent / 100, partial(self._set, name), _STEP / 100
            )
        self._draw_sample(ui, right)

    def _draw_sample(self, ui: Ui, box: Box) -> None:
        p = ui.p
        with p.clipped(box):
            self.show.backdrop.draw(p, box)
            halves = box.inset(theme.XL, theme.L).columns(2, theme.ITEM)
            for well, half in zip(self.show.wells, halves, strict=True):
                well.fit(p, half)
                well.draw(p)
            self.show.draw_over(p)
        p.rim(box, theme.LINE, 0, 1)
        if ui.on_top:
            ui.animate()
