"""Sending a result to a friend, to be beaten."""

from functools import partial

from game.formats.model.replay import ReplayDoc
from game.jobs.exports import as_challenge, boast_of
from game.language import tr
from game.render import theme
from game.replays.challenges import to_challenge
from game.session.level_records import LONGEST_NAME
from game.ui.screens.dialogs.share import Share
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.ui import Ui


class ChallengeShare(Share):
    title = tr("Challenge a friend")
    doc: ReplayDoc

    def __init__(self, host: Host, replay: ReplayDoc) -> None:
        super().__init__(host, to_challenge(replay.changed(author=host.settings.player_name)))

    def copy_code(self) -> None:
        self.copy("text", partial(as_challenge, self.doc, boast_of(self.doc)))

    def _sign(self, name: str) -> None:
        self.host.library.settings.set(player_name=name.strip())
        self.doc = self.doc.changed(author=name.strip())
        self._stop()
        self.note = ""  # Whatever was copied has the earlier name.

    def build_lead(self, ui: Ui, column: Stack) -> None:
        field = column.top(theme.BUTTON)
        hint = tr("Your name, for your friend's table")
        text_field(
            ui, field, "name", self.doc.author, self._sign, hint, live=True, longest=LONGEST_NAME
        )
        super().build_lead(ui, column)
