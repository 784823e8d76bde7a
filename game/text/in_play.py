"""The specials and reactions that a player can meet in a stage. The others need no word."""

from dataclasses import replace
from typing import NamedTuple

from game.engine.board.specials import Special
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import Reaction
from game.formats.checks.idle_reactions import Stock


class InPlay(NamedTuple):
    specials: list[Special]
    reactions: list[Reaction]


def _on_one_board(whole: Level, stage_number: int) -> Level:
    """The stage, and those before it that can leave it their cells."""
    stages = whole.stages
    if not stages:
        return whole
    order = [*stages[stage_number + 1 :] * whole.repeats, *stages[: stage_number + 1]]
    first = max((n for n, stage in enumerate(order) if stage.own_board), default=0)
    return replace(whole, stages=tuple(order[first:]))


def in_play(whole: Level, stage_number: int = 0) -> InPlay:
    part = whole.parts[stage_number]
    rules = part.rules
    if not (rules.specials or rules.reactions):
        return InPlay([], [])
    stock = Stock(_on_one_board(whole, stage_number))
    return InPlay(
        [one for one in rules.specials if one.name in stock.specials],
        [one for one in rules.reactions if not stock.why_idle(one, part)],
    )
