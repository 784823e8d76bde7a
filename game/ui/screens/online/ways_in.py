"""What is asked before a room is opened or joined: one's name, and the way to it."""

from collections.abc import Callable
from functools import partial

from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.language import tr
from game.net.invitation import PUBLIC_RELAYS, Invitation, private_relay
from game.net.links import Address
from game.net.messages import LONGEST_NAME, plain_name
from game.render import theme
from game.text.online import LOCAL_GUEST, LOCAL_HOST, relay_text
from game.ui.screens.dialogs.questions import Answer, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, card, dialog, key_on_button, problem_line

_WAYS = {"local": (tr("Local network"), "house"), "internet": (tr("Internet"), "globe")}
_HOST_SIZE, _JOIN_HEIGHT, _PASTE_HEIGHT = (760, 444), 384, 250
_HOW = tr("Copy the message with your friend's invitation, and then paste it here.")
_NOTHING = tr(
    "Copy the message with your friend's invitation first. It has the word BlockFallRoom."
)
_NO_INVITATION = tr("There is no invitation in what you pasted. It begins with BlockFallRoom.")


def _draw_way(p: Painter, box: Box, way: str, text: str, ink: str) -> None:
    title, icon = _WAYS[way]
    heading, words = box.inset(theme.M).cut_top(theme.COMPACT, theme.S)
    sign, heading = heading.cut_left(theme.ICON_L, theme.S)
    p.icon(icon, sign.cx, sign.cy, theme.ACCENT, theme.ICON_L)
    p.text(title, heading, ink, theme.SUBTITLE, bold=True)
    p.paragraph(text, words, size=theme.LABEL)


class _NamingDialog(Dialog):
    def __init__(self, host: Host, name: str) -> None:
        super().__init__(host)
        self.name = plain_name(name or host.settings.player_name)
        self._is_new = not self.name

    def _rename(self, name: str) -> None:
        self.name = plain_name(name)
        self.host.library.settings.set(player_name=self.name)

    def build_name(self, ui: Ui, row: Box, submit: Do) -> None:
        label, field = row.cut_left(theme.BUTTON_S, theme.S)
        ui.p.text(tr("Your name"), label, theme.MUTED, theme.LABEL)
        text_field(
            ui, field, "name", self.name, self._rename, tr("What the others will call you"),
            submit=submit, longest=LONGEST_NAME, start_typing=self._is_new,
        )  # fmt: skip


class HostDialog(_NamingDialog):
    def __init__(
        self, host: Host, doc: LevelDoc, name: str, open_room: Callable[[str, str], object]
    ) -> None:
        """`open_room` is given the relay and the name."""
        super().__init__(host, name)
        self._level_name, self._open_room = doc.name, open_room
        self._way: str = host.settings.hosts_on
        self.focus = "open" if self._way else "way:local"

    def _choose(self, way: str) -> None:
        self._way, self.focus = way, "open"

    def _open(self) -> None:
        if not self._way:
            self.focus, self.host.ui.by_keyboard = "way:local", True
            return
        self.host.library.settings.set(hosts_on=self._way)
        relay = "" if self._way == "local" else self.host.settings.relay or PUBLIC_RELAYS
        self.answer(partial(self._open_room, relay, self.name))

    def build(self, ui: Ui) -> None:
        p, column = ui.p, Stack(dialog(ui, tr("Host a room"), *_HOST_SIZE), theme.M)
        self.build_name(ui, column.top(theme.BAR), self._open)
        go, about = column.bottom(theme.BUTTON).cut_right(theme.BUTTON_L, theme.M)
        own_relay = private_relay(Address(b"", self.host.settings.relay))
        texts = {"local": LOCAL_HOST, "internet": relay_text(own_relay, is_host=True)}
        for (way, text), box in zip(texts.items(), column.rest.columns(2, theme.M), strict=True):
            card(ui, box, f"way:{way}", partial(self._choose, way), way == self._way)
            _draw_way(p, box, way, text, theme.ACCENT if way == self._way else theme.TEXT)
        note = (
            tr("You can change the level in the room.")
            if self._way
            else tr("Where are your friends?")
        )
        p.text(note, about, theme.MUTED, theme.LABEL)
        button(ui, go, "open", tr("Open the room"), self._open if self._way else None, primary=True)


class JoinDialog(_NamingDialog):
    def __init__(
        self,
        host: Host,
        invitation: Invitation,
        watches: bool,
        name: str,
        join: Callable[[bool, str], object],
    ) -> None:
        """`join` is told whether only to watch, and the name."""
        super().__init__(host, name)
        self._address = invitation.address
        play = Answer("join", tr("Join"), lambda: join(False, self.name))
        watch = Answer("watch", tr("Just watch"), lambda: join(True, self.name))
        self._answers = (watch, play) if watches else (play, watch)
        self.focus = self._answers[0].id

    def build(self, ui: Ui) -> None:
        column = Stack(dialog(ui, tr("Join a room"), theme.DIALOG_M, _JOIN_HEIGHT), theme.M)
        self.build_name(ui, column.top(theme.BAR), partial(self.answer, self._answers[0].do))
        self.buttons(ui, column.bottom(theme.BUTTON), *self._answers)
        ui.p.panel(column.rest)
        if self._address.relay:
            text = relay_text(private_relay(self._address), is_host=False)
            _draw_way(ui.p, column.rest, "internet", text, theme.TEXT)
        else:
            _draw_way(ui.p, column.rest, "local", LOCAL_GUEST, theme.TEXT)


class PasteInvitation(Dialog):
    focus = "paste"

    def __init__(self, host: Host, fault: BadInputError | None = None) -> None:
        """`fault` is that of the one that was pasted."""
        super().__init__(host)
        self._fault = fault.problems[0].sentence if fault else ""

    def pasted(self, text: str) -> bool:
        self._fault = _NO_INVITATION if text.strip() else _NOTHING
        return True

    def build(self, ui: Ui) -> None:
        p, body = ui.p, dialog(ui, tr("Join a room"), theme.DIALOG_M, _PASTE_HEIGHT)
        paste, words = body.cut_bottom(theme.ITEM, theme.M)
        if self._fault:
            problem_line(p, words, self._fault, is_error=True)
        else:
            p.paragraph(_HOW, words.cut_top(theme.S)[1], theme.TEXT)
        button(
            ui, paste, "paste", tr("Paste the invitation"), self.host.paste, "copy", primary=True
        )
        key_on_button(p, paste, "Ctrl+V")
