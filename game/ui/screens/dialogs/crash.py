"""The last screen after an unexpected error."""

from contextlib import suppress
from pathlib import Path

from game.language import tr
from game.render import theme
from game.storage.error_log import log_error
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog


def _rescued(path: Path, comes_back: bool) -> str:
    if comes_back:
        return tr(
            "Your unsaved work is in {file}, and is offered back at the next start.", file=str(path)
        )
    return tr("Your unsaved work is in {file}.", file=str(path))


def rescue_work(host: Host, error: Exception) -> list[str]:
    """Write out every open design and a log. Gives the lines that tell the user so."""
    lines = [tr("BlockFall met an unexpected error and has to close.")]
    with suppress(Exception):  # What was being typed or dragged may be the very cause.
        host.ui.finish_gestures()
    for screen in host.screens:
        with suppress(Exception):
            if path := screen.rescue():
                lines.append(_rescued(path, comes_back=host.library.root in path.parents))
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
        row, body = dialog(ui, tr("Something went wrong"), theme.DIALOG_XL, 440).cut_bottom(
            theme.BUTTON, theme.M
        )
        for line in self.lines:
            body = body.cut_top(ui.p.paragraph(line, body), theme.M)[1]
        button(ui, row.cut_right(theme.BUTTON_M)[0], "quit", tr("Quit"), self.back, primary=True)
