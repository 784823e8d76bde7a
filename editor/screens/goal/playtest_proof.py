"""Watching the game behind a playtest's verdict."""

from collections.abc import Sequence

from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.look import LookDoc
from game.language import capitalized, tr
from game.render import theme
from game.search.playtest.trials import Trial
from game.text import playtest_findings
from game.ui.screens.play.playback_screen import PlaybackScreen
from game.ui.screens.screen import Host
from game.ui.views.level_text import Paragraph

_LEAD_IN, _SHORTEST = 1.0, 5
"""Seconds: that the first picture stands still, and that a game is slowed down to last."""


class ProofScreen(PlaybackScreen):
    speeds = {0.02: "1/50×", 0.1: "1/10×"} | PlaybackScreen.speeds

    def __init__(self, host: Host, level: Level, game: Trial, looks: Sequence[LookDoc]) -> None:
        title = capitalized(playtest_findings.TESTERS[game.tester])
        start = min(game.last_stretch, game.ticks - _SHORTEST * TICKS_PER_SECOND) * game.is_lost
        super().__init__(host, title, level, game.recording, start=start, looks=looks)
        self._game, self._lead_in = game, _LEAD_IN
        seconds = game.ticks / TICKS_PER_SECOND
        slow_enough = (one for one in self.speeds if one <= min(1, seconds / _SHORTEST))
        self.speed = max(slow_enough, default=min(self.speeds))

    def update(self, seconds: float) -> None:
        self._lead_in -= min(seconds, _LEAD_IN / 10)  # The first frame may be long in coming.
        super().update(seconds * (self._lead_in <= 0))

    def words(self) -> list[Paragraph]:
        words = super().words()
        if self.playback.finished:
            if not self.playback.match.over:
                words = [Paragraph(tr("Stopped here"), theme.TEXT, theme.SUBTITLE, 70), *words]
            outcome = playtest_findings.outcome(self._game)
            note = capitalized(tr("{outcome}. Space plays it again.", outcome=outcome))
        else:
            note = tr("In slow motion.") if self.speed < 1 else ""
        return [*words, Paragraph(note, theme.MUTED, theme.SMALL, 130)]
