"""Drives the shared test window by the names of its controls."""

from functools import partial

from editor.screens.document_screen import DocumentScreen
from editor.screens.launch import offer_recovered
from editor.screens.parts.folds import Folds
from game.cli.window import open_editor
from game.jobs.task import Task
from game.session.bot_seat import BotSeat
from game.session.options import DEFAULT_OPTIONS
from game.session.session import Session
from game.storage.folder import open_document
from game.systems.keys import Key
from game.ui.screens.menu.main_menu import Menu
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.toolkit.controls import Pointer
from tests.support.boards import level_doc
from tests.support.desktop import wait_for
from tests.support.memory_network import Internet


class User:
    def __init__(self, window, home, sees_all_tools=True):
        self.window = window
        self.show_all_tools(sees_all_tools)
        # Each step then ends when its work has, however busy the machine is.
        Task.patience = None
        self.app = window.start(home, open_editor)
        self.app.new_network = lambda relay: Internet().machine()  # It must open no socket.
        self.app.push(Menu(self.app))

    def show_all_tools(self, shown):
        """Whether the editor's tabs start unfolded, as an expert has them."""
        Folds.open_at_first = shown

    @property
    def screen(self):
        return self.app.top

    @property
    def screen_name(self):
        return type(self.app.top).__name__

    def sees(self, text):
        self.app.build()
        return text in " ".join(self.app.ui.p.texts)

    def box(self, name):
        self.app.build()
        return self.app.ui.controls[name].box

    def drag(self, *boxes, button="left"):
        pointers = [Pointer(box.cx, box.cy, button) for box in boxes]
        self.app.ui.time += 1
        self.app.mouse_move(pointers[0])
        self.app.mouse_down(pointers[0])
        for pointer in pointers[1:]:
            self.app.mouse_move(pointer)
        self.app.mouse_up(pointers[-1])

    def click(self, *names):
        for name in names:
            self.drag(self.box(name))

    def go(self, door, *then):
        """Through the menu's Play or Together, from the menu or from either of those."""
        if self.screen_name in ("PlayMenu", "TogetherMenu"):
            self.keys("Esc")
        self.click(
            "together" if door in ("versus", "friend", "host", "join") else "play", door, *then
        )

    def keys(self, *chords):
        for chord in chords:
            self.down(chord)
            self.up(chord)

    def type(self, text):
        self.app.build()
        for char in text:
            self.keys("Q")
            self.app.text(char)

    def paste(self):
        """Another program may take some frames to give its text."""
        self.keys("Ctrl+V")
        wait_for(lambda: self.window.on_update(0) or not self.window._paste, "the clipboard")

    def enter(self, name, text):
        self.click(name)
        self.type(str(text))
        self.keys("Enter")

    def down(self, *chords):
        for chord in chords:
            self.app.key_down(Key.named(chord))

    def up(self, *chords):
        for chord in chords:
            self.app.key_up(Key.named(chord))

    def open(self, path):
        """In the editor, which it gives."""
        opened = open_document(path)
        self.app.edit(opened.document, opened.version)
        return self.screen

    def save_as(self, name):
        """Gives the path that the editor then has."""
        self.keys("Ctrl+Shift+S")
        self.type(str(name))
        self.keys("Enter")
        return self.screen.origin.path

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.app.update(1 / 60)

    def waits_to_see(self, text, *controls):
        """Once the work has ended: until then, findings come in whatever order workers have."""

        def is_shown():
            self.wait(0.05)
            is_done = self.sees(text) and "work-bar" not in self.app.ui.controls
            return is_done and self.app.ui.controls.keys() >= {*controls}

        wait_for(is_shown, text)

    def restart(self):
        """The same person, after closing the game and starting it again."""
        self.app.shut_down()
        self.__init__(self.window, self.app.library.root, Folds.open_at_first)

    def crash(self):
        """The program dies just after a backup, and is started again."""
        for screen in self.app.screens:
            if isinstance(screen, DocumentScreen):
                self.app.ui.time += 1
                screen.keep_up()
                screen.backup.release()
        self.app.screens = self.app.screens[:1]
        self.restart()

    def is_offered_work(self):
        offer_recovered(self.app)
        return self.sees("Restore your work?")

    def start(self, doc, options=DEFAULT_OPTIONS):
        """With no question, and without a puzzle's hints. Gives the screen."""
        session = Session(self.app.library, doc, options, partial(BotSeat, warn=self.app.warn))
        self.app.push(GridScreen(self.app, session))
        return self.screen

    def play(self, *arguments, opponent="", **fields):
        """Start a level, wait for its countdown, and give the first player's game."""
        self.start(level_doc(*arguments, **fields), DEFAULT_OPTIONS.against(opponent))
        self.wait(1.6)
        return self.screen.match.games[0]

    def canvas_cell(self, column, row):
        canvas = self.box("canvas")
        return canvas.grid(12, 12)[row * 12 + column]

    def draw(self, *cells, button="left"):
        self.drag(*(self.canvas_cell(*cell) for cell in cells), button=button)
