"""A window and others without one, on a network in memory whose time goes by its frames."""

from game.ui.screens.online.room_screen import RoomScreen
from tests.support.rooms import FRAME, Party


class WindowParty(Party):
    """`rooms` has only those without a window."""

    def __init__(self, user, folder, **link):
        super().__init__(folder)
        self.user, self.machines, self.relays = user, [], []
        app, update = user.app, user.app.update
        ahead = self.internet.now - app.ui.time

        def new_network(relay):
            self.relays.append(relay)
            self.machines.append(self.internet.machine(**link))
            return self.machines[-1]

        def update_all(seconds, is_seen=True):
            """For the others, a click takes a second in which the window stands still."""
            for _ in range(round((app.ui.time + seconds + ahead - self.internet.now) / FRAME)):
                Party.frame(self)
            update(seconds, is_seen)

        app.new_network, app.update = new_network, update_all

    def frame(self):
        self.user.app.update(FRAME)

    @property
    def own(self):
        """The window's room."""
        return next(
            (one.room for one in self.user.app.screens if isinstance(one, RoomScreen)), None
        )

    def disperse(self):
        while self.rooms:
            self.rooms.pop().close()

    def until_on(self, screen_name):
        self.until(lambda: self.user.screen_name == screen_name)

    def paste(self, text):
        self.user.window.set_clipboard_text(text)
        self.user.paste()

    def window_hosts(self, doc=None, *guests, name="Ada"):
        """Without a level, Host has been pressed already. Gives the guests who are named."""
        if doc:
            self.user.app.open_room(doc)
        self.user.enter("name", name)
        if self.user.screen_name == "HostDialog":
            self.user.click("way:local", "open")
        self.until_on("RoomScreen")
        return [*map(self.guest, guests)]

    def guest(self, name, **named):
        return self.join(name, invitation=self.own.invitation, **named)

    def window_joins(self, answer="join"):
        self.paste(f"Come and play! {self.host.invitation} See you.")
        self.user.click(answer)
        self.until(lambda: self.user.screen_name != "Joining")

    def begin(self, key="R"):
        """Everybody is ready, and the countdown passes."""
        before = self.own.round
        for room in self.present:
            room.set_ready()
        self.user.keys(*[key] * bool(key))
        self.until(lambda: self.own.round is not before)
        self.until(lambda: not any(game.countdown for game in self.own.round.match.games))
        return self.own.round
