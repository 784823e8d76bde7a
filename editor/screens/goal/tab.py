"""The Goal tab: what wins, the queue, and the proof."""

from functools import partial

from editor.model.drafts import spliced
from editor.model.edit_session import BoardLayer, Tab
from editor.screens.goal.fail_dialog import FailDialog
from editor.screens.goal.first_goal import FIRST_CARD, build_first_goal
from editor.screens.goal.medal_targets import MedalTargets
from editor.screens.goal.proof_panel import ProofPanel
from editor.screens.goal.prover import Prover
from editor.screens.goal.queue_editor import QueueEditor
from editor.screens.goal.solutions_view import SolutionsView
from editor.screens.parts.headings import heading
from editor.screens.parts.part import Part, Workbench
from editor.screens.parts.scenery import draw_scenery
from game.engine.ranking import BY_SCORE, BY_SURVIVAL, BY_TIME
from game.engine.rules.goals import GoalKind
from game.engine.rules.level import USUAL_LIVES
from game.formats import limits
from game.formats.model.goal import GoalDoc, as_goal
from game.formats.model.goal_names import kinds_without_use
from game.formats.model.level import LimitsDoc
from game.formats.model.level_parts import goal_set_of, rules_and_goal
from game.formats.model.rules import to_rules
from game.language import as_a_sentence, tr, trc, trn
from game.render import theme
from game.text.goals import condition_text, fails_text, goal_text
from game.ui.screens.dialogs.goal_choice import GoalChoice
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do, Shortcut
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_row
from game.ui.views.goal_fields import goal_fields, kind_button, limit_fields
from game.ui.views.model_fields import Fields, has_been_used

_RANKS = {
    None: trc("ranking", "The usual"),
    BY_SCORE: tr("Highest score"),
    BY_TIME: tr("Fastest win"),
    BY_SURVIVAL: tr("Longest game"),
}
_LOSE_IF, _LOSE_TIP = tr("Lose if…"), tr("Conditions that lose at once")
_CONDITIONS_IN_VIEW = 3
_QUEUE_WIDTH, _PANEL_WIDTH = 272, 280


class _GoalOrLoss(GoalChoice):
    """The way to the conditions that lose, for a level that has no button for them."""

    show_fail: Do | None = None

    def build(self, ui: Ui) -> None:
        super().build(ui)
        if self.show_fail:
            close = ui.controls["close"].box
            place = close._replace(x=close.x - theme.BUTTON_S - theme.S, w=theme.BUTTON_S)
            show = partial(self.answer, self.show_fail)
            button(ui, place, "lose-if", _LOSE_IF, show, tip=_LOSE_TIP)


