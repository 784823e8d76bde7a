"""The buttons for a pack's chosen level."""

from editor.screens.pack.chapter_commands import ChapterCommands
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_row


def build_level_row(ui: Ui, row: Stack, chapters: ChapterCommands, edit: Do, duplicate: Do) -> Box:
    """From the right. Gives the place for More."""
    step, drag = chapters.step, "Move the level {}, or drag its card".format
    commands = (
        Command("duplicate", "Duplicate", duplicate, "copy", "Ctrl+D"),
        Command("earlier", "Earlier", step(-1), "left", "Ctrl+Left", drag("earlier")),
        Command("later", "Later", step(1), "right", "Ctrl+Right", drag("later")),
        Command("remove", "Remove", chapters.remove_level, "bin", "Delete", "Remove the level"),
    )
    more = row.right(ui.p.width_of("More") + theme.TALL)
    icons = row.right(len(commands) * (theme.BAR + theme.XS) - theme.XS)
    place = row.right(ui.p.width_of("Edit") + theme.TALL)
    button(ui, place, "edit-this-level", "Edit", edit, "brush", shortcut="E", tip="Edit the level")
    command_row(ui, icons, commands, theme.XS)
    return more
