"""Controls for a goal and its limits, shared by Custom and the editor."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.board.specials import PLAIN
from game.engine.rules.goals import COLORED, IN_GAME, IN_PHASE, INERT, Goal
from game.formats import limits
from game.formats.checks.lookalikes import colors_in_play
from game.formats.model.goal import GoalDoc
from game.formats.model.goal_names import reaction_names
from game.formats.model.level import LevelDoc, LimitsDoc
from game.formats.model.rules import RulesDoc, to_rules
from game.language import capitalized, tr, trc
from game.render import theme
from game.text.colors import color_name
from game.text.goals import GOAL, kind_label
from game.text.names import reaction_name
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, choice, labelled
from game.ui.views.cells import draw_special
from game.ui.views.model_fields import Fields

_ANY_ROWS = -1


def kind_button(ui: Ui, box: Box, goal: GoalDoc, rules: RulesDoc, choose: Do) -> None:
    label = ui.p.derived(rules, ("goal", goal.kind), lambda: kind_label(goal.kind, to_rules(rules)))
    button(ui, box, "goal-kind", label, choose, "down", chosen=True, tip=tr("Choose another goal"))


def goal_fields(
    ui: Ui,
    column: Stack,
    goal: GoalDoc,
    level: LevelDoc,
    change: Callable[[GoalDoc], object],
    span: str = "game",
    is_calm: bool = False,
) -> None:
    """Those that its kind takes under the level's rules. `is_calm` leaves out the rare ones."""
    usual = ("reaction", "special", "count") if is_calm else None
    traits, fields = goal.traits, Fields(ui, goal, change, usual)
    if "reaction" in traits.takes:
        rules = to_rules(level.rules)
        names = {
            name: reaction_name(name, rules) if name else tr("None yet")
            for name in (*reaction_names(level.rules), goal.reaction)
        }
        fields.options(column, tr("Reaction"), "reaction", names)
    if "special" in traits.takes and (level.rules.specials or goal.special):
        _special_field(ui, column, goal, level.rules, fields)
    if traits.is_counted:
        fields.number(column, tr("How many"), "count", 1, limits.COUNT, by=GOAL[goal.kind].step)
        fields.switch(column, tr("Exactly that many"), "exact", tr("Otherwise more will do"))
    if traits.scopes and fields.shows("within"):
        one = tr("In a single clear") if IN_PHASE in traits.scopes else tr("With one piece")
        throughout = tr("In the whole stage") if span == "stage" else tr("In the whole game")
        scopes = {IN_GAME: throughout, IN_PHASE: one}

        def set_scope(scope: str) -> None:
            change(goal.changed(within=None if scope == goal.usual_scope else scope))

        place = labelled(ui.p, column.top(theme.ROW), tr("Counted"), theme.FIELD_L)
        choice(ui, place, "within", scopes, goal.within or goal.usual_scope, set_scope)
    is_futile = traits.flaw(Goal(goal.kind, color=COLORED), to_rules(level.rules))
    if "color" in traits.takes and (goal.color or not is_futile) and fields.shows("color"):
        colors = ui.p.derived(level, "colors", lambda: colors_in_play(level))
        _color_field(ui, column, goal, colors, fields)
    if "rows" in traits.takes and fields.shows("rows"):

        def set_rows(rows: int) -> None:
            change(goal.changed(rows=None if rows == _ANY_ROWS else rows))

        value, shown = (_ANY_ROWS, tr("Any number")) if goal.rows is None else (goal.rows, "")
        place, most = labelled(ui.p, column.top(theme.ROW), tr("Each clears")), limits.WELL_HEIGHT
        number_field(
            ui, place, "rows", tr("Each clears"), value, set_rows, _ANY_ROWS, most, shown=shown
        )


def _special_field(
    ui: Ui, column: Stack, goal: GoalDoc, rules: RulesDoc, fields: "Fields[GoalDoc]"
) -> None:
    specials, row = rules.named_specials, column.top(theme.ROW)
    options = (
        {"": tr("Any cell")}
        | {name: one.name for name, one in specials.items()}
        | {PLAIN: tr("Plain cells")}
    )
    options.setdefault(goal.special, goal.special)
    place = labelled(ui.p, row, tr("Which cells"), theme.FIELD_L)
    special = specials.get(goal.special)
    sample = partial(draw_special, ui.p, special) if special else None
    choice(ui, place, "special", options, goal.special, fields.setter("special"), sample=sample)


def _color_field(
    ui: Ui, column: Stack, goal: GoalDoc, colors: Sequence[str], fields: "Fields[GoalDoc]"
) -> None:
    named = dict.fromkeys([*colors, COLORED, INERT, *filter(None, [goal.color])])
    options: dict[str | None, str] = {None: trc("colour", "Any")}
    options |= {one: capitalized(color_name(one)) for one in named}
    options[INERT] = tr("Grey garbage")
    row = column.top(theme.ROW)
    place = labelled(ui.p, row, tr("Colour"), theme.FIELD_L)
    sample = None
    if goal.color and goal.color not in (COLORED, INERT):
        sample = partial(ui.p.rect, color=goal.color, radius=theme.SMALL_RADIUS)
    choice(ui, place, "color", options, goal.color, fields.setter("color"), sample=sample)


def limit_fields(
    ui: Ui,
    column: Stack,
    given: LimitsDoc,
    change: Callable[[LimitsDoc], object],
    is_calm: bool = False,
) -> None:
    fields = Fields(ui, given, change, ("seconds",) if is_calm else None)
    pieces, seconds = trc("a limit", "Pieces"), trc("a limit", "Seconds")
    fields.number(column, pieces, "pieces", 0, limits.COUNT, tr("No limit"), zero_is_none=True)
    fields.number(
        column, seconds, "seconds", 0, limits.COUNT, tr("No limit"), 10, zero_is_none=True
    )