class GoalTab(Part):
    selected = 0
    _has_answered = _wants_a_list = False

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.prover = prover = Prover(bench)
        self.queue, self.panel = QueueEditor(prover), ProofPanel(prover)
        self.solutions = SolutionsView(prover)

    @property
    def _asks_for_a_goal(self) -> bool:
        """Nothing else on the tab applies yet. A level that is meant to be endless has set some."""
        level = self.level
        is_set = level.can_be_won or level.given_fields() & {"fail", "rank", "medals", "stages"}
        is_open = self.is_calm and level.mode_traits.is_provable and not self._has_answered
        return is_open and not (is_set or self.session.stage)

    def build(self, ui: Ui, box: Box) -> None:
        if self._asks_for_a_goal:
            if self.bench.focus == "shapes-to-queue":  # Where the tab usually starts.
                self.bench.focus = FIRST_CARD
            show_all = partial(self._choose_kind, 0)
            build_first_goal(ui, box, self.level.rules, self._choose_usual, show_all)
            return
        row = Stack(box, theme.L)
        column, proof = Stack(row.left(theme.SIDEBAR), theme.XS), row.right(_PANEL_WIDTH)
        self._build_goal(ui, column)
        self._build_limits(ui, column)
        self._draw_fails(ui, column.rest.cut_top(theme.S)[1])
        level = self.level
        if self._is_dealt_at_random(ui):
            if self.bench.focus == "shapes-to-queue":
                self.bench.focus = "goal-kind"
            self._build_for_random_pieces(ui, row.rest, Stack(proof, theme.SNUG))
            return
        if not self.is_calm or level.queue or level.mode_traits.is_provable:
            self.queue.build(ui, row.left(_QUEUE_WIDTH))
        if self.level.mode_traits.has_grid:
            self.solutions.build(ui, row.rest)
        self.panel.build(ui, proof)

    def _is_dealt_at_random(self, ui: Ui) -> bool:
        """Then neither a list of pieces nor a proof applies. A goal that is about the board as it
        was drawn is usually that of a puzzle, so the list is offered at once."""
        level, prover = self.level, self.prover
        is_in_use = level.queue or level.solution or prover.search or prover.refusal
        is_puzzle = bool(is_in_use or self._wants_a_list or self.session.stages)
        if has_been_used(ui, "list-of-pieces", is_puzzle) or not self.is_calm:
            return False
        goal = level.conditions[0].traits
        return level.mode_traits.is_provable and (goal.is_counted or goal.is_open_ended)

    def _offer_a_list(self) -> None:
        self._wants_a_list, self.bench.focus = True, "shapes-to-queue"

    def _build_for_random_pieces(self, ui: Ui, middle: Box, column: Stack) -> None:
        p, level = ui.p, self.level
        task, picture = middle.cut_top(theme.BAR, theme.S)
        text = p.derived(level, "task", lambda: goal_text(rules_and_goal(level)))
        p.text(text, task, size=theme.SUBTITLE, align=CENTRE, bold=True)
        picture = draw_scenery(self.host, self.session.look.backdrop, picture)
        self.solutions.draw_plain(p, picture, is_whole=True)
        caption(p, column.top(theme.CAPTION), tr("The pieces"))
        text = tr("They come at random, for as long as the game lasts.")
        column.top(p.paragraph(text, column.rest, size=theme.SMALL))
        label, tip = (
            tr("Choose them yourself"),
            tr("Make it a puzzle, with a list of pieces in order"),
        )
        button(ui, column.top(theme.BAR), "choose-pieces", label, self._offer_a_list, tip=tip)
        ui.shortcuts["Q"] = Shortcut(tr("Find pieces that win"), self.queue.find)
        heading(p, column, tr("How hard is it?"))
        text = tr("Computer players can try it, and tell you how they fared.")
        column.top(p.paragraph(text, column.rest, size=theme.SMALL))
        self.panel.build_tools(ui, column)

    def _choose_kind(self, index: int) -> None:
        level = self.level
        is_alone = len(level.conditions) == 1 and not index

        def suits(goal: GoalKind) -> bool:
            has_outlines = bool(self.session.stages) or not goal.follows_outlines
            return has_outlines and level.mode_traits.takes(goal) and (is_alone or goal.can_be_met)

        def choose(kind: str) -> None:
            self.session.set_goal(kind, index)
            if self.level.rules != level.rules:
                self.host.tell(
                    tr(
                        "The rules now suit a tiling: pieces are placed, "
                        "and nothing falls or clears."
                    )
                )
            self.selected, self._has_answered = index, True

        chosen = "".join(goal.kind for goal in level.conditions[index : index + 1])
        chooser = _GoalOrLoss(self.host, chosen, suits, choose, kinds_without_use(level.rules))
        chooser.show_fail = self.show_fail if level.mode_traits.has_grid else None
        self.host.push(chooser)

    def _store(self, *new: GoalDoc) -> None:
        """In place of the chosen condition."""
        conditions = spliced(self.level.conditions, self.selected, 1, *new)
        self.session.set_fields(tr("Goal"), goal=as_goal(conditions))

    def _build_goal(self, ui: Ui, column: Stack) -> None:
        p, level = ui.p, self.level
        conditions, count = level.conditions, len(level.conditions)
        self.selected = min(self.selected, count - 1)
        goal = conditions[self.selected]
        caption(
            p,
            column.top(theme.CAPTION),
            tr("What wins?") if count == 1 else tr("All at the same moment"),
        )
        if count > 1:
            self._build_list(ui, column.top(min(count, _CONDITIONS_IN_VIEW) * theme.COMPACT))
        row = column.top(theme.CONTROL)
        if count > 1:
            remove, row = row.cut_right(theme.CONTROL, theme.XS)
            button(ui, remove, "remove-condition", tr("Remove this condition"), self._store, "bin")
        kind_button(ui, row, goal, level.rules, partial(self._choose_kind, self.selected))
        if level.mode_traits.has_grid:
            span = "stage" if self.session.stages else "game"
            goal_fields(ui, column, goal, level, self._store, span, self.is_calm)
        elif goal.traits.is_counted:
            Fields(ui, goal, self._store).number(column, tr("Height"), "count", 1, limits.COUNT)
        if goal.traits.follows_outlines and self.session.stage:
            draw = partial(self._draw, BoardLayer.OUTLINE)
            button(
                ui,
                column.top(theme.ROW),
                "draw-the-outlines",
                tr("Draw the outlines"),
                draw,
                "brush",
            )
        if "picture" in goal.traits.takes:
            label, draw = tr("Draw the picture"), partial(self._draw, BoardLayer.PICTURE)
            button(ui, column.top(theme.ROW), "draw-the-picture", label, draw, "brush")
        if level.mode_traits.has_grid:
            self._build_more(ui, column, goal)

    def _choose_usual(self, kind: str) -> None:
        self.session.set_goal(kind)
        self.bench.focus = "goal-kind"

    def _build_more(self, ui: Ui, column: Stack, goal: GoalDoc) -> None:
        level, commands = self.level, []
        count, fails = len(level.conditions), len(level.fail)
        if goal.traits.can_be_met and count < limits.CONDITIONS and (count > 1 or not self.is_calm):
            add, tip = (
                partial(self._choose_kind, count),
                tr("Another condition for the same moment"),
            )
            commands.append(Command("add-condition", tr("And also"), add, "plus", tip=tip))
        if fails or (not self.is_calm and (level.rules.specials or level.rules.reactions)):
            label = trn("{count} way to lose", "{count} ways to lose", fails) if fails else _LOSE_IF
            commands.append(
                Command("lose-if", label, self.show_fail, tip=_LOSE_TIP, chosen=bool(fails))
            )
        if commands:
            command_row(ui, column.top(theme.ROW), commands, theme.XS)

    def show_fail(self, index: int = 0) -> None:
        self.host.push(FailDialog(self, index))

    def _draw_fails(self, ui: Ui, box: Box) -> None:
        level = self.level
        if level.fail and level.mode_traits.has_grid and box.h >= theme.lines(1):
            stage = self.session.stage
            retries = bool(stage and stage.on_fail == "retry")
            text = ui.p.derived(
                level, ("fails", retries), lambda: fails_text(rules_and_goal(level), retries)
            )
            ui.p.paragraph(as_a_sentence(text), box, theme.WARNING, theme.SMALL)

    def _draw(self, layer: BoardLayer) -> None:
        self.session.layer = layer
        self.bench.show_tab(Tab.BOARD)

    def _build_list(self, ui: Ui, box: Box) -> None:
        level = self.level
        texts = ui.p.derived(
            level,
            "conditions",
            lambda: [condition_text(one, to_rules(level.rules)) for one in goal_set_of(level)],
        )

        def draw(index: int, slot: Box) -> None:
            ui.p.text(texts[index], slot.inset(theme.S, 0), size=theme.SMALL)

        select = partial(setattr, self, "selected")
        ItemList("conditions", len(texts), self.selected, select, draw, theme.TITLE_LINE).build(
            ui, box
        )

    def _build_limits(self, ui: Ui, column: Stack) -> None:
        level, session = self.level, self.session
        title = tr("Limits of this stage") if session.stage else tr("Limits")
        heading(ui.p, column, title)

        def store(changed: LimitsDoc) -> None:
            session.set_fields(tr("Limits"), limits=changed)

        def store_lives(changed: LimitsDoc) -> None:
            store(changed.changed(lives=None) if changed.lives == USUAL_LIVES else changed)

        limit_fields(ui, column, level.limits, store, self.is_calm)
        if not level.mode_traits.has_grid or level.limits.lives:
            given = level.limits.changed(lives=level.limits.lives or USUAL_LIVES)
            tip = tr("Each piece that falls off a tower costs one")
            Fields(ui, given, store_lives).number(
                column, tr("Lives"), "lives", 1, limits.LIVES, tip=tip
            )
        if not session.stage:
            usual = () if self.is_calm else None
            fields = Fields(ui, level, lambda new: session.do(tr("Records"), new), usual)
            fields.options(
                column, tr("Ranked by"), "rank", _RANKS, tr("Which games top the score table")
            )
            count = len(level.medals.targets)
            label = (
                trn("Medals: {count} target", "Medals: {count} targets", count)
                if count
                else tr("Set medal targets")
            )
            if count or not self.is_calm:
                button(ui, column.top(theme.ROW), "medals", label, self._set_medals, "cup")

    def _set_medals(self) -> None:
        self.host.push(MedalTargets(self.bench))
