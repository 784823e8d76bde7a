"""The public home of `to_fumen`."""

from game.formats.foreign.fumen.levels import to_fumen

__all__ = ["to_fumen"]
