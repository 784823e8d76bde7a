"""The Stages tab: their order, and the chosen one's words and what it replaces."""

from functools import partial
from typing import NamedTuple

from editor.model.drafts import as_level, reordered, spliced
from editor.model.edit_session import Tab
from editor.model.stage_edits import with_fresh_board, with_stage
from editor.screens.parts.part import STAGE_KEY, Part, Workbench
from editor.screens.stages.picture import draw_stage
from editor.screens.stages.strip import add_stage
from game.formats import limits
from game.formats.model.level import StageDoc
from game.formats.model.level_parts import rules_and_goal
from game.formats.model.stages import last_board
from game.language import shown, tr, trc, trn
from game.render import theme
from game.render.art import emblem
from game.session.options import PlayOptions
from game.text.goals import fails_text, goal_text
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_button, empty_state, labelled, toggle
from game.ui.views.cells import draw_centred
from game.ui.views.model_fields import Fields

_MOST_LINES = 6
_EXAMPLES = (
    "..... ..... ..... rr.bb",
    "..... g.... g*.yy rr.bb",
    "..c.. .yyy. ggybb grrrb",
)  # not shown
_ON_FAIL = {"end": tr("Game over"), "retry": tr("Start it again")}
_ABOUT = tr(
    "A level can go through stages. Each ends on its own goal, and can bring other shapes, rules, "
    "garbage or a new board, and words for the player. That makes tutorials, drills and games "
    "that change as they go."
)


class _Replaceable(NamedTuple):
    label: str
    tab: Tab
    fields: tuple[str, ...]


_REPLACEABLE = {
    "goal": _Replaceable(tr("Goal"), Tab.GOAL, ("goal",)),
    "fail": _Replaceable(tr("Ways to lose"), Tab.GOAL, ("fail",)),
    "shapes": _Replaceable(tr("Shapes"), Tab.SHAPES, ("shapes", "weights")),
    "queue": _Replaceable(tr("List of pieces"), Tab.GOAL, ("queue",)),
    "rules": _Replaceable(tr("Rules"), Tab.RULES, ("rules",)),
    "garbage": _Replaceable(tr("Garbage"), Tab.RULES, ("garbage",)),
    "look": _Replaceable(tr("Look"), Tab.RULES, ("look",)),
}


def _draw_examples(ui: Ui, box: Box) -> None:
    for number, (drawing, slot) in enumerate(zip(_EXAMPLES, box.columns(3, theme.XL), strict=True)):
        ui.p.panel(slot)
        draw_centred(ui.p, emblem(drawing), slot.inset(theme.M), theme.CELL_M)
        if number:
            ui.p.icon("right", slot.x - theme.XL / 2, slot.cy, theme.ACCENT, theme.ICON_L)


