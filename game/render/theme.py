"""The colours of the interface, and its scales of sizes in units of a 1280 by 720 canvas."""

from functools import lru_cache
from math import ceil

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
FAINT = "#737ca3"
ACCENT = "#5ce0c0"
ACCENT_HOVER = "#8cf0d8"
ACCENT_DIM = "#1d4448"
WARNING = "#f5c15c"
ERROR = "#ff7d87"
HURT = "#ff2038"
GOLD, QUAD, SPIN = "#ffd76a", "#62dcff", "#d59bff"
"""The colours of callouts."""
STONE = "#4a5380"
"""Of walls."""
MEDAL_COLORS = {1: "#e89a62", 2: "#cdd8ec", 3: "#ffcf45"}
"""Of each medal's metal and of its words, by its number."""
VEIL = "#07080fd0"

# Gaps and margins.
XXS, XS, SNUG, S, ROOMY, M, L, XL = 2, 4, 6, 8, 12, 16, 24, 40

# Corners and lines.
SMALL_RADIUS, RADIUS, LARGE_RADIUS = 5, 8, 14
ROUND = 999
"""As a radius, it makes a circle or a pill."""
OUTLINE, WALL = 2, 3
TETHER = 0.11
"""The width of its dots, in cells."""

# Text.
TINY, FINE, SMALL, LABEL, BODY = 12, 14, 15, 16, 17
SUBTITLE, LARGE, FIGURE, TITLE, BANNER, GRAND, GIANT, HUGE = 20, 22, 26, 30, 34, 44, 52, 72
LINE_HEIGHT = 1.4

# Heights: of a line of text, then of controls, then of an item in a list.
NOTE_LINE, CAPTION, TEXT_LINE, TITLE_LINE = 18, 21, 24, 28
COMPACT, ROW, CONTROL, TOOL, BAR, BUTTON, TALL = 32, 34, 36, 38, 40, 44, 48
ITEM = 60

# Widths.
BUTTON_S, BUTTON_M, BUTTON_L = 116, 140, 180
FIELD_S, FIELD_M, FIELD_L, FIELD_XL = 140, 170, 200, 360
SIDEBAR_S, SIDEBAR = 200, 300
DIALOG_S, DIALOG_M, DIALOG_L, DIALOG_XL, DIALOG_FULL = 500, 620, 840, 940, 1140

# Icons, and the largest cell of a picture.
ICON_S, ICON, ICON_L, ICON_XL = 15, 18, 24, 34
CELL_XS, CELL_S, CELL_M, CELL_L, CELL_XL, CELL_XXL = 11, 13, 18, 28, 40, 56

SWATCHES = (
    "#f2606c", "#f59d47", "#f2d04b", "#b5dc5a", "#6fd46f", "#4fd6a8",
    "#3fd0e0", "#52a6f0", "#7b83f7", "#b673ee", "#f08cc3", "#dfe4ee",
)  # fmt: skip


def lines(count: int, size: float = SMALL) -> int:
    """The height of a paragraph."""
    return ceil(count * size * LINE_HEIGHT)


@lru_cache(maxsize=4096)
def rgba(color: str) -> bytes:
    return bytes.fromhex(color[1:].ljust(8, "f"))


def shares(color: str) -> tuple[float, float, float]:
    red, green, blue, _ = rgba(color)
    return red / 255, green / 255, blue / 255


@lru_cache(maxsize=4096)
def mixed(color: str, other: str, share: float) -> str:
    """An opaque colour, `share` of the way to the other."""
    pairs = zip(rgba(color)[:3], rgba(other), strict=False)
    share = max(0.0, min(1.0, share))
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def faded(color: str, opacity: float) -> str:
    return f"{color[:7]}{round(255 * max(0.0, min(1.0, opacity))):02x}"
