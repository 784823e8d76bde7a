"""A playtest's report: one verdict, its reason, the game that shows it and one offer."""

from collections.abc import Callable
from functools import partial

from editor.model.drafts import as_level
from editor.model.shapes.set_edits import reweighted
from editor.screens.goal.playtest_pages import COLORS, PlaytestPages
from editor.screens.goal.playtest_proof import ProofScreen
from editor.screens.parts.part import Part
from game.formats.building import to_level
from game.jobs.playtest import summary
from game.jobs.playtest.run import PlaytestRun
from game.jobs.playtest.subjects import as_played
from game.language import tr, trc
from game.render import theme
from game.search.playtest.fairness import Fairness, TrialResults
from game.search.playtest.trials import Trial
from game.text import playtest_findings
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control
from game.ui.toolkit.painter import CENTRE, RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_button, dialog, segments, work_bar

_VERDICT_HEIGHT, _OFFER_HEIGHT, _PAGES_HEIGHT = 136, 72, 262
_BASES = {
    summary.CERTAIN: tr("This follows from the rules, whoever plays"),
    summary.SIMULATED: tr("This is how bots with a person's reaction time and key rate did"),
}


class PlaytestReport(Dialog):
    focus = "done"
    page = "players"

    def __init__(
        self,
        host: Host,
        run: PlaytestRun,
        last: TrialResults | None,
        apply: Callable[[PlaytestRun], object],
    ) -> None:
        super().__init__(host)
        self.run, self._apply = run, apply
        self._pages = PlaytestPages(run, last, self._watch)

    def keep_up(self) -> None:
        run = self.run
        if run.done:
            return
        was_judged = bool(run.finding)
        run.poll()
        if run.failure:
            self.close()
            self.host.warn(tr("The playtest failed: {cause}.", cause=run.failure))
        elif run.done:
            self.host.ui.animate()
        if run.finding and not was_judged:
            self._pages.stage = run.finding.stage or 0
            if run.shapes_decide:
                self.page = "shapes"
            elif len({stage.judgement for stage in run.stages}) > 1:
                self.page = "stages"

    def removed(self) -> None:
        self.run.cancel()

    def _watch(self, game: Trial, stage: int | None) -> None:
        doc = as_played(self.run.doc, stage)
        level = self.run.level if stage is None else to_level(doc)
        self.host.push(ProofScreen(self.host, level, game, doc.looks))

    def build(self, ui: Ui) -> None:
        run = self.run
        has_offer = bool(run.finding and (run.finding.judgement.wants_change or run.shapes_decide))
        has_pages = run.level.mode_traits.has_grid
        parts = [
            _VERDICT_HEIGHT,
            *[_OFFER_HEIGHT] * has_offer,
            *[_PAGES_HEIGHT + theme.ROW] * has_pages,
        ]
        frame = 2 * theme.L + theme.ROW + theme.M + theme.BUTTON
        height = frame + sum(part + theme.ROOMY for part in parts)
        page = Stack(dialog(ui, tr("Playtest"), theme.DIALOG_FULL, height), theme.ROOMY)
        self._build_verdict(ui, page.top(_VERDICT_HEIGHT))
        if has_offer:
            self._build_offer(ui, page.top(_OFFER_HEIGHT))
        row = Stack(page.bottom(theme.BUTTON), theme.M)
        if has_pages:
            self._build_pages(ui, page.rest)
        is_main = run.done and not summary.offer(run)
        label = tr("Done") if run.done else tr("Cancel")
        button(ui, row.right(theme.BUTTON_S), "done", label, self.close, primary=is_main)
        if not run.done:
            work_bar(ui, row.rest, run.progress)

    def _build_verdict(self, ui: Ui, box: Box) -> None:
        p, run = ui.p, self.run
        p.panel(box)
        side, box = box.inset(theme.M, theme.ROOMY).cut_right(theme.BUTTON_L, theme.L)
        heading, below = box.cut_top(theme.BAR, theme.XXS)
        if not run.finding:
            p.text(tr("Playing…"), heading, theme.MUTED, theme.TITLE, bold=True)
            p.paragraph(playtest_findings.METHOD, below)
            return
        title, place, basis, reason = summary.headline(run)
        color, line = COLORS[run.finding.judgement], Stack(heading, theme.M)
        if run.shapes_decide:
            color = theme.WARNING if run.fairness is Fairness.HARSHER else theme.ERROR
        p.text(
            title,
            line.left(p.width_of(title, theme.TITLE, True) + 1),
            color,
            theme.TITLE,
            bold=True,
        )
        tag = line.left(p.width_of(basis, theme.FINE) + theme.L)
        tag = tag.centred(tag.w, theme.TEXT_LINE)
        p.rect(tag, theme.RAISED, theme.ROUND)
        p.text(basis, tag, theme.MUTED, theme.FINE, CENTRE)
        ui.add(Control("basis", tag, tip=_BASES[basis], focusable=False))
        p.text(place, line.rest, size=theme.SUBTITLE, bold=True)
        p.paragraph(reason, below, theme.TEXT)
        watch, tip = partial(self._watch, *summary.proof(run)), tr("The game that shows it")
        place_of_button = side.centred(side.w, theme.BUTTON)
        button(
            ui,
            place_of_button,
            "watch",
            trc("a recorded game", "Watch"),
            watch,
            "play",
            shortcut="W",
            tip=tip,
        )

    def _build_offer(self, ui: Ui, box: Box) -> None:
        p, run = ui.p, self.run
        offer = summary.offer(run) if run.done else None
        p.panel(box)
        side, box = box.inset(theme.M, theme.ROOMY).cut_right(theme.BUTTON_L, theme.L)
        if not offer:
            text = summary.without_offer(run) if run.done else tr("Trying changes that may help…")
            p.text(text, box, theme.MUTED)
            return
        change, result = box.cut_top(theme.TITLE_LINE)
        p.text(tr("Try this: {change}", change=offer[0]), change, size=theme.SUBTITLE, bold=True)
        p.text(offer[1], result, theme.MUTED, theme.SMALL)
        do, tip = partial(self.answer, partial(self._apply, run)), tr("As one step to undo")
        command = Command("apply", tr("Apply"), do, "tick", "A", tip, primary=True)
        command_button(ui, side.centred(side.w, theme.BUTTON), command)

    def _build_pages(self, ui: Ui, box: Box) -> None:
        pages = self._pages
        names = {"players": tr("Players"), "stages": tr("Stages"), "shapes": tr("Shapes")}
        if not self.run.stages:
            del names["stages"]
        if not self.run.seeds:
            del names["shapes"]
        self.page = self.page if self.page in names else "players"
        bar, box = box.cut_top(theme.ROW * (len(names) > 1), theme.ROOMY)
        tabs, rest = bar.cut_left(len(names) * theme.BUTTON_S, theme.M)
        if len(names) > 1:
            segments(ui, tabs, "page", names, self.page, partial(setattr, self, "page"))
        ui.p.text(pages.comparison(), rest, theme.MUTED, theme.LABEL, RIGHT)
        {"players": pages.players, "stages": pages.stages, "shapes": pages.shapes}[self.page](
            ui, box
        )


