"""The public home of `to_fumen`."""

from game.formats.importers.fumen.levels import to_fumen

__all__ = ["to_fumen"]
