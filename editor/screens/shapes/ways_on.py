"""The steps that lead on from drawing shapes: a level, a mode or a campaign."""

from contextlib import suppress

from editor.model.drafts import as_level
from editor.model.edit_session import Tab
from editor.model.guidance import has_no_cell
from editor.model.pack.first_draft import new_campaign
from editor.screens.parts.part import Part
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.language import tr
from game.render import theme
from game.render.art import emblem
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, card
from game.ui.views.cells import draw_centred

_CARD = 76


class WaysOn(Part):
    def _make_a_level(self) -> None:
        draft = self.session.whole
        if has_no_cell(draft):
            self.host.tell(tr("You have drawn no shape yet, so the level got the usual seven."))
        level = LevelDoc(name=draft.name) if has_no_cell(draft) else as_level(draft)
        self.session.do(tr("Make a level"), level)
        self.bench.show_tab(Tab.BOARD)

    def make_a_campaign(self) -> None:
        like = None
        with suppress(BadInputError):
            like = as_level(self.session.document())
        campaign = new_campaign(like=like)
        if like and like.gives_a_medal:  # A level that is finished opens it.
            self.bench.open_beside(campaign.changed(levels=(like, *campaign.levels[1:])))
        else:
            self.host.edit(campaign)

    def build(self, ui: Ui, box: Box) -> None:
        """At the bottom of the box."""
        p, column = ui.p, Stack(box, theme.S)
        height = min(_CARD, (box.h - theme.CAPTION) / 3 - theme.S)
        for id, label, about, drawing, do in (
            (
                "make-a-campaign",
                tr("Make a campaign"),
                tr("Levels in chapters, with a story"),
                "...c ..yy .ggg bbbb",  # not shown
                self.make_a_campaign,
            ),
            (
                "start-from-a-mode",
                tr("Start from a mode"),
                tr("Put your shapes into any game"),
                "rr.b r..b .ggb yygg",  # not shown
                self.bench.start_anew,
            ),
            (
                "make-a-level",
                tr("Make a level"),
                tr("Add a board, a goal, a bomb"),
                ".... b..g b*.g rrrg",  # not shown
                self._make_a_level,
            ),
        ):
            card(ui, slot := column.bottom(height), id, do)
            picture, text = slot.inset(theme.ROOMY, height / 6).cut_left(
                _CARD - theme.L, theme.ROOMY
            )
            draw_centred(p, emblem(drawing), picture, theme.CELL_S)
            if height >= theme.ITEM:
                text, second = text.rows(2)
                p.text(about, second, theme.MUTED, theme.FINE)
            p.text(label, text, bold=True)
        caption(p, column.bottom(theme.CAPTION), tr("Go further"))
