"""The buttons for a pack's chosen level."""

from editor.screens.pack.chapter_commands import ChapterCommands
from game.language import tr, trc
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_row

_ICONS_WIDTH = 4 * (theme.BAR + theme.XS) - theme.XS


def level_row_width(p: Painter) -> float:
    """With a gap before each of its three parts."""
    labels = p.width_of(tr("More")) + p.width_of(tr("Edit"))
    return labels + 2 * theme.TALL + _ICONS_WIDTH + 3 * theme.SNUG


def build_level_row(ui: Ui, row: Stack, chapters: ChapterCommands, edit: Do, duplicate: Do) -> Box:
    """From the right. Gives the place for More."""
    step = chapters.step
    earlier = tr("Move the level earlier, or drag its card")
    later = tr("Move the level later, or drag its card")
    commands = (
        Command("duplicate", tr("Duplicate"), duplicate, "copy", "Ctrl+D"),
        Command("earlier", trc("in an order", "Earlier"), step(-1), "left", "Ctrl+Left", earlier),
        Command("later", trc("in an order", "Later"), step(1), "right", "Ctrl+Right", later),
        Command(
            "remove",
            tr("Remove"),
            chapters.remove_level,
            "bin",
            shortcut="Delete",
            tip=tr("Remove the level"),
        ),
    )
    more = row.right(ui.p.width_of(tr("More")) + theme.TALL)
    icons = row.right(_ICONS_WIDTH)
    place = row.right(ui.p.width_of(tr("Edit")) + theme.TALL)
    button(
        ui,
        place,
        "edit-this-level",
        tr("Edit"),
        edit,
        "brush",
        shortcut="E",
        tip=tr("Edit the level"),
    )
    command_row(ui, icons, commands, theme.XS)
    return more
