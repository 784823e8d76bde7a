"""Easier, Another like this and Harder."""

from collections.abc import Callable, Sequence
from functools import partial

from editor.model.pack.variants import Wish
from game.language import joined, tr
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button

LOOKING_FOR = {
    Wish.EASIER: tr("Making an easier one"),
    Wish.ALIKE: tr("Making another like it"),
    Wish.HARDER: tr("Making a harder one"),
}
_LABELS = tr("Easier"), tr("Another like this"), tr("Harder")
_TIPS = (
    tr("An easier one with the same idea"),
    tr("A new one with the same idea"),
    tr("A harder one with the same idea"),
)
_NARROW = 84


def looking_for(wish: Wish) -> str:
    return joined("", (LOOKING_FOR[wish], "…"))


def build_wishes(
    ui: Ui, row: Box, ask: Callable[[Wish], object] | None, keys: Sequence[str] = ("", "", "")
) -> None:
    left, rest = row.cut_left(_NARROW, theme.SNUG)
    right, middle = rest.cut_right(_NARROW, theme.SNUG)
    for wish, box, label, tip, key in zip(
        Wish, (left, middle, right), _LABELS, _TIPS, keys, strict=True
    ):
        do = partial(ask, wish) if ask else None
        button(ui, box, wish.name.lower(), label, do, shortcut=key, tip=tip)
