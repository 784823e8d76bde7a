"""The bots. A new one is a subclass of `interface.Bot` and a row in `registry.BOTS`."""