class PlaytestLauncher(Part):
    _run: PlaytestRun | None = None
    _last: TrialResults | None = None
    """Of the latest run that got as far as its verdict."""

    def start(self) -> None:
        """Of the whole level, whichever stage is shown."""
        if not self.bench.checked(tr("This cannot be playtested yet")):
            return
        if self._run and self._run.finding and self._run.own.trials:
            self._last = self._run.own
        doc, level = as_level(self.session.document()), self.session.engine_level()
        self._run = PlaytestRun(doc, earlier=self._run, level=level)
        self.host.push(PlaytestReport(self.host, self._run, self._last, self._apply))

    def _apply(self, run: PlaytestRun) -> None:
        session, offer = self.session, summary.offer(run)
        assert offer
        if run.suggestion and summary.offers_weights(run):
            session.do_to_whole(
                tr("Suggested weights"), reweighted(session.whole, run.suggestion.weights)
            )
        elif run.remedy:
            # Only what differs, since the draft may have blank shapes that the playtest left out.
            new = vars(run.remedy.level).items()
            fields = {name: value for name, value in new if value != getattr(run.doc, name)}
            session.do_to_whole(tr("Playtest's change"), session.whole_level.changed(**fields))
        self.host.tell(tr("Done: {change}. Ctrl+Z takes it back.", change=offer[0]))
