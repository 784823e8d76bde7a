"""What a draft's board does by itself, as the gravity preview shows it."""

from dataclasses import replace
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.rules import scoring
from game.engine.rules.chain import resolve
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain, Clear, Reacted
from game.formats.checks.reactions import problems_of_reaction
from game.formats.model.rules import RulesDoc, to_rules
from game.formats.problems import has_error
from game.language import tr, trn
from game.text import numbers


class Preview(NamedTuple):
    chain: Chain
    scores: list[int]
    """Before its first step, and then after each."""
    rows: int
    """As high as its cells ever reach."""


def working_rules(rules: RulesDoc) -> Rules:
    """Without the reactions that have errors."""
    sound = (one for one in rules.reactions if not has_error(problems_of_reaction(one, rules)))
    return to_rules(rules.changed(reactions=tuple(sound)))


def preview_of(board: Board, rules: Rules, gravity: str) -> Preview:
    chain = resolve(board, replace(rules, gravity=gravity))
    by_phase = scoring.points_alone(chain, rules)
    scores, for_clears, for_reactions, used = [0], 0, 0, board.solid
    for step in chain.steps:
        if isinstance(step, Clear):
            for_clears = by_phase[step.phase - 1]
        elif isinstance(step, Reacted):
            for_reactions += step.points
            used |= step.after.filled
        scores.append(for_clears + for_reactions)
    return Preview(chain, scores, board.grid.top(used))


class Ending(NamedTuple):
    """All that is kept of a gravity that is not in view. Its chain can be very long."""

    board: Board
    summary: str
    scores: bool


def ending_of(preview: Preview) -> Ending:
    chain, points = preview.chain, numbers.number(preview.scores[-1], 9)
    if chain.is_restless:
        text = tr("Never comes to rest")
    elif chain.clears:
        text = trn(
            "{count} step, {points}", "{count} steps, {points}", len(chain.clears), points=points
        )
    elif chain.reacted and preview.scores[-1]:
        text = tr("Reacts, {points}", points=points)
    elif chain.reacted:
        text = tr("Reacts, no clear")
    else:
        text = tr("Falls, no clear") if chain.steps else tr("Nothing moves")
    return Ending(chain.board, text, bool(chain.clears or preview.scores[-1]))


def ending_under(board: Board, rules: Rules, gravity: str) -> Ending:
    return ending_of(preview_of(board, rules, gravity))
