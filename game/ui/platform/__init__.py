"""All that talks to Arcade and pyglet, and so all that differs between systems."""

import os

# Otherwise pyglet asks the driver for errors after every OpenGL call. The tests turn it on.
os.environ.setdefault("PYGLET_DEBUG_GL", "0")

import arcade  # noqa: F401 - pyglet loaded before it would open a hidden window of its own
