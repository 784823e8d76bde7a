"""What the pages of the settings are laid out with."""

from game.language import percent, tr
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption


def section(p: Painter, box: Box, title: str, icon: str, taken: float = 0) -> tuple[Box, Stack]:
    """A panel with a heading. Gives that, of whose end controls may have `taken`, and the room
    under it."""
    p.panel(box)
    heading, body = box.inset(theme.L, theme.ROOMY).cut_top(theme.CONTROL, theme.XS)
    sign, heading = heading.cut_left(theme.ICON_L, theme.S)
    p.icon(icon, sign.cx, sign.cy, theme.ACCENT, theme.ICON)
    caption(p, heading.cut_right(taken)[1], title)
    return heading, Stack(body, theme.S)


def described(p: Painter, row: Box, label: str, about: str, width: float) -> Box:
    """A name, with a line under it that explains it. Gives the place for its control."""
    control, words = row.cut_right(width, theme.S)
    title, note = words.centred(words.w, theme.TALL).rows(2) if about else (words, words)
    p.text(label, title)
    p.text(about, note, theme.MUTED, theme.FINE)
    return control.centred(width, theme.CONTROL)


def with_percent(p: Painter, box: Box, hundredths: int) -> Box:
    """Writes it at the end. Gives the place for its slider."""
    figure, track = box.cut_right(theme.ITEM)
    p.text(
        percent(hundredths / 100) if hundredths else tr("Off"),
        figure,
        size=theme.SMALL,
        align=RIGHT,
    )
    return track
