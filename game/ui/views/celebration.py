"""What greets a new best or a finished pack."""

from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.views.show import Audience


class Celebration:
    def __init__(self, audience: Audience, grand: bool) -> None:
        """It is heard at once. A finished pack is `grand`."""
        audience.audio.play("won")

    def draw(self, ui: Ui, dialog: Box) -> None:
        """Round a dialog, whose words it leaves readable."""
