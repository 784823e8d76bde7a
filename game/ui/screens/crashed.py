"""The last screen after an unexpected error."""

from contextlib import suppress

from game.library.error_log import log_error
from game.render import theme
from game.ui.app import App
from game.ui.screen import Screen
from game.ui.ui import Ui
from game.ui.widgets import button, dialog


def rescue_work(app: App, error: Exception) -> list[str]:
    """Write out every open design and a log. Gives the lines that tell the user so."""
    lines = ["BlockFall met an unexpected error and has to close."]
    with suppress(Exception):  # What was being typed or dragged may be the very cause.
        app.ui.finish_gestures()
    for screen in app.screens:
        with suppress(Exception):
            if path := screen.rescue():
                comes_back = app.library.root in path.parents
                later = ", and is offered back at the next start" if comes_back else ""
                lines.append(f"Your unsaved work is in {path}{later}.")
    return [*lines, log_error(app.library.root, error)]


class Crashed(Screen):
    takes_imports = False
    focus = "Quit"

    def __init__(self, app: App, lines: list[str]) -> None:
        super().__init__(app)
        self.lines = lines

    def back(self) -> None:
        self.app.quit()

    def build(self, ui: Ui) -> None:
        row, body = dialog(ui, "Something went wrong", 900, 440).cut_bottom(44, theme.M)
        for line in self.lines:
            body = body.cut_top(ui.p.paragraph(line, body), theme.M)[1]
        button(ui, row.cut_right(140)[0], "Quit", self.back, primary=True)
