"""A friend's challenge: checked, entered in its table, and ready to be raced."""

from collections.abc import Callable
from functools import partial
from operator import getitem

from game.formats.model.replay import ReplayDoc
from game.jobs.task import in_worker
from game.language import altered, joined, listed, sentences, tr, trc
from game.render import theme
from game.replays.highlight import Highlight
from game.session.level_records import LevelRecords
from game.session.options import PlayOptions
from game.storage.daily import is_other_daily
from game.storage.opponents import can_be_raced, opponent_in, opponent_name
from game.text.goals import goal_text, stage_fails_text
from game.text.highlights import highlight_text
from game.text.results import headline_figure
from game.text.rules import set_up_text
from game.ui.screens.browse.offer_dialog import NO_ORIGIN, OfferDialog, Origin
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.play.from_replay import PLAYING_THROUGH, race
from game.ui.screens.play.replay_screen import ReplayScreen
from game.ui.screens.screen import Host
from game.ui.services.imports import Challenge, verified
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, command_row, dialog
from game.ui.views.highlight_view import draw_replay
from game.ui.views.score_table import build_table

_WORDS_WIDTH, _BUTTONS_WIDTH = 372, 540
_LONGEST_CLAIMS = 80
_OTHER_DAILY = tr(
    "Another version made it, so it is not your puzzle of that day. It has its own results."
)


class ChallengeOffer(OfferDialog):
    focus = "race"

    def __init__(self, host: Host, challenge: Challenge, origin: Origin = NO_ORIGIN) -> None:
        super().__init__(host, origin)
        review, self._highlight = challenge.review, challenge.highlight
        self._review, self._opponent = review, opponent_in(review.doc)
        self._records = LevelRecords.of(host.library, review)
        self._is_own = self._records.is_own(review.attempt)
        self._false_claims = altered(listed(review.false_claims), getitem, slice(_LONGEST_CLAIMS))
        self._is_other_daily = is_other_daily(host.library, review.doc.level)
        if review.is_verified:
            self._records.enter_challenge(review, challenge.content)

    def _verdict(self) -> tuple[str, str]:
        if self._review.is_verified:
            verdict = tr("Verified: the game was played again here, and gave this result.")
            own = tr("It is your own, so send it to a friend.") if self._is_own else ""
            return sentences(verdict, own), theme.ACCENT
        if not self._false_claims:
            cause = self._review.too_fast
            return tr(
                "Not verified, and left out of the table: {cause}.", cause=cause
            ), theme.WARNING
        verdict = tr(
            "Not verified, and left out of the table. Its keys give the result above, and not "
            "what it claims ({claims}).",
            claims=self._false_claims,
        )
        if not self._review.level.mode_traits.has_grid:
            tower = tr("A tower can fall differently on another kind of computer.")
            verdict = sentences(verdict, tower)
        return verdict, theme.WARNING

    def _draw_words(self, p: Painter, box: Box) -> None:
        review, column = self._review, Stack(box, theme.XS)
        level = review.doc.level
        p.text(level.name or tr("Untitled"), column.top(theme.TOOL), size=theme.FIGURE, bold=True)
        against = [opponent_name(self._opponent)] if self._opponent else []
        about = joined(" · ", (goal_text(review.level), set_up_text(review.level), *against))
        column.top(p.paragraph(about, column.rest._replace(h=theme.lines(3)), size=theme.SMALL))
        if fails := stage_fails_text(review.level):
            room = column.rest._replace(h=theme.lines(2))
            column.top(p.paragraph(fails, room, theme.WARNING, theme.SMALL))
        if self._is_other_daily:
            room = column.rest._replace(h=theme.lines(2))
            column.top(p.paragraph(_OTHER_DAILY, room, theme.WARNING, theme.SMALL))
        title, value = headline_figure(review.attempt, self._records.ranked_by)
        column.top(theme.S)
        standing = tr("To beat") if review.is_verified else tr("Not verified")
        caption(p, column.top(theme.CAPTION), joined(" · ", (standing, title)))
        p.figure(value, column.top(theme.ITEM), theme.GOLD, theme.GIANT)
        text, color = self._verdict()
        column.top(p.paragraph(text, column.rest, color, theme.LABEL) + theme.S)
        if column.rest.h >= theme.lines(2):
            p.paragraph(level.description, column.rest, size=theme.SMALL)

    def _commands(self) -> list[Command]:
        host, review, doc = self.host, self._review, self._review.doc
        if self._false_claims and not review.level.mode_traits.has_grid:
            label, start = (
                tr("Play its pieces"),
                partial(host.play, doc.level, PlayOptions(seed=doc.seed)),
            )
        else:
            label, start = trc("verb", "Race"), partial(race, host, review)
        do = partial(self.answer, start) if can_be_raced(doc) else None
        return [
            Command("race", label, do, "flag", primary=True),
            Command("watch", tr("Watch"), lambda: host.push(ReplayScreen(host, doc)), "film"),
            Command(
                "edit", tr("Edit the level"), partial(self.answer, partial(host.edit, doc)), "brush"
            ),
        ]

    def build_offer(self, ui: Ui) -> None:
        p, doc = ui.p, self._review.doc
        dare = tr("{name} says: beat this", name=doc.author)
        title = self.origin.titled(dare if doc.author else tr("A friend says: beat this"))
        row, body = dialog(ui, title, 1000, 520).cut_bottom(theme.BUTTON, theme.M)
        left, right = body.cut_left(_WORDS_WIDTH, theme.M)
        self._draw_words(p, left)
        table = self._records.friends
        if len(table.records) > 1:
            build_table(ui, table, right)
        else:
            p.panel(right)
            picture = right.inset(theme.L)
            if isinstance(self._highlight, Highlight):
                line, picture = picture.cut_bottom(theme.TEXT_LINE, theme.S)
                p.text(highlight_text(self._highlight), line, align=CENTRE, bold=True)
            draw_replay(p, doc, self._highlight, picture, theme.CELL_L)
        buttons = Stack(row, theme.S)
        command_row(ui, buttons.right(_BUTTONS_WIDTH), self._commands())
        self.build_skipping(ui, buttons)


def _verify(host: Host, doc: ReplayDoc, then: Callable[[Challenge], object]) -> None:
    await_task(host, PLAYING_THROUGH, in_worker(partial(verified, doc)), then)


def offer_challenge(host: Host, doc: ReplayDoc) -> None:
    _verify(host, doc, lambda challenge: host.push(ChallengeOffer(host, challenge)))


def race_replay(host: Host, doc: ReplayDoc) -> None:
    def start(challenge: Challenge) -> None:
        if challenge.review.is_verified:
            LevelRecords.of(host.library, challenge.review).enter_challenge(*challenge[:2])
        race(host, challenge.review)

    _verify(host, doc, start)
