"""Choosing a backdrop, a cell style and music from pictures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, get_args

from game.engine.board.board import Board
from game.formats.model.look import TRACKS, BackdropName, CellStyle, LookDoc, TrackName
from game.language import tr, trc
from game.render import theme
from game.render.scenery.backdrops import SCENERIES
from game.text.looks import BACKDROP_TITLES, CELL_STYLE_TITLES, TRACK_TITLES
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, card
from game.ui.views.backdrop import Backdrop
from game.ui.views.cells import draw_gallery

PICTURE_SHAPE = 16 / 9
"""Width over height. Pictures of one shape share their scenery's meshes."""
_COLUMNS = 5
_MOODS: dict[TrackName, str] = {
    "night-freight": trc("mood of music", "Driving"),
    "pocket-change": trc("mood of music", "Swinging"),
    "slow-orbit": trc("mood of music", "Drifting"),
    "tin-parade": trc("mood of music", "Jaunty"),
    "fuse": trc("mood of music", "Ticking"),
    "low-tide": trc("mood of music", "Calm"),
    "thimble-waltz": trc("mood of music", "Whirling"),
    "rivals": trc("mood of music", "Fierce"),
    "thin-air": trc("mood of music", "Spacious"),
}
_HEADINGS = {"backdrop": tr("Backdrop"), "cells": trc("cell style", "Cells")}
_TITLES = {"backdrop": BACKDROP_TITLES, "cells": CELL_STYLE_TITLES, "music": TRACK_TITLES}
_UNSET = {
    "backdrop": tr("Automatic"),
    "cells": trc("cell style", "The usual"),
    "music": trc("music", "The player's"),
}


def draw_backdrop(p: Painter, name: BackdropName | None, box: Box) -> None:
    """Without a name each level gets one that suits its rules, so the picture is blank."""
    if not name:
        p.rect(box, theme.WELL)
        return
    with p.clipped(box):
        p.kept(("backdrop", name), lambda: Backdrop(SCENERIES[name], 1)).draw(p, box)


def draw_look(p: Painter, look: LookDoc, shapes: Sequence[Board], box: Box) -> None:
    draw_backdrop(p, look.backdrop, box)
    before, p.cell_style = p.cell_style, look.cells
    draw_gallery(p, shapes, box.inset(theme.S), theme.CELL_L)
    p.cell_style = before


class LookPicker(NamedTuple):
    look: LookDoc
    change: Callable[[LookDoc], object]
    around: LookDoc
    """What it gets where it chooses nothing."""
    whose: str
    """Names that, as in "The pack's"."""
    shapes: Sequence[Board]
    automatic: BackdropName | None = None
    """The backdrop that suits the rules, where there is one level."""

    def _tiles(
        self, ui: Ui, box: Box, field: str, names: Sequence[str]
    ) -> list[tuple[LookDoc, str, Box]]:
        """For each choice, the look that it would give, its title and the room on its card."""
        choices = [None, *names]
        slots = box.grid(_COLUMNS, len(choices) // _COLUMNS, theme.SNUG)
        unset = self.whose if getattr(self.around, field) else _UNSET[field]
        tiles = []
        for name, slot in zip(choices, slots, strict=True):
            look, is_chosen = self.look.changed(**{field: name}), getattr(self.look, field) == name
            card(ui, slot, f"{field}:{name or 'none'}", partial(self.change, look), is_chosen)
            shown = look.over(self.around).over(LookDoc(backdrop=self.automatic))
            tiles.append((shown, _TITLES[field][name] if name else unset, slot.inset(theme.SNUG)))
        return tiles

    def _pictures(
        self, ui: Ui, column: Stack, field: str, names: Sequence[str], high: float
    ) -> None:
        p, rows = ui.p, (len(names) + 1) // _COLUMNS
        caption(p, column.top(theme.CAPTION), _HEADINGS[field])
        for look, title, room in self._tiles(ui, column.top(rows * high), field, names):
            label, picture = room.cut_bottom(theme.CAPTION, theme.XXS)
            if field == "cells":
                draw_look(p, look, self.shapes[:2], picture)
            elif look.backdrop:
                draw_backdrop(p, look.backdrop, picture)
            else:
                p.paragraph(
                    tr("Each level gets one that suits it"),
                    picture.inset(theme.S, theme.M),
                    theme.MUTED,
                    theme.FINE,
                    CENTRE,
                )
            p.text(title, label, size=theme.SMALL, align=CENTRE)

    def build(self, ui: Ui, box: Box, why_silent: str) -> None:
        p, column = ui.p, Stack(box, theme.SNUG)
        music = column.bottom(2 * (theme.TALL + theme.SNUG))
        heading = column.bottom(theme.CAPTION)
        high = (column.rest.h - 2 * theme.CAPTION - 3 * theme.SNUG) / 3
        self._pictures(ui, column, "backdrop", get_args(BackdropName), high)
        self._pictures(ui, column, "cells", get_args(CellStyle), high)
        caption(p, heading, tr("Music"))
        hint = why_silent or tr("Choose a track to hear it.")
        p.text(hint, heading.cut_left(theme.BUTTON_S)[1], theme.MUTED, theme.FINE, RIGHT)
        for look, title, room in self._tiles(ui, music, "music", TRACKS):
            name, mood = room.rows(2)
            p.text(title, name, size=theme.SMALL, align=CENTRE)
            about = _MOODS[look.music] if look.music else tr("From their settings")
            p.text(about, mood, theme.MUTED, theme.FINE, CENTRE)
