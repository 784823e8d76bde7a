"""Commands that open the window. Here the game and the editor are joined."""

import gc
import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.imports import lasting_imports
from game.cli.sources import file_of, label, one_level, read_for_window, warn_of
from game.formats.mending import first_slip
from game.formats.model.kinds import Document
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.formats.sources import JSON_SUFFIXES, file_bytes, naming, shared_in
from game.jobs.task import keep_a_worker_ready
from game.storage.error_log import log_error
from game.storage.files import data_folder, is_folder
from game.storage.folder import open_document
from game.storage.opponents import can_be_raced
from game.storage.versioned import FileVersion
from game.systems.callbacks import modules_in
from game.systems.shutdown import Step
from game.systems.terminal import alert, graphics_advice, say

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.platform.window import Window
    from game.ui.screens.screen import Host, Screen

_NO_DISPLAY = "BlockFall needs a display, and found none. Start it from a desktop."
_NO_OPENGL = "BlockFall needs OpenGL 3.3, which could not be started."
_OF_OPENGL = re.compile(
    r"OpenGL|\b[EW]?GL[UX]?\b|NoSuchConfig|\b(pyglet|arcade)\.gl\b|fontconfig|freetype"
)


def open_editor(host: "Host", doc: Document | None, origin: FileVersion | None) -> None:
    from editor.screens.launch import open_editor

    open_editor(host, doc, origin)


def _why_no_window(error: Exception) -> str | None:
    """Each system has its own exceptions here, and some come while importing."""
    kind = type(error)
    if kind.__name__ == "NoSuchDisplayException":
        return _NO_DISPLAY
    if _OF_OPENGL.search(f"{kind.__module__} {kind.__name__} {error} {modules_in(error)}"):
        return f"{_NO_OPENGL} {graphics_advice()} ({error})"
    return None


def _run(options: Namespace, first: Callable[["App"], object], offer_drafts: bool = True) -> int:
    if getattr(options, "mute", False):
        # Importing Arcade opens the audio device, before it reads its own variable.
        os.environ["PYGLET_AUDIO"] = os.environ["ARCADE_SOUND_BACKENDS"] = "silent"
    try:
        with lasting_imports():
            from game.ui.platform.window import Window
            from game.ui.screens.menu.main_menu import Menu

        window = Window()
    except Exception as error:
        if not (reason := _why_no_window(error)):
            raise
        alert(reason)
        return 1
    shutdown = window.shutdown
    # Not sooner: on a Mac, pyglet takes two of the signals for itself as it starts.
    shutdown.watch(lambda: _rescue_steps(window.app) if window.app else ())
    window.desktop.report_endings(shutdown)
    app = window.start(data_folder(), open_editor)
    try:
        app.push(Menu(app))
        first(app)
        recovery = app.library.root / "recovery"
        if offer_drafts and is_folder(recovery) and any(recovery.glob("*.json")):
            from editor.screens.launch import offer_recovered

            offer_recovered(app)
        # A full collection would look through all of Arcade, and drop a frame or two.
        gc.freeze()
        window.run()
    except Exception as error:
        _report(window, app, error)
        return 1
    finally:
        shutdown.rescue()
    return shutdown.status


def _rescue_steps(app: "App") -> Iterator[Step]:
    """Keeps what closing the window would, and unsaved designs too. The screens stay open:
    closing one throws its rescued copy away."""

    def attempt(step: Step) -> None:
        try:
            step()
        except Exception as error:
            say(f"Not everything could be kept. {log_error(app.library.root, error)}")

    def rescue(screen: "Screen") -> None:
        if path := screen.rescue():
            say(f"Your unsaved work is in {path}")

    yield partial(attempt, app.ui.finish_gestures)
    for screen in app.screens:
        yield partial(attempt, partial(rescue, screen))
    yield partial(attempt, app.library.close)


def _report(window: "Window", app: "App", error: Exception) -> None:
    from game.ui.screens.dialogs.crash import Crashed, rescue_work

    with window.shutdown.saving():
        lines = rescue_work(app, error)
        # Closing the old screens would throw their rescued copies away.
        app.screens = []
    say("\n".join(lines))
    # The window itself may be what failed, and the terminal has been told already.
    with suppress(Exception):
        app.push(Crashed(app, lines))
        if not window.closed:
            window.run()


def menu(options: Namespace) -> int:
    def start(app: "App") -> None:
        from game.ui.screens.welcome.welcome_screen import Welcome, is_first_start

        if is_first_start(app.library):
            app.push(Welcome(app))

    return _run(options, start)


def _is_code(source: str) -> bool:
    return not file_of(source) and bool(shared_in(source))


def preview(options: Namespace) -> int:
    """What is wrong with a file is told in the window: "Open with" has no terminal."""
    given = [
        source if source.startswith("file://") or _is_code(source) else Path(source).absolute()
        for source in options.files
    ]
    if not any(isinstance(one, str) or file_of(str(one)) for one in given):
        with naming(label(options.files[0])):
            file_bytes(Path(options.files[0]))  # It raises with the reason.
    keep_a_worker_ready()  # It starts while the window does.
    return _run(options, lambda app: app.receive_all(given), offer_drafts=False)


def play(options: Namespace) -> int:
    (doc, warnings, _), for_window = read_for_window(options.source, options)
    if options.race and not (isinstance(doc, ReplayDoc) and can_be_raced(doc)):
        cause = "--race needs a replay or a challenge of one player's game"
        raise BadInputError(cause, label(options.source))

    def start(app: "App") -> None:
        from game.ui.screens.browse.challenge_offer import race_replay
        from game.ui.screens.browse.launch import mendable_text, play_document

        if options.race and isinstance(doc, ReplayDoc):
            race_replay(app, doc)
        else:
            play_document(app, for_window())
        if slip := first_slip(doc, warnings):
            app.warn(mendable_text(slip.problem))

    return _run(options, start, offer_drafts=False)


def host(options: Namespace) -> int:
    from game.cli.rooms import chosen_relay

    relay = chosen_relay(options)
    loaded, for_window = read_for_window(options.source, options)
    one_level(loaded.document, options.source)  # It refuses a pack.

    def start(app: "App") -> None:
        from game.ui.screens.online.launch import host_level

        doc = one_level(for_window(), options.source)
        host_level(app, doc, relay, options.players, options.name)

    return _run(options, start, offer_drafts=False)


def join(options: Namespace) -> int:
    from game.cli.rooms import given_invitation, tell_privacy

    invitation = given_invitation(options)
    tell_privacy(invitation.address.relay, is_host=False)

    def start(app: "App") -> None:
        from game.ui.screens.online.launch import join_room

        join_room(app, invitation, options.watch, options.name, is_asked=True)

    return _run(options, start, offer_drafts=False)


def edit(options: Namespace) -> int:
    path = file_of(options.source) if options.source else None
    if path and path.suffix.lower() in JSON_SUFFIXES:
        with naming(label(options.source)):
            opened = open_document(path, to_edit=True)
        warn_of(opened.warnings, options.source)
        return _run(options, lambda app: app.edit(opened.document, opened.version))
    for_window = read_for_window(options.source, options)[1] if options.source else lambda: None
    return _run(options, lambda app: app.edit(for_window()))
