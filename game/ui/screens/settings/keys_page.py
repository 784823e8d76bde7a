"""Choosing the keys of one or two seats."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.language import sentences, tr, trc, trn, with_details
from game.render import theme
from game.storage.bindings import ACTION_NAMES, DEFAULT_KEYS, SEAT_NAMES, conflicts
from game.systems.keys import Key
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control
from game.ui.toolkit.keycaps import draw_keycap, keycap_width
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, dialog, problem_line

_MOST_KEYS = 4
_ABOUT = {
    "down": tr("Makes the piece fall faster"),
    "drop": tr("Drops the piece at once"),
    "half": tr("Turns it upside down, if the level allows"),
    "flip": tr("Mirrors it, if the level allows"),
    "hold": tr("Keeps the piece for later"),
    "up": tr("Only where pieces do not fall, as in tilings"),
    "aim": tr("In a battle of three or more"),
}


class KeyPrompt(Dialog):
    takes_imports = False

    def __init__(self, host: Host, seat: str, action: str) -> None:
        super().__init__(host)
        self.seat, self.action = seat, action

    def key_down(self, key: Key) -> bool:
        if bool(key.pad) != (self.seat == "pad"):
            return False
        self.close()
        if key.name != "Esc" or self.action == "pause":
            keys = (*self.host.settings.bindings(self.seat)[self.action], key.position)
            self.host.library.settings.change(lambda s: s.with_keys(self.seat, self.action, keys))
        return True

    def build(self, ui: Ui) -> None:
        row, body = dialog(ui, ACTION_NAMES[self.action], theme.DIALOG_S, 206).cut_bottom(
            theme.BUTTON, theme.M
        )
        text = (
            tr("Press a button or move a stick.")
            if self.seat == "pad"
            else tr("Press the key that you want for this.")
        )
        if self.seat == "pad" and not self.host.devices.pads:
            text = tr("Connect a controller, then press a button.")
        ui.p.paragraph(text, body)
        button(ui, row.cut_right(theme.BUTTON_S)[0], "cancel", tr("Cancel"), self.close)


def _use_of(seat: str, action: str, is_shared: bool) -> str:
    name = ACTION_NAMES[action]
    return with_details(name, SEAT_NAMES[seat]) if is_shared else name


def _warning(host: Host, clashes: Mapping[str, Sequence[tuple[str, str]]], is_shared: bool) -> str:
    """Short enough for two lines, however many keys clash."""
    for key, users in clashes.items():
        uses = [_use_of(seat, action, is_shared) for seat, action in users]
        label, more = host.devices.label_of(key), len(uses) - 1
        if more == 1:
            clash = tr(
                "{key} is set for {first} and {second}.", key=label, first=uses[0], second=uses[1]
            )
        else:
            clash = trn(
                "{key} is set for {first} and {count} more.",
                "{key} is set for {first} and {count} more.",
                more,
                key=label,
                first=uses[0],
            )
        others = trn("{count} key clashes.", "{count} keys clash.", len(clashes))
        return sentences(clash, tr("Only the first will work."), others if len(clashes) > 1 else "")
    return ""


def build_keys(host: Host, ui: Ui, box: Box, seats: Sequence[str]) -> None:
    p = ui.p
    clashes = conflicts({seat: host.settings.bindings(seat) for seat in seats})
    warning = _warning(host, clashes, len(seats) > 1)
    footer, body = box.cut_bottom(theme.lines(2), theme.S)
    for seat, half in zip(seats, body.columns(len(seats), theme.M), strict=True):
        p.panel(half)
        actions = [action for action in ACTION_NAMES if action in DEFAULT_KEYS[seat]]
        title, *rows = half.inset(theme.M, theme.S).rows(len(actions) + 1, theme.XS)
        caption(p, title, SEAT_NAMES[seat])
        for action, row in zip(actions, rows, strict=True):
            _build_row(host, ui, row, seat, action, list(clashes))

    def reset() -> None:
        host.library.settings.change(
            lambda s: s.changed(keys={seat: s.keys[seat] for seat in s.keys if seat not in seats})
        )

    usual, line = footer.cut_right(theme.BUTTON_M, theme.M)
    changed = any(seat in host.settings.keys for seat in seats)
    button(ui, usual, "back-to-the-usual", tr("Reset"), reset if changed else None, "undo")
    if warning:
        problem_line(p, line, warning, False)
    else:
        p.text(tr("Choose + to add a key, or a key to remove it."), line, theme.MUTED, theme.SMALL)


def _build_row(
    host: Host, ui: Ui, box: Box, seat: str, action: str, clashing: Sequence[str]
) -> None:
    p = ui.p
    keys = host.settings.bindings(seat)[action]
    label, rest = box.cut_left(theme.BUTTON_M, theme.S)
    p.text(ACTION_NAMES[action], label, size=theme.LABEL)
    adder = f"add:{seat}:{action}"

    def remove(key: str) -> None:
        others = [other for other in keys if other != key]
        host.library.settings.change(lambda s: s.with_keys(seat, action, others))
        ui.screen.focus = adder

    row = Stack(rest, theme.SNUG)
    add = partial(host.push, KeyPrompt(host, seat, action)) if len(keys) < _MOST_KEYS else None
    button(ui, row.left(theme.BAR), adder, tr("Add a key"), add, "plus")
    widest = row.rest.w / max(1, len(keys)) - 6
    for key in keys:
        id, text = f"remove:{seat}:{action}:{key.lower()}", host.devices.label_of(key)
        chip = row.left(min(widest, keycap_width(p, text, row.rest.h)))
        lit = theme.ERROR if ui.hovered(id) else theme.WARNING * (key in clashing)
        draw_keycap(p, chip, text, lit)
        ui.add(Control(id, chip, partial(remove, key), tip=trc("a key from an action", "Remove")))
    about = _ABOUT.get(action, "")
    if row.rest.w > p.width_of(about, theme.FINE, exact=True) + theme.M:
        p.text(about, row.rest, theme.MUTED, theme.FINE, RIGHT)
