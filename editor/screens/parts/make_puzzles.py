"""Making a pack of puzzles from a set or a level."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine.rules.goals import TO_CHAIN, TO_EMPTY
from game.formats import limits
from game.formats.building import to_level
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.level_parts import rules_and_goal, shapes_of
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.jobs.job import Job
from game.puzzles.generator import PuzzleGenerator, pack_doc, pack_generator
from game.puzzles.templates import for_tilings, template_of
from game.render import theme
from game.text import difficulty
from game.text.goals import goal_text
from game.text.ideas import named
from game.text.rules import set_up_text
from game.text.summaries import summary
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog, Question
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, dialog, empty_state, labelled, work_bar
from game.ui.views.thumbnails import draw_level_card

_MOST_LEVELS = 100


class _Options(NamedTuple):
    goal: str = "own"
    chain: int = 3
    levels: int = 10
    pieces: int = 4
    seed: int = 1


class MakePuzzles(Dialog):
    focus = "make"

    def __init__(
        self,
        host: Host,
        source: LevelDoc | ShapeSetDoc,
        label: str,
        use: Callable[[PackDoc], object],
    ) -> None:
        super().__init__(host)
        self._template, self._label, self._use = template_of(source), label, use
        self._goals = self._goals_on_offer()
        # A digging race's goal takes far more pieces than a puzzle has.
        is_fed = (
            isinstance(source, LevelDoc) and to_level(source).garbage and "empty" in self._goals
        )
        self._options = self._made_with = _Options("empty" if is_fed else "own")
        self._job: Job[PuzzleGenerator] | None = None
        self._pack: PackDoc | None = None
        self._made: list[object] = []
        self._problem = ""

    def _goals_on_offer(self) -> dict[str, str]:
        level = rules_and_goal(self._template)
        own, rules = goal_text(level), level.rules
        goals = {
            "empty": "Clear the board" * (not rules.clear_traits.never),
            "long-chain": "Make a chain" * (rules.can_chain and not rules.clear_traits.never),
            "color": "Clear one colour" * rules.matches_colors,
            "tiling": "Fill an outline",
        }
        return {"own": own} | {key: text for key, text in goals.items() if text not in ("", own)}

    def _source(self, options: _Options) -> LevelDoc:
        level = self._template
        if options.goal == "tiling":
            return for_tilings(level)
        goals = {
            "empty": GoalDoc(kind=TO_EMPTY),
            "long-chain": GoalDoc(kind=TO_CHAIN, count=options.chain),
            "color": GoalDoc(kind=TO_EMPTY, color=_first_color(level)),
        }
        return level.changed(goal=goals.get(options.goal, level.goal))

    def _make(self) -> None:
        self.removed()
        if self._job and self._options == self._made_with:  # They would give the same pack.
            self._set(seed=self._options.seed + 1)
        self._made_with = options = self._options
        self._job, self._pack, self._made, self._problem = None, None, [], ""
        try:
            self._job = Job(
                pack_generator(
                    self._source(options),
                    options.levels,
                    (options.pieces, options.pieces),
                    options.seed,
                )
            )
        except BadInputError as error:
            self._problem = f"{error.problems[0].cause.capitalize()}."

    def keep_up(self) -> None:
        if not (self._job and self._job.poll()):
            return
        job, puzzles = self._job, self._job.work.puzzles
        if [*map(id, puzzles)] != [*map(id, self._made)]:
            self._made, self._pack = [*puzzles], pack_doc(self._template, named(puzzles))
        if not job.is_running:
            self._problem = job.failure.capitalize() or job.work.shortfall
            self.focus = "use" if self._pack else self.focus
        self.host.ui.animate()

    def removed(self) -> None:
        if self._job:
            self._job.cancel()

    def back(self) -> None:
        if not self._pack:
            self.close()
            return
        use = Answer("use", self._label, partial(self.answer, partial(self._use, self._pack)))
        text = "The same settings and seed would make them again."
        discard = Answer("discard", "Discard", self.close)
        self.host.push(Question(self.host, "Keep these puzzles?", text, use, discard, CANCEL))

    def _set(self, **fields: object) -> None:
        self._options = self._options._replace(**fields)  # type: ignore[arg-type]

    def _number(self, ui: Ui, column: Stack, label: str, name: str, least: int, most: int) -> None:
        place = labelled(ui.p, column.top(theme.ROW), label, theme.FIELD_S)
        value = getattr(self._options, name)
        number_field(ui, place, name, label, value, lambda n: self._set(**{name: n}), least, most)

    def _build_options(self, ui: Ui, column: Stack) -> None:
        p, options, job = ui.p, self._options, self._job
        is_busy = job and job.is_running
        caption(p, column.top(theme.CAPTION), "Goal")
        for key, text in self._goals.items():
            do = None if is_busy and key != options.goal else partial(self._set, goal=key)
            button(
                ui, column.top(theme.COMPACT), f"goal:{key}", text, do, chosen=key == options.goal
            )
        if options.goal == "long-chain":
            self._number(ui, column, "Chain of", "chain", 2, 19)
        self._number(ui, column, "Puzzles", "levels", 1, _MOST_LEVELS)
        self._number(ui, column, "Pieces in each", "pieces", 1, limits.PUZZLE_PIECES)
        self._number(ui, column, "Seed", "seed", 0, 999_999_999)
        box = column.bottom(theme.BUTTON)
        if job and job.is_running:
            button(ui, box, "make", "Stop", self._stop, "close", tip="Keep those made so far")
        else:
            label = "Make others" if self._pack and options == self._made_with else "Make"
            button(ui, box, "make", label, self._make, "spark", primary=not self._pack)
        set_up = p.kept((self, options), lambda: set_up_text(to_level(self._source(options))))
        p.paragraph(f"{set_up}.", column.rest, size=theme.FINE)

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
            self._problem = self._job.work.shortfall

    def _while_empty(self) -> str:
        if not (self._job and self._job.is_running):
            return "Each puzzle is proven, needs all its pieces and has at most three solutions."
        return "Searching…"

    def build(self, ui: Ui) -> None:
        p, job, pack = ui.p, self._job, self._pack
        side, body = dialog(ui, "Make puzzles", theme.DIALOG_FULL, 640).cut_left(270, theme.L)
        self._build_options(ui, Stack(side, theme.XS))
        row, body = body.cut_bottom(theme.BUTTON, theme.S)
        if job and job.is_running:
            status, bar = row.cut_right(theme.FIELD_XL)[1].cut_left(theme.BUTTON_M)
            p.text(f"{job.work.made} of {job.work.levels} made", status, theme.MUTED, theme.SMALL)
            work_bar(ui, bar, job.progress)
        elif pack:
            made = p.derived(pack, "goal", lambda: summary(pack.levels[0]))
            p.text(made, row.cut_right(theme.FIELD_XL)[1], theme.MUTED, theme.SMALL)
        if not (pack and job):
            p.rect(body, theme.PANEL, theme.RADIUS)
            empty_state(p, body, self._problem or self._while_empty())
            button(ui, row.cut_right(theme.BUTTON_S)[0], "cancel", CANCEL.label, self.back)
            return
        if self._problem:
            line, body = body.cut_bottom(theme.lines(2), theme.XS)
            p.paragraph(self._problem, line, theme.WARNING, theme.SMALL)
        puzzles = job.work.puzzles

        def draw(index: int, box: Box) -> None:
            draw_level_card(p, pack.levels[index], box, difficulty.label(puzzles[index].rating))

        plain_list(ui, "puzzles", len(pack.levels), draw, 160, 4).build(ui, body)
        self.buttons(ui, row, Answer("use", self._label, partial(self._use, pack)), CANCEL)


def _first_color(level: LevelDoc) -> str:
    dealt = (color for shape in shapes_of(level) if shape.weight for color in shape.colors)
    return next(dealt) or level.rules.palette[0]
