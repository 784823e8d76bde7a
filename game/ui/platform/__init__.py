"""All that talks to Arcade and pyglet, and so all that differs between systems."""
