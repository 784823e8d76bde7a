"""BlockFall: the game. See docs/architecture.md for the layers."""

__version__ = "0.3.0"