class StagesTab(Part):
    def __init__(self, bench: Workbench, play_stage: Do) -> None:
        super().__init__(bench)
        self._play_stage = play_stage

    def build(self, ui: Ui, box: Box) -> None:
        session = self.session
        if not session.stages:
            self._build_none(ui, box)
            return
        row = Stack(box, theme.L)
        order, middle = (
            Stack(row.right(width), theme.XS) for width in (theme.SIDEBAR_S, theme.FIELD_XL)
        )
        self._build_order(ui, order)
        if stage := session.stage:
            column = Stack(row.rest, theme.XS)
            self._build_words(ui, column, stage)
            draw_stage(
                ui.p, session.whole_level, session.place.stage or 0, column.rest.inset(theme.M), 24
            )
            self._build_replaced(ui, middle, stage)
        else:
            text = tr(
                "The other tabs now edit what all stages share. Click a stage above to edit that."
            )
            empty_state(ui.p, box.cut_right(theme.SIDEBAR_S)[1], text)

    def _build_none(self, ui: Ui, box: Box) -> None:
        level = self.level
        place, text = box.centred(520, 190).cut_bottom(theme.BUTTON, theme.M)
        place = place.centred(theme.BUTTON_L, place.h)
        if level.mode_traits.has_grid:
            pictures = text._replace(y=text.y - theme.BUTTON_S - theme.L, h=theme.BUTTON_S)
            _draw_examples(ui, pictures)
            ui.p.paragraph(_ABOUT, text, align=CENTRE)
            add = partial(add_stage, self.session)
            button(ui, place, "add-a-stage", tr("Add a stage"), add, "plus", shortcut="N")
            return
        ui.p.paragraph(
            tr("A tower has no stages. They come back in Solo and Versus."), text, align=CENTRE
        )
        if level.stages:
            remove = partial(
                self.session.set_fields, tr("Remove the stages"), stages=(), repeat=False
            )
            button(ui, place, "remove-the-stages", tr("Remove them"), remove, "bin")

    def _store(self, label: str, stages: tuple[StageDoc, ...], at: int) -> None:
        session = self.session
        level = session.whole_level.changed(stages=stages)
        level = level if stages else level.changed(repeat=False)
        session.do_to_whole(label, level, after=session.place._replace(stage=at))

    def _try(self, at: int) -> None:
        if self.bench.checked(tr("This cannot be played yet")):
            level = as_level(self.session.document()).with_look_of(self.session.pack_look)
            rest = level.changed(
                stages=level.stages[at:], board=last_board(level, at), solution=None
            )
            self.host.play(rest, PlayOptions(is_test=True))

    def _build_order(self, ui: Ui, column: Stack) -> None:
        session, stage = self.session, self.session.stage
        stages, at = session.stages, session.place.stage or 0
        has_room = len(stages) < limits.STAGES

        def mover(step: int) -> Do | None:
            if not (stage and 0 <= at + step < len(stages)):
                return None
            return partial(self._store, tr("Reorder"), reordered(stages, at, at + step), at + step)

        add = partial(add_stage, session) if has_room else None
        copy = partial(add_stage, session, stage) if stage and has_room else None
        remove = (
            partial(self._store, tr("Remove a stage"), spliced(stages, at, 1), at)
            if stage
            else None
        )
        caption(
            ui.p, column.top(theme.TITLE_LINE), trn("{count} stage", "{count} stages", len(stages))
        )
        for command in (
            Command("add-a-stage", tr("Add a stage"), add, "plus", "N"),
            Command("duplicate", tr("Duplicate"), copy, "copy", "Ctrl+D"),
            Command("earlier", trc("move", "Earlier"), mover(-1), "left", "Ctrl+Left"),
            Command("later", trc("move", "Later"), mover(1), "right", "Ctrl+Right"),
            Command("remove", tr("Remove"), remove, "bin", "Ctrl+Delete"),
            Command(
                "play-from-here",
                tr("Try from here"),
                partial(self._try, at) if stage else None,
                "play",
                "P",
            ),
            Command(
                "play-stage",
                tr("Try this stage"),
                self._play_stage if stage else None,
                "play",
                STAGE_KEY,
            ),
        ):
            command_button(ui, column.top(theme.BAR), command)
        column.top(theme.XS)
        fields = Fields(
            ui, session.whole_level, partial(session.do_to_whole, tr("Repeat the list"))
        )
        fields.switch(
            column,
            tr("Repeat the list"),
            "repeat",
            tr("After the last stage comes the first again"),
        )

    def _build_words(self, ui: Ui, column: Stack, stage: StageDoc) -> None:
        p, store = ui.p, self.session.set_stage
        caption(p, column.top(theme.TITLE_LINE), tr("This stage"))

        # Words that came with the game are recognised only together, so both become the user's.
        title, words = shown(stage.name), shown(stage.text)

        def rename(name: str) -> None:
            store(tr("Name a stage"), name=name.strip(), text=words)

        text_field(ui, column.top(theme.CONTROL), "stage-name", stage.name, rename, tr("Its name"))
        caption(p, column.top(theme.TITLE_LINE), tr("Words for the player"))
        lines = words.split("\n", _MOST_LINES - 1) if words else []

        def write(index: int, text: str) -> None:
            kept = spliced(tuple(lines), index, 1, text.strip())
            text = "\n".join(filter(None, kept))  # not shown
            store(tr("Words for the player"), name=title, text=text[: limits.STAGE_TEXT])

        for index, line in enumerate([*lines, ""][:_MOST_LINES]):
            room = limits.STAGE_TEXT - len(words) + len(line) - 1
            hint = tr("Another line") if index else tr("Shown beside the well")
            place = column.top(theme.CONTROL)
            text_field(
                ui, place, f"line:{index + 1}", line, partial(write, index), hint, longest=room
            )

    def _build_replaced(self, ui: Ui, column: Stack, stage: StageDoc) -> None:
        p, session, at = ui.p, self.session, self.session.place.stage or 0
        caption(p, column.top(theme.TITLE_LINE), tr("How it plays"))
        text = p.derived(
            self.level, "goal", lambda: goal_text(rules_and_goal(self.level), is_stage=True)
        )
        p.paragraph(text, column.top(theme.lines(2, theme.BODY)), theme.ACCENT)
        if self.level.fail:
            level, retries = self.level, stage.on_fail == "retry"
            text = p.derived(
                level, ("fails", retries), lambda: fails_text(rules_and_goal(level), retries)
            )
            p.paragraph(text, column.top(theme.lines(2)), theme.WARNING, theme.SMALL)
        fields = Fields(
            ui, stage, lambda new: session.set_stage(tr("On failing"), on_fail=new.on_fail)
        )
        fields.options(column, tr("If it is failed"), "on_fail", _ON_FAIL)

        def set_fresh(is_fresh: bool) -> None:
            level = session.whole_level
            level = with_fresh_board(level, at) if is_fresh else with_stage(level, at, board=None)
            session.do_to_whole(tr("Board"), level)

        tip = tr("Otherwise the stack goes on from the stage before")
        row = column.top(theme.ROW)
        toggle(
            ui, row, "own-board", tr("A board of its own"), stage.board is not None, set_fresh, tip
        )
        caption(p, column.top(theme.ROW), tr("What it replaces"))
        given, usual = stage.given_fields(), StageDoc()
        for id, (label, tab, names) in _REPLACEABLE.items():
            is_own = not given.isdisjoint(names)
            if "fail" in names and not (is_own or self.level.fail):
                continue
            reset, edit = labelled(p, column.top(theme.ROW), label, theme.FIELD_L).cut_right(
                theme.ROW, theme.XS
            )
            do = partial(self.bench.show_tab, tab, id)
            whose = tr("Its own") if is_own else tr("The level's")
            tip = tr("Change it for this stage")
            button(ui, edit, f"edit:{id}", whose, do, "brush", chosen=is_own, tip=tip)
            if is_own:
                # A queue and weights name the shapes, so they go with them.
                gone = (*names, "queue") if stage.shapes and "shapes" in names else names
                back = partial(
                    session.set_stage, label, **{name: getattr(usual, name) for name in gone}
                )
                button(ui, reset, f"reset:{id}", tr("Use the level's again"), back, "undo")
