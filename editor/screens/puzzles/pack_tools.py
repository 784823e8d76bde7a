"""The pack editor's curve of difficulty, and its variants of a puzzle."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from editor.model.pack.variants import Wish, variant_of_level, with_name
from editor.model.pack.workshop import sentence
from editor.screens.parts.pack_proofs import PackProver
from editor.screens.puzzles.curve import build_curve
from editor.screens.puzzles.wishes import LOOKING_FOR
from game.formats.model.level import LevelDoc
from game.jobs.task import in_worker
from game.language import shown, tr
from game.puzzles.candidates import Puzzle
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Command
from game.ui.toolkit.ui import Ui

_MOST_ON_A_CURVE = 100
_WISHES = {
    Wish.EASIER: tr("Make an easier one"),
    Wish.ALIKE: tr("Make another like it"),
    Wish.HARDER: tr("Make a harder one"),
}


def build_pack_curve(
    ui: Ui,
    room: Box,
    levels: Sequence[LevelDoc],
    at: int,
    prover: PackProver,
    choose: Callable[[int], object],
) -> None:
    """Of a larger pack, the hundred among which the chosen level is."""
    first = at - at % _MOST_ON_A_CURVE
    part = levels[first : first + _MOST_ON_A_CURVE]
    figures = [found and found.rating.difficulty for found in map(prover.measure, part)]
    if len(part) > 1 and any(figure is not None for figure in figures):
        build_curve(ui, room, figures, at - first, lambda index: choose(first + index))


def variant_commands(
    host: Host, levels: Sequence[LevelDoc], at: int, add: Callable[[LevelDoc], object]
) -> list[Command]:
    """Only for a puzzle with a solution."""

    def take(made: Puzzle) -> None:
        add(with_name(made, {shown(one.name) for one in levels}).doc)

    def ask(wish: Wish) -> None:
        task = in_worker(partial(variant_of_level, level, wish, secrets.randbits(16), levels))
        await_task(host, LOOKING_FOR[wish], task, take, lambda error: host.warn(sentence(error)))

    if not ((level := levels[at]).is_puzzle and level.solution):
        return []
    return [Command(one.name.lower(), _WISHES[one], partial(ask, one), "spark") for one in Wish]
