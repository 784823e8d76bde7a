"""The way to Make puzzles from every tab of the editor."""

from editor.model.edit_session import EditSession, Tab
from game.language import tr
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button

_LABEL, _KEY = tr("Make puzzles"), "Ctrl+G"


def build_way_to_puzzles(ui: Ui, footer: Box, session: EditSession, go: Do) -> Box:
    """Gives what is left of the footer. The Goal tab has a button of its own, and a level with
    a queue is a puzzle already."""
    level = session.level
    if not level.mode_traits.has_grid or session.place.tab is Tab.GOAL or level.queue:
        return footer
    place, footer = footer.cut_right(theme.FIELD_M, theme.S)
    tip = tr("A pack of proven puzzles with these shapes and rules")
    button(ui, place, "make-puzzles", _LABEL, go, "spark", shortcut=_KEY, tip=tip)
    return footer
