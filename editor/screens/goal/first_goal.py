"""The usual goals as pictures, for a level that has none yet."""

from collections.abc import Callable
from functools import partial

from game.formats.model.rules import RulesDoc, to_rules
from game.language import tr
from game.render import theme
from game.render.art import emblem
from game.text.goals import GOAL, kind_label
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, card
from game.ui.views.cells import draw_centred

_PICTURES = {  # not shown
    "clear-board": "..yy.. ..yy.. ..vv.. ...... rr..bb rr..bb",
    "rows": ".....b .....b .....v ...... gggrr. yygrr.",
    "chain": "r..... v..... ...... .g.... .rg... rrgg.b",
    "score": "..c... .yyy.. .yyy.. ggyybb ggrrbb ggrrbb",
}
FIRST_CARD = f"goal:{next(iter(_PICTURES))}"
_ROOM = 1040, 380


def build_first_goal(
    ui: Ui, box: Box, rules: RulesDoc, choose: Callable[[str], object], show_all: Do
) -> None:
    p, column = ui.p, Stack(box.centred(*_ROOM), theme.M)
    p.text(tr("What wins?"), column.top(theme.BAR), size=theme.FIGURE, align=CENTRE, bold=True)
    played = p.derived(rules, "played", lambda: to_rules(rules))
    others = column.bottom(theme.BUTTON).centred(theme.SIDEBAR_S, theme.BUTTON)
    slots = column.rest.columns(len(_PICTURES), theme.M)
    for (kind, drawing), slot in zip(_PICTURES.items(), slots, strict=True):
        card(ui, slot, f"goal:{kind}", partial(choose, kind))
        inner = Stack(slot.inset(theme.ROOMY, theme.M), theme.XS)
        about, label = inner.bottom(theme.TEXT_LINE), inner.bottom(theme.TITLE_LINE)
        p.text(kind_label(kind, played), label, size=theme.SUBTITLE, align=CENTRE, bold=True)
        p.text(GOAL[kind].about, about, theme.MUTED, theme.SMALL, CENTRE)
        draw_centred(p, emblem(drawing), inner.rest.inset(theme.S), theme.CELL_L)
    button(ui, others, "goal-kind", tr("Other goals"), show_all, "down")
