"""The window, its drawing, the speaker and controllers: all that talks to Arcade."""

import os

# Otherwise pyglet asks the driver for errors after every OpenGL call. The tests turn it on.
os.environ.setdefault("PYGLET_DEBUG_GL", "0")

import pyglet

from game.systems.controllers import load_controllers
from game.systems.languages import type_in_utf8

type_in_utf8()
pyglet.options.shadow_window = False  # As Arcade sets it; pyglet would open a hidden window.
CONTROLLER_TROUBLE = load_controllers()
