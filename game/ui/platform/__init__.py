"""All that talks to Arcade and pyglet, and so all that differs between systems."""

import arcade  # noqa: F401 - pyglet loaded before it would open a hidden window of its own
