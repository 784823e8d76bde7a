"""Controllers. Their buttons, pad, sticks and triggers arrive as keys."""

from typing import Any

from game.language import tr
from game.systems.keys import ARROWS, Key
from game.ui.app import App
from game.ui.platform import CONTROLLER_TROUBLE

# Apart, so that a stick resting near the edge does not chatter.
_PRESS_AT, _RELEASE_AT = 0.6, 0.4
_BUTTONS = {  # not shown
    "leftshoulder": "Left Bumper",
    "rightshoulder": "Right Bumper",
    "leftstick": "Stick Press",
    "rightstick": "Right Stick Press",
}
_STICKS = {"leftstick": "Stick", "rightstick": "Right Stick"}  # not shown


def _name_of(button: str) -> str:
    return _BUTTONS.get(button, f"Pad {button.title()}")  # not shown


def _make(controller: Any) -> object:
    return controller.name, getattr(controller, "guid", None)


class Pads:
    """The methods named `on_` are pyglet's controller events."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.connected: dict[Any, dict[str, Key]] = {}
        """Each controller, with what is held on it."""
        self._places: list[Any] = []
        """By number, from 1. One that is unplugged keeps its place until another takes it."""

    def number_of(self, controller: Any) -> int:
        return self._places.index(controller) + 1

    def _list_numbers(self) -> None:
        self._app.devices.pads = sorted(map(self.number_of, self.connected))

    def _take_place(self, controller: Any) -> None:
        """Plugged in again, a controller is a new object, known only by its make."""
        free = [old for old in self._places if old not in self.connected]
        if not free:
            self._places.append(controller)
            return
        old = max(free, key=lambda old: (old is controller, _make(old) == _make(controller)))
        self._places[self._places.index(old)] = controller

    def watch(self) -> None:
        """Take the controllers that are there, and those that come later."""
        from pyglet.input import ControllerManager

        if CONTROLLER_TROUBLE:
            self._app.warn(tr("Controllers cannot be used: {cause}", cause=CONTROLLER_TROUBLE))
            return
        try:
            self._manager = ControllerManager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)
        except (FileNotFoundError, PermissionError):
            pass  # Without /dev/input, or the right to read it, there are simply none.
        except Exception as error:  # Each system has exceptions of its own.
            self._app.warn(tr("Controllers cannot be used: {cause}", cause=str(error)))

    def on_connect(self, controller: Any) -> None:
        if controller in self.connected:
            return
        try:
            controller.open()
        except Exception as error:  # Each platform has exceptions of its own.
            self._app.warn(
                tr("{name} cannot be used: {cause}", name=controller.name, cause=str(error))
            )
            return
        controller.push_handlers(self)
        self._take_place(controller)
        self.connected[controller] = {}
        self._list_numbers()
        self._app.tell(tr("{name} is connected.", name=controller.name))

    def on_disconnect(self, controller: Any) -> None:
        if controller not in self.connected:
            return
        controller.remove_handlers(self)
        for key in self.connected.pop(controller).values():
            self._app.key_up(key)
        self._list_numbers()
        self._app.interrupt()
        self._app.warn(tr("{name} was disconnected.", name=controller.name))

    def _set(self, controller: Any, name: str, amount: float) -> None:
        held = self.connected.get(controller)
        if held is None or self._app.finished:
            return
        if name not in held and amount >= _PRESS_AT:
            held[name] = Key(name, name, pad=self.number_of(controller))
            self._app.key_down(held[name])
        elif name in held and amount < _RELEASE_AT:
            self._app.key_up(held.pop(name))

    def _tilt(self, controller: Any, part: str, x: float, y: float) -> None:
        ways = ARROWS.items()
        amounts = {f"{part} {way}": dx * x - dy * y for way, (dx, dy) in ways}  # not shown
        for name in sorted(amounts, key=amounts.__getitem__):  # Releases come first.
            self._set(controller, name, amounts[name])

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, _name_of(button), 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, _name_of(button), 0)

    def on_dpad_motion(self, controller: Any, vector: tuple[float, float]) -> None:
        x, y = vector
        # A thumb that rolls upward from a side is not asking for a hard drop. One that is
        # already up and brushes a side has not let go.
        rolls_up = x and y > 0 and "Pad Up" not in self.connected.get(controller, ())
        self._tilt(controller, "Pad", x, 0 if rolls_up else y)  # not shown

    def on_stick_motion(self, controller: Any, stick: str, vector: tuple[float, float]) -> None:
        self._tilt(controller, _STICKS[stick], *vector)

    def on_trigger_motion(self, controller: Any, trigger: str, amount: float) -> None:
        name = f"{trigger.removesuffix('trigger').title()} Trigger"  # not shown
        self._set(controller, name, amount)
