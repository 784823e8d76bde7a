"""How far larger text may move the rest of a screen.

A paragraph that grows pushes on what follows it, and a label that is measured takes room from its
neighbours. So a screen is first rehearsed without being drawn, and gets the most growth that
leaves it no worse off than at the usual size.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import NamedTuple

from game.language.breaks import unbroken_parts
from game.ui.toolkit.controls import Control
from game.ui.toolkit.painter import Flow, Painter
from game.ui.toolkit.text_fit import straddles, touches

_NO_FLOW = Flow(0, 0)
_FLOWS = (Flow(1, 1), Flow(1, 0), Flow(0.7, 1), Flow(0.4, 1), Flow(0, 1), Flow(0.5, 0))
"""The best first."""


class Rehearsed(NamedTuple):
    shown: Counter[str]
    """The controls, and the words that can be read. What scrolls is left out."""
    cuts: int
    clashes: int

    def is_as_good_as(self, other: "Rehearsed") -> bool:
        shows_all = self.shown >= other.shown and self.cuts <= other.cuts
        return shows_all and self.clashes <= other.clashes


def assess(p: Painter, controls: Mapping[str, Control]) -> Rehearsed:
    """With single lines at their least size, since they give way by themselves."""
    setter = p.typesetter
    lines = [(line, setter.points(line.size)) for line in p.written]
    texts = [(setter.shown(line, points), line.clip) for line, points in lines]
    words = (word for text, clip in texts if not clip for word in unbroken_parts(text))
    inks = [setter.ink(line, points) for line, points in lines]
    boxes = [control.box for control in controls.values()]
    edges = [p.canvas, *p.grounds, *p.sights, *boxes]
    clashes = sum(touches(*pair) for pair in combinations(inks, 2))
    clashes += sum(straddles(box, edge) for box in inks + boxes for edge in edges)
    clashes += sum(not touches(box, p.canvas) for box in inks + boxes if min(box.w, box.h) > 1)
    shown = Counter(word for word in words if not word.endswith("…")) + Counter(iter(controls))
    cuts = sum(line.text.endswith("…") or not setter.fits(line, points) for line, points in lines)
    return Rehearsed(shown, cuts, clashes)


def best_flow(rehearse: Callable[[Flow], Rehearsed]) -> Flow:
    usual = rehearse(_NO_FLOW)
    return next((flow for flow in _FLOWS if rehearse(flow).is_as_good_as(usual)), _NO_FLOW)
