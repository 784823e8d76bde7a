"""The last screen after an unexpected error."""

from contextlib import suppress

from game.render import theme
from game.storage.error_log import log_error
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog


def rescue_work(host: Host, error: Exception) -> list[str]:
    """Write out every open design and a log. Gives the lines that tell the user so."""
    lines = ["BlockFall met an unexpected error and has to close."]
    with suppress(Exception):  # What was being typed or dragged may be the very cause.
        host.ui.finish_gestures()
    for screen in host.screens:
        with suppress(Exception):
            if path := screen.rescue():
                comes_back = host.library.root in path.parents
                later = ", and is offered back at the next start" if comes_back else ""
                lines.append(f"Your unsaved work is in {path}{later}.")
    return [*lines, log_error(host.library.root, error)]


class Crashed(Screen):
    takes_imports = False
    focus = "quit"

    def __init__(self, host: Host, lines: list[str]) -> None:
        super().__init__(host)
        self.lines = lines

    def back(self) -> None:
        self.host.quit()

    def build(self, ui: Ui) -> None:
        row, body = dialog(ui, "Something went wrong", theme.DIALOG_XL, 440).cut_bottom(
            theme.BUTTON, theme.M
        )
        for line in self.lines:
            body = body.cut_top(ui.p.paragraph(line, body), theme.M)[1]
        button(ui, row.cut_right(theme.BUTTON_M)[0], "quit", "Quit", self.back, primary=True)
