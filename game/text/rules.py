"""Each rule in one sentence, and a board on which the gravities show how they differ."""

from functools import cache
from typing import NamedTuple

from game.engine.board.grid import grid_of
from game.engine.rules.chain import Chain, resolve
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.rules import Rules
from game.formats.model.board import to_board


class Wording(NamedTuple):
    label: str
    sentence: str


class GoalWording(NamedTuple):
    label: str
    """Of its button in the editor."""
    sentence: str
    """It may hold `{count}`, or `{things}` for so many of `noun`."""
    figure: str = ""
    """The title of its progress beside the well, unless score or clears show that already."""
    first_count: int = 1
    """The count that the editor starts from. Its buttons add `step`."""
    step: int = 1
    noun: str = ""
    """By default it is the noun of the level's clear rule."""
    with_color: str = ""
    """Replaces `sentence` for a goal that names a `{color}`."""
    about: str = ""
    """For the designer who chooses it."""


GRAVITY = {
    "none": Wording("None", "Nothing falls: the well is seen from overhead."),
    "row": Wording("Row", "Empty rows close; everything else keeps its place, holes and all."),
    "row-column": Wording(
        "Row and column", "Empty rows close downward, then empty columns to the left."
    ),
    "block": Wording("Block", "Every cell falls by itself, as far as it can."),
    "slab": Wording("Slab", "Pieces break into flat runs, and each run falls as one."),
    "piece": Wording("Piece", "Each piece falls whole until a clear cuts it into parts."),
    "sticky": Wording("Sticky", "Touching cells of one colour cement together and fall as one."),
    "mass": Wording("Mass", "Everything that touches cements together, whatever its colour."),
}
GOAL = {
    "endless": GoalWording("Keep going", "Keep going", about="No goal: play until it ends"),
    "clear-board": GoalWording(
        "Clear the board",
        "Clear the board",
        with_color="Leave no {color}",
        about="Every cell, or all of one colour",
    ),
    "clear-anchored": GoalWording(
        "Clear the anchored cells",
        "Clear every anchored cell",
        "Anchored",
        with_color="Clear every anchored cell in {color}",
        about="The ones that never fall",
    ),
    "rows": GoalWording(
        "Make clears", "Clear {things}", "", 4, about="Rows, lines, groups or runs"
    ),
    "score": GoalWording(
        "Reach a score", "Score {count}", "", 1000, 10, about="By the level's scoring"
    ),
    "chain": GoalWording(
        "Make a chain",
        "Make a chain of {count}",
        "Chain",
        2,
        about="Clears that follow from one piece",
    ),
    "height": GoalWording(
        "Build to a height", "Build to a height of {count}", "Height", 10, about="Of the top cell"
    ),
    "outlast": GoalWording("Outlast an opponent", "Outlast your opponent", about="In versus"),
    "fill": GoalWording(
        "Fill the well", "Fill every place", "Empty", about="A tiling between walls"
    ),
    "picture": GoalWording(
        "Build a picture", "Build the picture", "To go", about="Just the places that you draw"
    ),
    "outlines": GoalWording(
        "Follow the outlines", "Follow the outlines", about="Each piece of a stage in its place"
    ),
    "spins": GoalWording(
        "Spin pieces", "Make {things}", "Spins", noun="spin", about="Turn a piece into a tight spot"
    ),
    "combo": GoalWording(
        "Make a combo",
        "Make a combo of {count}",
        "Combo",
        4,
        about="Pieces in a row that each clear",
    ),
    "all-clears": GoalWording(
        "Make all-clears",
        "Make {things}",
        "All-clears",
        noun="all-clear",
        about="Empty the board so often",
    ),
    "garbage": GoalWording(
        "Dig out garbage",
        "Dig out {things}",
        "Garbage",
        10,
        noun="garbage row",
        about="Rows with inert cells",
    ),
    "cells": GoalWording(
        "Clear cells",
        "Clear {things}",
        "Cells",
        10,
        noun="cell",
        about="Any, or those of one colour",
    ),
    "colors": GoalWording(
        "Clear colours",
        "Clear {things}",
        "Colours",
        2,
        noun="colour",
        about="So many different ones",
    ),
    "group": GoalWording(
        "Clear a large group",
        "Clear a group of {count}",
        "Group",
        6,
        with_color="Clear a group of {count} in {color}",
        about="The size of one match",
    ),
    "level": GoalWording(
        "Reach a speed", "Reach level {count}", "", 5, about="The speed rises with clears"
    ),
}

CLEAR = {
    "rows": Wording("Rows", "A full row clears"),
    "lines": Wording("Lines", "A full row or a full column clears"),
    "groups": Wording("Groups", "Enough touching cells of one colour clear"),
    "runs": Wording("Runs", "A long enough straight line of one colour clears"),
    "none": Wording("None", "Nothing clears, as in a tiling"),
}
CLEAR_NOUN = {"rows": "row", "lines": "line", "groups": "group", "runs": "run", "none": "clear"}
MODE = {"solo": "Solo", "versus": "Versus", "tower": "Tower"}
FALL = {"after-lock": "After each piece", "after-clear": "After a clear"}
OVERFLOW = {"keep": "Stay", "vanish": "Vanish"}
SCORING = {"chain": "Chain", "modern": "Modern", "retro": "Retro", "pairs": "Pairs"}
ATTACK = {"chain": "Chain", "modern": "Modern", "pairs": "Pairs"}
ENTRY = {"drop": "Dropped", "place": "Placed"}

_DEMONSTRATION = """
    ....SS.
    T.JJJjj
    T.ZZJ.O
    IIIIIII
    ..L....
    ..LL..S
    ..L..SS
"""


def gravity_name(kind: str) -> str:
    return f"{GRAVITY[kind].label.lower()} gravity" if GRAVITIES[kind].stages else "no gravity"


@cache
def demonstration(gravity: str) -> Chain:
    rows = _DEMONSTRATION.split()
    board = to_board(rows, {}, grid_of(len(rows[0]), len(rows)))
    return resolve(board, Rules(gravity, fall="after-clear"))
