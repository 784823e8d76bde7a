"""Whether this computer can play online. Asking does not load the network library."""

from functools import cache
from importlib.util import find_spec

from game.language import tr


@cache
def missing_reason() -> str:
    """A sentence, or "" if nothing is missing."""
    if find_spec("iroh"):
        return ""
    return tr(
        "Online play needs the network library iroh, which is not installed. "
        "It is not made for Intel Macs or for Windows on ARM."
    )
