"""The editor: a bar of commands, tabs over one document, and a line of problems."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from editor.model.board.stamps import is_copy_of_cells
from editor.model.drafts import Draft, as_level, finished, shapes_in
from editor.model.edit_session import TAB_NAMES, EditSession, SpecialsView, Tab
from editor.model.guidance import Headway, is_tiling, opening_place
from editor.model.recovery import Work
from editor.screens.board.tab import BoardTab
from editor.screens.document_screen import DocumentScreen, first_name
from editor.screens.goal.proof_panel import PROOF_KEYS
from editor.screens.goal.tab import GoalTab
from editor.screens.parts.fitting import fitted_columns
from editor.screens.parts.folds import Folds
from editor.screens.parts.guide_line import GuideLine
from editor.screens.parts.part import STAGE_KEY
from editor.screens.parts.problem_bar import ProblemBar
from editor.screens.parts.solution_badge import SolutionBadge
from editor.screens.puzzles.way_in import build_way_to_puzzles
from editor.screens.rules.tab import RulesTab
from editor.screens.shapes.import_shapes import use_of_shapes
from editor.screens.shapes.tab import ShapesTab
from editor.screens.specials.tab import FIELDS, SpecialsTab
from editor.screens.stages.strip import StageStrip
from editor.screens.stages.tab import StagesTab
from game.engine.playback import Recording
from game.formats.checks.shape_set import set_problems
from game.formats.completion import complete_set
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.model.look import NO_LOOK, LookDoc
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError, Problem, has_error
from game.jobs.task import in_turns
from game.language import sentences, tr, trn
from game.render import theme
from game.session.options import PlayOptions
from game.storage.versioned import FileVersion
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question, TextQuestion
from game.ui.screens.screen import Host
from game.ui.services.change_notices import ChangeNotices
from game.ui.services.pending_task import Pending
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do, Shortcut
from game.ui.toolkit.surfaces import page_ground
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_button, problem_line

_USUAL_RULES = RulesDoc()
_FIRST_FOCUS = {
    Tab.SHAPES: "canvas",
    Tab.BOARD: "board",
    Tab.RULES: "page:basics",
    Tab.GOAL: "shapes-to-queue",
    Tab.STAGES: "add-a-stage",
}
_TAB_OF_FIELD = {
    **dict.fromkeys(("shapes", "weights"), Tab.SHAPES),
    **dict.fromkeys(("board", "outlines"), Tab.BOARD),
    **dict.fromkeys(("rules", "well", "garbage"), Tab.RULES),
    **dict.fromkeys(("stages", "repeat"), Tab.STAGES),
}
"""Any other field of a level is on the Goal tab."""


_TAKEN_BACK = {
    "pack": tr("The level is in its pack, which is not saved yet."),
    "campaign": tr("The level is in its campaign, which is not saved yet."),
}
_WIDEST_TABS = 600
_DRAW_KEY = "Space"  # not shown


class PackLink(NamedTuple):
    """What the editor of one level may ask of the pack that it belongs to."""

    take_back: Callable[[LevelDoc], object]
    save: Callable[[Do | None], object]
    look: LookDoc
    kind: str
    """What its designer calls it: a pack or a campaign."""
    level_name: str
    """What it calls the level while that has no name."""
    whereabouts: str


class Editor(DocumentScreen):
    focus = "canvas"
    drawing_keys = (
        (_DRAW_KEY, tr("Draw or erase a cell")),
        (tr("Shift+Arrows"), tr("Draw a stroke")),
    )

    def __init__(
        self,
        host: Host,
        draft: Draft,
        origin: FileVersion | None = None,
        saved: bool = True,
        pack: PackLink | None = None,
    ) -> None:
        self.session = EditSession(draft, saved)
        super().__init__(host, self.session.history, origin, self.session.stock_words)
        self._pack, self.session.pack_look = pack, pack.look if pack else NO_LOOK
        if pack:
            self.unnamed, self.session.pack_kind = pack.level_name, pack.kind
        is_copy = isinstance(draft, LevelDoc) and saved and not (draft.name or origin or pack)
        is_copy &= draft != LevelDoc()
        self.folds, self.guide = (
            Folds(host),
            GuideLine(self, is_copy, pack.whereabouts if pack else ""),
        )
        self.board, self.goal = BoardTab(self), GoalTab(self)
        self.proof, self.rules, self.strip = self.goal.prover, RulesTab(self), StageStrip(self)
        self.shapes, self.specials = ShapesTab(self), SpecialsTab(self)
        self.tabs = {
            Tab.SHAPES: self.shapes,
            Tab.BOARD: self.board,
            Tab.RULES: self.rules,
            Tab.GOAL: self.goal,
            Tab.STAGES: StagesTab(self, self.proof.play_stage),
            Tab.SPECIALS: self.specials,
        }
        self._notices = ChangeNotices()
        self.problem_bar, self.badge = ProblemBar(self, self._go_to), SolutionBadge(self)
        if isinstance(draft, LevelDoc):
            place = opening_place(draft, is_copy)
            if is_copy:
                drawings = (one.rows for one in shapes_in(draft).shapes)
                self.session.shape_checker.borrowed = frozenset(drawings)
            self.session.select_stage(place.stage)
            self.show_tab(place.tab)
            if is_tiling(draft):
                self.board.set_material("wall")
        self.session.meant_holes = host.settings.meant_holes
        task = in_turns(self.session.work_ahead)
        self._opening = Pending(host.ui, task, lambda _: None, lambda _: None)
        """With a thousand shapes, that takes longer than a frame."""
        self.overlay = not task.is_done  # The screen before stays in view until then.

    @property
    def holds_input(self) -> bool:
        return self.overlay and not self._opening.is_noticed

    @property
    def look(self) -> LookDoc:
        """The board is drawn in the level's style, and its music is heard while it is chosen."""
        if self.session.place.tab is Tab.BOARD:
            return LookDoc(cells=self.session.look.cells)
        if self.session.place.tab != Tab.RULES or self.rules.page != "look":
            return NO_LOOK
        return LookDoc(music=self.session.look.music)

    def document(self) -> Draft:
        return self.session.document()

    def save(self, then: Do | None = None, ask: bool = False) -> None:
        if ask or not self._pack:
            super().save(then, ask)
        elif self.checked(tr("This cannot be saved yet")):
            if remark := self.written():
                self.host.tell(remark)
            # From here on the pack guards the work, also if its own save is called off.
            self.history.mark_saved()
            self._pack.save(then)

    def back(self) -> None:
        """A pack takes its level back without a question, and guards it from then on."""
        with suppress(BadInputError):
            if self._pack and self.history.unsaved:
                self.host.tell(sentences(_TAKEN_BACK[self._pack.kind], self.written()))
                self.history.mark_saved()
        super().back()

    def show_errors(self, title: str, problems: list[Problem]) -> None:
        """Those that the line of problems has too lead to their places."""
        known = self.session.shape_problems() + self.session.level_problems()
        if errors := [one for one in known if one.is_error]:
            self.problem_bar.show_all(errors, title)
        else:
            super().show_errors(title, problems)

    def title_for(self, path: Path) -> str:
        """A copy of a pack's level does not rename the level."""
        return (self._pack and self.history.state.name) or super().title_for(path)

    def unsaved_work(self) -> Work | None:
        """A pack's level is backed up by the pack."""
        return None if self._pack else super().unsaved_work()

    def trial(self) -> AbstractContextManager[None]:
        return self.session.trial()

    def written(self) -> str:
        if self._pack:
            self._pack.take_back(as_level(self.document()))
        blank = self.session.blank_shapes()
        shapes = trn("Left out: {count} blank shape.", "Left out: {count} blank shapes.", blank)
        solution = tr("Left out: the solution, which no longer wins.")
        return sentences(
            shapes if blank else "", solution if self.session.has_lost_solution else ""
        )

    def use_for(self, doc: Document) -> Command | None:
        return use_of_shapes(self.shapes, doc)

    def own_shapes(self) -> ShapeSetDoc | None:
        shapes = shapes_in(finished(self.session.draft))
        is_usable = shapes.shapes and not has_error(list(set_problems(shapes)))
        dealt = tuple(shape.changed(weight=shape.weight or 1) for shape in shapes.shapes)
        return complete_set(shapes.changed(shapes=dealt)) if is_usable else None

    def undo(self) -> None:
        self.session.undo()

    def redo(self) -> None:
        self.session.redo()

    def play(self) -> None:
        if self.checked(tr("This cannot be played yet")) and (level := self.draft_level()):
            self.guide.note(Headway.TRIED)
            self.host.play(level, PlayOptions(is_test=True, on_win=self._won))

    def draft_level(self) -> LevelDoc | None:
        with suppress(BadInputError):
            return as_level(self.document()).with_look_of(self.session.pack_look)
        return None

    def open_room(self) -> None:
        if self.checked(tr("This cannot be hosted yet")) and (level := self.draft_level()):
            self.host.open_room(level, self)

    def _won(self, recording: Recording) -> None:
        if self.session.takes_solution:
            self.proof.designer_won(recording)
        if self.session.stages or not self.session.level.conditions[0].traits.is_open_ended:
            self.guide.note(Headway.WON)

    def pasted(self, text: str) -> bool:
        if not is_copy_of_cells(text):
            return False
        self.host.ui.finish_gestures()
        self.show_tab(Tab.BOARD)
        self.board.selection.paste(text)
        return True

    @property
    def _is_impossible(self) -> bool:
        search = self.proof.search
        return bool(search and search.findings.verdict.result == "impossible")

    def to_share(self, doc: Document) -> Document:
        return doc.with_look_of(self.session.pack_look) if isinstance(doc, LevelDoc) else doc

    def share(self) -> None:
        if not self._is_impossible:
            self._share_with_a_name()
            return
        text = tr("The prover has found that it cannot be won.")
        anyway = Answer("share-anyway", tr("Share anyway"), self._share_with_a_name)
        self.host.push(Question(self.host, tr("This level is impossible"), text, CANCEL, anyway))

    def _share_with_a_name(self) -> None:
        share = super().share
        if not (doc := self.checked(tr("This cannot be shared yet"))):
            return
        if doc.name:
            share()
            return

        def named(name: str) -> None:
            self.rename(name.strip() or first_name(doc))
            share()

        self.host.push(TextQuestion(self.host, tr("Give it a name"), first_name(doc), named))

    def file_commands(self) -> list[Command]:
        commands = super().file_commands()
        if self.session.level.mode_traits.has_grid:
            make = self.goal.panel.make_puzzles
            commands.append(Command("make-puzzles", tr("Make puzzles"), make, "spark", "Ctrl+G"))
        if not self._pack:
            make = self.shapes.ways_on.make_a_campaign
            commands.append(Command("make-a-campaign", tr("Make a campaign"), make, "flag"))
        return commands

    def shown(self) -> None:
        self.proof.ask_about_win()

    def keep_up(self) -> None:
        super().keep_up()
        self.overlay = self.overlay and not self._opening.poll()
        if self.overlay:
            return
        self.proof.keep_up()
        self.badge.keep_up()
        self.problem_bar.keep_up()

    def removed(self) -> None:
        self._opening.task.cancel()
        self.proof.forget()
        self.badge.cancel()
        super().removed()

    def show_tab(self, tab: Tab, part: str = "") -> None:
        if part and tab is Tab.RULES:
            self.rules.reveal(part, "")
        self.session.place = self.session.place._replace(tab=tab)
        if part and tab is Tab.SPECIALS:
            self.specials.open(SpecialsView(part))
        elif tab is Tab.SPECIALS:
            self.specials.focus_page()
        else:
            self.focus = _FIRST_FOCUS[tab]

    def paint_special(self, name: str, tab: Tab) -> None:
        self.board.tools.selection = 0  # Or its cells would get the special unseen.
        (self.board if tab is Tab.BOARD else self.shapes).choose_special(name)
        self.show_tab(tab)

    def find_pieces(self) -> None:
        self.goal.queue.find()

    def _on_goal_tab(self, key: str) -> None:
        if self.session.place.tab != Tab.GOAL:
            self.show_tab(Tab.GOAL)
            if do := self.goal.panel.action_of(key):
                do()

    def rename(self, name: str) -> None:
        self.session.do(tr("Name"), self.session.draft.changed(name=name.strip()))

    def _tell_news(self, ui: Ui) -> None:
        session = self.session
        if session.news:
            self.host.tell(sentences(*dict.fromkeys(session.news)))
            session.news.clear()
        rules = session.level.rules if isinstance(session.whole, LevelDoc) else _USUAL_RULES
        self._notices.follow(ui, session.whole, rules, bool(self.history.redo_label))

    def build(self, ui: Ui) -> None:
        if self.overlay:
            self._opening.build_dialog(ui, tr("Checking the design"), self.back)
            return
        page_ground(ui.p)
        page = Stack(
            ui.p.canvas.inset(theme.M, theme.ROOMY), theme.S if self.session.stages else theme.ROOMY
        )
        bar, footer = page.top(theme.BAR), page.bottom(theme.COMPACT)
        self._tell_news(ui)
        self.session.meant_holes = self.host.settings.meant_holes
        tab, shown = self.session.place.tab, self._tabs_in_view()
        is_calm = not self.folds.is_open(tab)
        is_ready = is_calm and self.guide.step.is_ready_to_share
        widths = {one: ui.p.width_of(TAB_NAMES[one]) + theme.M for one in shown}
        needed = sum(widths.values()) + len(widths) * theme.XS + theme.M
        middle = self.build_bar(ui, bar, self.play, not shown, is_ready, self.open_room, needed)
        self._build_tabs(ui, middle, widths)
        self.proof.drop_stale_proof()
        for key, label in PROOF_KEYS.items():
            if self.goal.panel.action_of(key):
                ui.shortcuts[key] = Shortcut(label, partial(self._on_goal_tab, key))
        if self.session.stage:
            ui.shortcuts[STAGE_KEY] = Shortcut(tr("Try this stage"), self.proof.play_stage)
        # These two need all their room, and explain themselves.
        is_full = tab is Tab.SPECIALS or (tab is Tab.STAGES and not self.guide.is_untouched_copy)
        if is_calm and not is_full:
            self.guide.build(ui, page.top(theme.BAR))
        if self.session.stages:
            self.strip.build(ui, page.top(theme.ITEM))
        self.tabs[tab].build(ui, page.rest)
        self._build_footer(ui, footer, is_calm)

    def _tabs_in_view(self) -> list[Tab]:
        """A set of shapes needs none, and few levels need stages."""
        session, tab = self.session, self.session.place.tab
        if tab is Tab.SHAPES and isinstance(session.whole, ShapeSetDoc):
            return list(self.tabs) if self.folds.is_open(tab) else []
        has_stages = session.whole_level.stages or self.folds.is_open(Tab.STAGES)
        return [one for one in self.tabs if one is not Tab.STAGES or has_stages or one is tab]

    def _build_tabs(self, ui: Ui, box: Box, widths: dict[Tab, float]) -> None:
        row = box.centred(min(box.w - theme.M, _WIDEST_TABS), box.h)
        slots = dict(zip(widths, fitted_columns(row, [*widths.values()], theme.XS), strict=True))
        for number, tab in enumerate(self.tabs, 1):
            label, show = TAB_NAMES[tab], partial(self.show_tab, tab)
            ui.shortcuts[key := str(number)] = Shortcut(label, show)
            if tab in slots:
                chosen = tab == self.session.place.tab
                button(ui, slots[tab], f"tab:{tab}", label, show, shortcut=key, chosen=chosen)

    def _build_footer(self, ui: Ui, footer: Box, is_calm: bool) -> None:
        footer = self.folds.build_beside(ui, footer, self.session.place.tab)
        if not is_calm:
            footer = build_way_to_puzzles(ui, footer, self.session, self.goal.panel.make_puzzles)
        if self.session.place.tab is Tab.RULES and not is_calm:
            place, footer = footer.cut_right(theme.BUTTON_M, theme.S)
            command_button(ui, place, self.goal.panel.playtest_command)
        footer = self.badge.build_beside(ui, footer)
        if self.proof.stage_win and self.session.proof_fault() != "":
            badge, footer = footer.cut_right(theme.BUTTON_M, theme.S)
            tip = tr("Only a win of the whole level is stored, and earns the Proven badge")
            show = partial(self.show_tab, Tab.GOAL)
            button(ui, badge, "stage-proven", tr("Stage proven"), show, "tick", tip=tip)
        elif self._is_impossible and self.session.proof_fault() != "":
            badge, footer = footer.cut_right(theme.BUTTON_M, theme.S)
            problem_line(ui.p, badge, tr("Impossible"), is_error=True)
        self.problem_bar.remark = self.guide.step.text if self.guide.is_untouched_copy else ""
        self.problem_bar.build(ui, footer)

    def _go_to(self, problem: Problem) -> None:
        session, place = self.session, problem.place
        if place[0] == "stages" and len(place) > 2:
            session.select_stage(int(place[1]))
            place = place[2:]
        elif place[0] != "shapes":  # Those are of the shapes in view.
            session.select_stage(None)
        part, *inner = place
        index = next((step for step in inner if isinstance(step, int)), 0)
        field = next((step for step in inner if isinstance(step, str)), "")
        is_special = part == "rules" and field in FIELDS
        self.show_tab(Tab.SPECIALS if is_special else _TAB_OF_FIELD.get(str(part), Tab.GOAL))
        self.host.ui.by_keyboard = True
        if part in ("rules", "garbage", "well", "limits", "medals", "rank", "seed"):
            self.folds.reveal(session.place.tab)
        if is_special:
            self.specials.reveal(place[1:])
        elif part == "shapes":
            session.select(index)
        elif part == "board":
            self.board.canvas.cursor = cell = session.cell_of(problem._replace(place=place))
            self.board.canvas.view.reveal(cell)
        elif part == "queue":
            self.goal.queue.selected, self.focus = index, "queue"
        elif part == "goal":
            self.goal.selected, self.focus = index, "count" if field == "count" else "goal-kind"
        elif part == "fail":
            self.goal.show_fail(index)
        elif part in ("rules", "garbage"):
            self.focus = self.rules.reveal(str(part), field)
        else:
            self.focus = field or self.focus
