"""Every colour, size and spacing of the interface, in units of a 1280 by 720 canvas."""

from functools import lru_cache

CANVAS = (1280, 720)

GROUND = "#10131f"
WELL = "#090b14"
GRID = "#181d31"
PANEL = "#191d2e"
RAISED = "#252b43"
HOVER = "#313958"
LINE = "#39416a"
TEXT = "#eef0f8"
MUTED = "#9ba3c2"
FAINT = "#5f678b"
ACCENT = "#5ce0c0"
ACCENT_HOVER = "#8cf0d8"
ACCENT_DIM = "#1d4448"
WARNING = "#f5c15c"
ERROR = "#ff7d87"
VEIL = "#07080fd0"

XS, S, M, L, XL = 4, 8, 16, 24, 40
RADIUS = 8
CONTROL = 36
"""The height of a button or field."""

SMALL, BODY, LARGE, TITLE, HUGE = 15, 17, 22, 30, 72

SWATCHES = (
    "#f2606c", "#f59d47", "#f2d04b", "#b5dc5a", "#6fd46f", "#4fd6a8",
    "#3fd0e0", "#52a6f0", "#7b83f7", "#b673ee", "#f08cc3", "#dfe4ee",
)  # fmt: skip


@lru_cache(maxsize=4096)
def rgba(color: str) -> bytes:
    return bytes.fromhex(color[1:].ljust(8, "f"))


def faded(color: str, opacity: float) -> str:
    return f"{color[:7]}{round(255 * max(0.0, min(1.0, opacity))):02x}"
