"""The settings for players who practise their speed and their keys."""

from game.language import tr
from game.render import theme
from game.storage.settings_file import SettingsFile
from game.ui.screens.settings.rows import described
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import segments, toggle

_WHEN = {"races": tr("In races"), "always": tr("Always"), "never": tr("Never")}
_WHERE = {
    "races": tr("In levels that are played against the clock for records, but not in a pack"),
    "always": tr("Wherever they can be counted"),
    "never": tr("Neither beside the well nor in a result's details"),
}
_RESTART = tr("Restart on a wasted key")
_WASTE = tr("When a piece takes more moves and turns than it needs")


def build_restart_switch(ui: Ui, row: Box, store: SettingsFile, label: str = _RESTART) -> None:
    def change(value: bool) -> None:
        store.set(restart_on_waste=value)

    toggle(ui, row, "restart_on_waste", label, store.value.restart_on_waste, change, _WASTE)


def build_skill_settings(ui: Ui, box: Box, store: SettingsFile) -> None:
    def change(when: str) -> None:
        store.set(skill_figures=when)

    panels = box.columns(2, theme.S)
    for panel in panels:
        ui.p.panel(panel)
    figures, restart = (one.centred(one.w - 2 * theme.L, theme.ITEM) for one in panels)
    place = described(ui.p, figures, tr("Speed figures"), tr("Pace and wasted keys"), theme.SIDEBAR)
    segments(ui, place, "skill_figures", _WHEN, store.value.skill_figures, change, _WHERE)
    described(
        ui.p, restart, _RESTART, tr("In races against the clock, and in practice"), theme.BUTTON
    )
    build_restart_switch(ui, restart, store, "")
