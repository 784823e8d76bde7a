"""BlockFall: the game. See docs/architecture.md for the layers."""
