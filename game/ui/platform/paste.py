"""The clipboard's content on its way to the screen that asked for it."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread

from game.formats import limits
from game.language import tr
from game.systems.clipboard import ClipboardError
from game.systems.desktop import Desktop
from game.ui.app import App

_AT_ONCE = 0.04
"""Seconds that a frame waits, so that keys typed after an ordinary paste stay after it."""
_NO_TEXT = tr(
    "The clipboard holds no text. Copy a share code or a card, or drop a file on the window."
)


class _EmptyError(ClipboardError):
    pass


def clipboard_content(desktop: Desktop) -> Future[str | bytes]:
    content: Future[str | bytes] = Future()
    at_hand = desktop.clipboard_at_hand()

    def fetch() -> None:
        try:
            found = desktop.fetch_clipboard(limits.PICTURE_BYTES) if at_hand is None else at_hand
            if not found or found.isspace():
                raise _EmptyError(_NO_TEXT)
            content.set_result(found)
        except Exception as error:  # It is raised where the content is taken.
            content.set_exception(error)

    if at_hand is None:
        # Not a pool's thread: the game's exit would wait for an owner that hangs.
        Thread(target=fetch, daemon=True).start()
    else:
        fetch()
    return content


class Paste:
    def __init__(self, desktop: Desktop, app: App, take: Callable[[str | bytes], object]) -> None:
        self._app, self._screen, self._take = app, app.top, take
        self._content = clipboard_content(desktop)
        if wait([self._content], _AT_ONCE).not_done:
            app.tell(tr("Reading the clipboard…"))

    @property
    def has_arrived(self) -> bool:
        return self._content.done()

    def deliver(self) -> None:
        """Unless the user has gone on to another screen."""
        app = self._app
        if app.top is not self._screen:
            return
        app.ui.drop_good_news()
        app.ui.note_input()
        try:
            content = self._content.result()
        except ClipboardError as error:
            if not (isinstance(error, _EmptyError) and app.top.pasted("")):
                app.warn(str(error))
        else:
            self._take(content)
