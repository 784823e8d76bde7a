"""Controls for a level's rules, shared by Custom and the editor."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from math import ceil

from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.steps import Chain
from game.formats import limits
from game.formats.model.rules import RulesDoc
from game.language import sentences, tr, trc
from game.render import theme
from game.render.clear_demo import clear_demonstration
from game.render.gravity_demo import demonstration
from game.text.rules import (
    CLEAR,
    DEAL,
    ENTRY,
    FALL,
    GRAVITY,
    ClearWording,
    Wording,
    short_gravity_name,
)
from game.ui.toolkit.box import Stack
from game.ui.toolkit.widgets import button
from game.ui.views.chain_view import draw_loop
from game.ui.views.model_fields import Fields

WELL_SIDES = (
    ("width", tr("Width"), limits.WELL_WIDTH),
    ("height", tr("Height"), limits.WELL_HEIGHT),
)
TOWER_RULES = tr(
    "A tower has no grid, and nothing clears. Each piece can tip and tumble once it "
    "touches. Each that falls off costs a life."
)


_ABOUT_DEALS = tr(
    "Evenly deals from a shuffled bag, so every shape comes once before any comes again. "
    "Few repeats is by chance, but avoids the latest shapes."
)
_PICTURE, _LARGE_PICTURE = 100, 280
_BELOW_LARGE = 230
"""The room that a large picture leaves for the controls under it."""


class RuleFields(Fields[RulesDoc]):
    def handling(self, column: Stack) -> None:
        rules, tip = self._model, tr("Previews: how many of the coming pieces the player sees")
        self.number(
            column,
            tr("Next pieces shown"),
            "previews",
            0,
            limits.PREVIEWS,
            trc("no previews", "None"),
            tip=tip,
        )
        if not rules.tray:
            tip = tr("The player may put one piece aside, and take it back later")
            self.switch(column, tr("Hold a piece for later"), "hold", tip)
        self.switch(
            column, tr("A key for half turns"), "half_turn", tr("It turns a piece upside down")
        )

    def dealing(self, column: Stack) -> None:
        rules = self._model
        self.options(column, tr("Shapes come"), "deal", DEAL, _ABOUT_DEALS)
        if rules.deal == "memory" or rules.given_fields() & {"memory", "tries"}:
            tip = tr("How many of the latest shapes the deal tries not to repeat")
            self.number(column, tr("Shapes to avoid"), "memory", 1, limits.MEMORY, tip=tip)
            tip = tr("It draws up to so many times, and keeps the last shape drawn")
            self.number(column, tr("Tries"), "tries", 1, limits.MEMORY, tip=tip)

    def delays(self, column: Stack) -> None:
        """Without those that the table of speeds gives from the first level on."""
        rules, most = self._model, limits.DELAY_MS
        first = [row for row in rules.speeds if row.level <= max(1, rules.start_level)]
        if all(row.lock_delay is None for row in first):
            tip = tr("The lock delay: how long a piece that has landed can still be moved")
            self.number(
                column, tr("Time to slide"), "lock_delay", 0, most, by=50, tip=tip, unit="ms"
            )
        if all(row.clear_delay is None for row in first):
            tip = tr("The clear delay: how long a clear is shown before the rest falls")
            self.number(
                column,
                tr("A clear takes"),
                "clear_delay",
                0,
                most,
                tr("Instant"),
                50,
                tip,
                unit="ms",
            )

    def _kinds(
        self, column: Stack, field: str, kinds: Mapping[str, Wording | ClearWording], rows: int
    ) -> None:
        """Rows of buttons, each as wide as its name needs."""
        ui, names, chosen = self._ui, list(kinds), getattr(self._model, field)
        ends = [ceil(len(names) * row / rows) for row in range(rows + 1)]
        slots = column.top(rows * (theme.COMPACT + theme.XS) - theme.XS).rows(rows, theme.XS)
        for box, (start, end) in zip(slots, pairwise(ends), strict=True):
            part = names[start:end]
            row = Stack(box, theme.XS)
            widths = {kind: ui.p.width_of(kinds[kind].label, theme.SMALL) for kind in part}
            if len(names) <= 2 * rows:  # Pairs have room to line up.
                widths = dict.fromkeys(part, 0)
            spare = (box.w + theme.XS - sum(widths.values())) / len(part) - theme.XS
            for kind in part:
                slot, do = row.left(widths[kind] + spare), partial(self.setter(field), kind)
                label, tip = kinds[kind][:2]
                tip = "" if kind == chosen else tip
                if field == "gravity" and GRAVITIES[kind].movements:
                    # Translators: {name} is the English word for it in files.
                    known = tr("It is known as {name} gravity.", name=short_gravity_name(kind))
                    tip = sentences(tip, known)
                button(ui, slot, f"{field}:{kind}", label, do, chosen=kind == chosen, tip=tip)

    def _show(self, column: Stack, chain: Chain, gravity: str, text: str, is_large: bool) -> None:
        height = min(_LARGE_PICTURE, column.rest.h - _BELOW_LARGE) if is_large else _PICTURE
        p, panel = self._ui.p, column.top(height)
        p.panel(panel)
        if is_large:
            words, picture = panel.inset(theme.ROOMY).cut_bottom(theme.lines(2), theme.S)
        else:
            picture, words = panel.inset(theme.S).cut_left(_PICTURE - theme.M, theme.ROOMY)
        draw_loop(self._ui, chain, gravity, picture)
        p.note(text, words, theme.TEXT, int(words.h // theme.lines(1)))

    def gravity(self, column: Stack, is_large: bool = False) -> None:
        chosen = self._model.gravity
        if not is_large:
            self._kinds(column, "gravity", GRAVITY, 3)
        self._show(column, demonstration(chosen), chosen, GRAVITY[chosen].sentence, is_large)
        if is_large:
            self._kinds(column, "gravity", GRAVITY, 4)
        self.options(
            column, tr("Things fall"), "fall", FALL, tr("When cells with nothing under them fall")
        )
        self.options(
            column,
            tr("Pieces are"),
            "entry",
            ENTRY,
            tr("Dropped from above, or placed anywhere they fit"),
        )

    def clears(self, column: Stack, is_large: bool = False) -> None:
        """With a picture, where the column has room for one."""
        rules = self._model
        traits = rules.clear_traits
        if not is_large:
            self._kinds(column, "clear", CLEAR, 2)
        rows = traits.takes_only_matches + traits.is_straight
        if is_large or column.rest.h >= _PICTURE + rows * (theme.ROW + theme.SNUG):
            text = CLEAR[rules.clear].sentence
            self._show(column, clear_demonstration(rules.clear), "sticky", text, is_large)
        if is_large:
            self._kinds(column, "clear", CLEAR, 3)
        if traits.takes_only_matches:
            self.number(
                column, tr("Cells to match"), "match", 1, limits.WELL_WIDTH * limits.WELL_HEIGHT
            )
        if traits.is_straight:
            self.switch(column, tr("Slanting lines count"), "diagonals")
