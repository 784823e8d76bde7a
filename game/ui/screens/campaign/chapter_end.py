"""What follows a chapter's finale: its ending, and the offer to make a level like it."""

from game.language import tr, trn
from game.render import theme
from game.session.campaign import CampaignProgress
from game.text.campaigns import chapter_name
from game.ui.screens.campaign.heading import way_to_chapter
from game.ui.screens.campaign.own_level import MAKE_ONE, make_one_like, model_in
from game.ui.screens.dialogs.questions import Answer, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog
from game.ui.views.celebration import Celebration
from game.ui.views.medal_views import draw_medal
from game.ui.views.story_view import draw_story
from game.ui.views.thumbnails import draw_document

_SIZE = theme.DIALOG_XL, 480
_MOST_MEDALS = 8


class ChapterEnd(Dialog):
    focus = "go-on"

    def __init__(self, host: Host, progress: CampaignProgress, chapter: int, go_on: Do) -> None:
        super().__init__(host)
        self._progress, self._chapter, self._go_on = progress, chapter, go_on
        self._is_last = chapter == len(progress.spans) - 1
        self._model = progress.pack.level_alone(model_in(progress.pack, chapter))
        self._celebration = Celebration(host, grand=self._is_last)

    def back(self) -> None:
        self.answer(self._go_on)

    def _make(self) -> None:
        self.back()
        make_one_like(self.host, self._model)

    def _way_on(self) -> tuple[str, str]:
        """What there is to say, and the main button."""
        progress, following = self._progress, self._chapter + 1
        if progress.is_test:
            return tr("A player sees this after the finale."), tr("Back to the map")
        if self._is_last:
            tally = trn(
                "You have {won} of {count} medal.",
                "You have {won} of {count} medals.",
                progress.most,
                won=progress.count,
            )
            return tally, tr("Back to the map")
        label = tr("Back to the map") if progress.missing(following) else tr("Next chapter")
        return way_to_chapter(progress, following), label

    def _draw_medals(self, p: Painter, row: Box) -> None:
        medals = [self._progress.medals[index] for index in self._progress.spans[self._chapter]]
        for medal, slot in zip(medals[-_MOST_MEDALS:], row.columns(_MOST_MEDALS), strict=False):
            draw_medal(p, slot, medal or 1, medal > 0)

    def _build_offer(self, ui: Ui, box: Box) -> None:
        ui.p.panel(box, theme.PANEL, theme.LARGE_RADIUS)
        column = Stack(box.inset(theme.M), theme.S)
        button(ui, column.bottom(theme.BUTTON), "make-a-level", MAKE_ONE, self._make, "brush")
        words = tr("Your turn: change its board, try it, and send it to a friend.")
        ui.p.note(words, column.bottom(theme.lines(3)), theme.MUTED, 3)
        draw_document(ui.p, self._model, column.rest, 6, theme.CELL_L)

    def build(self, ui: Ui) -> None:
        p, pack = ui.p, self._progress.pack
        name = (
            (pack.name or tr("The campaign"))
            if self._is_last
            else chapter_name(pack, self._chapter)
        )
        offer, left = dialog(ui, tr("{name}: the end", name=name), *_SIZE).cut_right(
            theme.SIDEBAR, theme.L
        )
        column, (news, label) = Stack(left, theme.M), self._way_on()
        self.buttons(ui, column.bottom(theme.BUTTON), Answer("go-on", label, self._go_on))
        p.text(news, column.bottom(theme.TITLE_LINE), theme.ACCENT, theme.SUBTITLE, bold=True)
        self._draw_medals(p, column.bottom(theme.ITEM))
        ending = pack.chapters[self._chapter].ending or tr("You have won the finale.")
        draw_story(p, ending, column.rest, theme.LARGE)
        self._build_offer(ui, offer)
        if ui.on_top:
            self._celebration.draw(ui, p.canvas.centred(*_SIZE))
