"""The keys: of play, of the screen beneath, and those that work everywhere."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from game.engine.rules.level import Level
from game.language import Text, tr, trc
from game.render import theme
from game.storage.bindings import ACTION_NAMES, SEAT_NAMES
from game.systems.key_labels import chord_label, key_label
from game.systems.keys import spelled
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Shortcut
from game.ui.toolkit.keycaps import draw_keycaps, keycap_width
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, dialog

_EVERYWHERE = (
    ("Arrows, Tab", tr("Go to a button")),
    ("Enter", tr("Press it")),
    ("Esc", tr("Go back")),
    ("Ctrl+V", tr("Open what you have copied")),
    ("F11", tr("Full screen")),
    ("F1", tr("This help")),
)  # not shown
_GROUPS_OF_KEYS = {name: name for name in (tr("Arrows"), tr("Shift+Arrows"))}
_ONLY_SOMETIMES = {
    "half": tr("Half turn, if allowed"),
    "flip": tr("Flip, if allowed"),
    "up": tr("Move up, in tilings"),
    "aim": tr("Change target, in battles"),
}
_ROW, _CAP, _ROWS = theme.TITLE_LINE, theme.TEXT_LINE, 19
_ALLOWED: dict[str, Callable[[Level], object]] = {
    "half": lambda level: level.rules.half_turn,
    "flip": lambda level: level.rules.flip,
    "hold": lambda level: level.rules.hold or level.rules.tray,
    "up": lambda level: level.rules.hovers and level.mode_traits.has_grid,
}
"""The actions that only some levels have."""


def _actions(host: Host) -> dict[str, str]:
    """Those that work in the game being played. Outside one, all."""
    levels = (getattr(screen, "level", None) for screen in reversed(host.screens))
    level = next((one for one in levels if isinstance(one, Level)), None)
    if not level:
        return ACTION_NAMES | _ONLY_SOMETIMES
    names = {
        action: name
        for action, name in ACTION_NAMES.items()
        if action not in _ALLOWED or any(map(_ALLOWED[action], level.parts))
    }
    if not any(screen.has_targets for screen in host.screens):
        del names["aim"]
    if not host.screens[-1].can_restart:
        del names["restart"]
        names["pause"] = tr("Menu")
    falling = [
        part.rules for part in level.parts if part.rules.start_level and not part.rules.hovers
    ]
    if level.mode_traits.has_grid and len(falling) == len(level.parts):
        if all(rules.drop_key == "none" for rules in falling):
            del names["drop"]
        elif all(rules.drop_key == "land" for rules in falling):
            names["drop"] = tr("Land, without locking")
        if all(rules.down_locks for rules in falling):
            names["down"] = tr("Lower (soft drop), and lock")
    return names


_Keys = tuple[Sequence[str], str]
"""Keys that do the same, and what that is."""


def _draw_keys(p: Painter, column: Stack, title: str, rows: Sequence[_Keys]) -> None:
    caption(p, column.top(_ROW), title)
    widest = max(sum(keycap_width(p, key, _CAP) + theme.XS for key in keys) for keys, _ in rows)
    width = min(column.rest.w * 0.6, widest)
    for keys, meaning in rows:
        left, right = column.top(_ROW).cut_left(width, theme.ROOMY)
        draw_keycaps(p, left.centred(left.w, _CAP), keys, RIGHT)
        if not keys:
            p.text(tr("No key"), left, theme.FAINT, theme.SMALL, RIGHT)
        p.text(meaning, right, size=theme.SMALL)
    column.top(theme.ROOMY)


def _as_caps(rows: Iterable[tuple[str, str]]) -> list[_Keys]:
    def caps(keys: str) -> list[str]:
        if isinstance(keys, Text):  # A key's label already.
            return [keys]
        names = re.split(", | or ", spelled(keys))
        return [
            _GROUPS_OF_KEYS.get(key) or (chord_label(key) if "+" in key else key_label(key))
            for key in names
        ]

    return [(caps(keys), meaning) for keys, meaning in rows]


class Help(Dialog):
    focus = "close"

    def __init__(self, host: Host, shortcuts: Mapping[str, Shortcut]) -> None:
        super().__init__(host)
        seats = max((screen.seat_names for screen in host.screens), key=len)
        if host.devices.pads:
            seats += ("pad",)
        actions, self.columns = _actions(host), []
        for seat in seats:
            bound, label_of = host.devices.bindings(seat), host.devices.label_of
            keys: list[_Keys] = [
                ([*map(label_of, bound[action])], name)
                for action, name in actions.items()
                if action in bound
            ]
            self.columns.append([(SEAT_NAMES[seat], keys)])
        keys_for: dict[Shortcut, list[str]] = {}
        for key, shortcut in shortcuts.items():
            keys_for.setdefault(shortcut, []).append(key)
        of_buttons = ((", ".join(keys), one.label) for one, keys in keys_for.items())  # not shown
        here = _as_caps((*host.screens[-1].drawing_keys, *of_buttons))
        everywhere = tr("Everywhere"), _as_caps(_EVERYWHERE)
        if here or len(seats) > 1:
            self.columns[0].append(everywhere)
        else:
            self.columns.append([everywhere])
        for first in range(0, len(here), _ROWS):
            self.columns.append(
                [("" if first else tr("On this screen"), here[first : first + _ROWS])]
            )

    def build(self, ui: Ui) -> None:
        tallest = max(
            sum(_ROW * (len(keys) + 1) + theme.ROOMY for _, keys in parts) for parts in self.columns
        )
        body = dialog(
            ui,
            trc("of the keyboard", "Keys"),
            min(1240, 48 + 400 * len(self.columns)),
            86 + tallest,
        )
        boxes = body.columns(len(self.columns), theme.L)
        for parts, box in zip(self.columns, boxes, strict=True):
            column = Stack(box, 0)
            for title, keys in parts:
                _draw_keys(ui.p, column, title, keys)
