"""Editing the conditions that lose a level."""

from functools import partial

from editor.model.drafts import spliced
from editor.model.rules.goals import likely_fails
from editor.screens.parts.part import Part
from game.engine.board.grid import grid_of
from game.engine.rules.goals import GoalKind
from game.formats import limits
from game.formats.model.goal import GoalDoc, to_goal
from game.formats.model.goal_names import kinds_without_use, with_names_from
from game.formats.model.rules import to_rules
from game.language import tr, trc, trn
from game.render import theme
from game.text.goals import fail_clause, goal_of_kind
from game.ui.screens.dialogs.goal_choice import GoalChoice
from game.ui.screens.dialogs.questions import Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import ItemList, plain_list
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, dialog, empty_state
from game.ui.views.cells import draw_special
from game.ui.views.goal_fields import goal_fields, kind_button

_IN_VIEW = 4


def _can_lose(kind: GoalKind) -> bool:
    """Pictures and outlines are drawn for the goal."""
    return kind.can_be_met and not (kind.follows_outlines or "picture" in kind.takes)


class FailDialog(Dialog):
    def __init__(self, tab: Part, selected: int = 0) -> None:
        super().__init__(tab.host)
        self._tab, self.selected = tab, selected
        self.focus = "fails" if tab.level.fail else "likely-fails"

    def _store(self, index: int, *new: GoalDoc) -> None:
        """Past the last condition, this adds one."""
        self._tab.session.set_fields(
            trc("what an edit changed", "Losing"),
            fail=spliced(self._tab.level.fail, index, 1, *new),
        )
        self.selected = index

    @property
    def _has_room(self) -> bool:
        return len(self._tab.level.fail) < limits.CONDITIONS

    def _add(self, condition: GoalDoc) -> None:
        fails = self._tab.level.fail
        if condition in fails:
            self.selected = fails.index(condition)
        elif self._has_room:
            self._store(len(fails), condition)
        else:
            self.host.warn(
                trn(
                    "A level has at most {count} way to lose.",
                    "A level has at most {count} ways to lose.",
                    limits.CONDITIONS,
                )
            )

    def _choose_kind(self, index: int) -> None:
        level = self._tab.level
        old = level.fail[index] if index < len(level.fail) else GoalDoc()

        def choose(kind: str) -> None:
            if kind != old.kind:
                self._store(index, with_names_from(level.rules, goal_of_kind(old, kind)))

        hidden = kinds_without_use(level.rules)
        self.host.push(
            GoalChoice(self.host, old.kind, _can_lose, choose, hidden, tr("What loses?"))
        )

    def _draw_condition(self, ui: Ui, condition: GoalDoc, slot: Box) -> None:
        p, level = ui.p, self._tab.level
        rules = p.derived(level.rules, "rules", lambda: to_rules(level.rules))
        goal = to_goal(condition, grid_of(level.well.width, level.well.height))
        line = slot.inset(theme.S, theme.XS)
        if special := level.rules.named_specials.get(condition.special):
            sign, line = line.cut_left(line.h, theme.S)
            draw_special(p, special, sign)
        p.text(fail_clause(goal, rules), line, size=theme.LABEL)

    def build(self, ui: Ui) -> None:
        title = tr("What loses this stage?") if self._tab.session.stage else tr("What loses?")
        row, body = dialog(ui, title, theme.DIALOG_L, 600).cut_bottom(theme.BUTTON, theme.M)
        left, right = (Stack(half, theme.XS) for half in body.columns(2, theme.XL))
        self._build_offers(ui, left)
        self._build_chosen(ui, right)
        done, note = row.cut_right(theme.BUTTON_S, theme.M)
        text = tr("Each is checked after every piece, and any one of them loses.")
        ui.p.text(text, note, theme.MUTED, theme.SMALL)
        button(ui, done, "done", tr("Done"), self.close, primary=True)

    def _build_offers(self, ui: Ui, column: Stack) -> None:
        level = self._tab.level
        caption(ui.p, column.top(theme.CAPTION), tr("Click to add"))
        offers = ui.p.derived(level, "likely-fails", lambda: likely_fails(level))
        other = column.bottom(theme.CONTROL)

        def draw(index: int, slot: Box) -> None:
            if offers[index] in level.fail:
                sign, slot = slot.cut_right(slot.h)
                ui.p.icon("tick", sign.cx, sign.cy, theme.ACCENT, theme.ICON)
            self._draw_condition(ui, offers[index], slot)

        items = plain_list(ui, "likely-fails", len(offers), draw, theme.CONTROL)
        items.open, items.click_opens = lambda index: self._add(offers[index]), True
        items.build(ui, column.rest)
        choose = partial(self._choose_kind, len(level.fail)) if self._has_room else None
        button(ui, other, "another-fail", tr("Another condition"), choose, "plus")

    def _build_chosen(self, ui: Ui, column: Stack) -> None:
        level = self._tab.level
        caption(ui.p, column.top(theme.CAPTION), tr("You lose if"))
        if not (fails := level.fail):
            ui.p.panel(column.rest)
            text = tr("Only running out of room, pieces or time loses. Add more from the left.")
            empty_state(ui.p, column.rest, text)
            return
        self.selected = at = min(self.selected, len(fails) - 1)

        def draw(index: int, slot: Box) -> None:
            self._draw_condition(ui, fails[index], slot)

        select, pitch = partial(setattr, self, "selected"), theme.CONTROL + theme.XS
        items = ItemList("fails", len(fails), at, select, draw, theme.CONTROL)
        items.build(ui, column.top(min(len(fails), _IN_VIEW) * pitch - theme.XS))
        column.top(theme.XS)
        remove, row = column.top(theme.CONTROL).cut_right(theme.CONTROL, theme.XS)
        kind_button(ui, row, fails[at], self._tab.level.rules, partial(self._choose_kind, at))
        label, store = tr("Remove this condition"), partial(self._store, at)
        button(ui, remove, "remove-fail", label, store, "bin", shortcut="Delete")
        span = "stage" if self._tab.session.stages else "game"
        goal_fields(ui, column, fails[at], level, store, span)
