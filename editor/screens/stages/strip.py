"""A level's stages as a strip of pictures. The other tabs show the one that is chosen."""

from functools import partial

from editor.model.edit_session import EditSession
from editor.model.stage_edits import with_new_stage
from editor.screens.parts.part import Part
from editor.screens.stages.picture import draw_stage
from game.formats import limits
from game.formats.model.level import StageDoc
from game.language import tr
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, card

_TILE = 170


class StageStrip(Part):
    _first = 0

    def _draw_stage(self, ui: Ui, number: int, slot: Box) -> None:
        p, whole = ui.p, self.session.whole_level
        stage = whole.stages[number]
        picture, text = slot.inset(theme.XS).cut_left(theme.ITEM, theme.SNUG)
        draw_stage(p, whole, number, picture)
        top, rest = text.cut_top(theme.M)
        caption(p, top, str(number + 1))
        p.paragraph(stage.name, rest, theme.TEXT, theme.FINE)

    def build(self, ui: Ui, box: Box) -> None:
        session, row = self.session, Stack(box, theme.XS)
        count, at = len(session.stages), session.place.stage
        tip = tr("What every stage has unless it replaces it")
        whole = partial(session.select_stage, None)
        button(
            ui,
            row.left(theme.BUTTON_S),
            "stage:all",
            tr("Whole level"),
            whole,
            chosen=at is None,
            tip=tip,
        )
        add = partial(add_stage, session) if count < limits.STAGES else None
        button(ui, row.right(theme.BAR), "stage:add", tr("Add a stage"), add, "plus")
        before = None if at is None else partial(session.select_stage, at - 1 if at else None)
        after = (
            partial(session.select_stage, 0 if at is None else at + 1) if at != count - 1 else None
        )
        left, right = row.left(theme.COMPACT), row.right(theme.COMPACT)
        button(
            ui,
            left,
            "stage:before",
            tr("Previous stage"),
            before,
            "left",
            shortcut="Ctrl+PageUp",
        )
        button(ui, right, "stage:after", tr("Next stage"), after, "right", shortcut="Ctrl+PageDown")
        room = int(row.rest.w // _TILE)
        if at is not None:  # A neighbour stays in view on each side.
            self._first = max(min(self._first, at - 1), at + 2 - room)
        self._first = max(0, min(self._first, count - room))
        for number, slot in zip(
            range(self._first, count), row.rest.columns(room, theme.XS), strict=False
        ):
            card(
                ui, slot, f"stage:{number + 1}", partial(session.select_stage, number), number == at
            )
            self._draw_stage(ui, number, slot)


def add_stage(session: EditSession, like: StageDoc | None = None) -> None:
    """After the chosen one, or else last."""
    at = len(session.stages) if session.place.stage is None else session.place.stage + 1
    level = with_new_stage(session.whole_level, at, like)
    session.do_to_whole(tr("Add a stage"), level, after=session.place._replace(stage=at))
