"""Loading pyglet's controllers, which Arcade does as it is imported and without a guard."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

import pyglet

_INPUT = "pyglet.input"


def _forget() -> None:
    for name in [name for name in sys.modules if f"{name}.".startswith(f"{_INPUT}.")]:
        del sys.modules[name]


def _stand_in() -> None:
    """What Arcade names as it loads."""
    package: Any = ModuleType(_INPUT)
    package.controller = ModuleType(f"{_INPUT}.controller")
    package.controller.add_mappings_from_file = lambda path: None
    package.Joystick = package.Controller = package.ControllerManager = object
    sys.modules.update({module.__name__: module for module in (package, package.controller)})
    pyglet.input = package


def load_controllers() -> str:
    """Gives why there are none to be had, or nothing. The game can start either way."""
    trouble = ""
    # Where XInput's DLL is at fault, DirectInput may still serve.
    for without_xinput in (False, True):
        pyglet.options.win32_disable_xinput = without_xinput
        try:
            import_module(_INPUT)
        except Exception as error:  # Each system's drivers have exceptions of their own.
            trouble = trouble or str(error) or type(error).__name__
            _forget()
        else:
            return ""
    _stand_in()
    return trouble
