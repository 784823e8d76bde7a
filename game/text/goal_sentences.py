"""The sentences of the goals that have several: as a task, and as a clause for what loses."""

from typing import NamedTuple

from game.language import tr, trn
from game.text.rules import Clears


class Terms(NamedTuple):
    """What fills the places of a goal's sentences."""

    target: int
    name: str
    """Of its special or its reaction."""
    color: str
    at_once: bool
    each_clears: int | None
    clears: Clears


def clear_all(terms: Terms) -> str:
    if terms.name:
        return tr("Clear every “{name}” cell", name=terms.name)
    if terms.color:
        return tr("Leave no {color} cells", color=terms.color)
    return tr("Clear the board")


def none_left(terms: Terms) -> str:
    if terms.name:
        return tr("no “{name}” cell is left", name=terms.name)
    if terms.color:
        return tr("no {color} cell is left", color=terms.color)
    return tr("no cell is left")


def clear_cells(terms: Terms) -> str:
    if terms.name:
        return trn(
            "Clear one “{name}”",
            "Clear {count} “{name}” cells",
            terms.target,
            name=terms.name,
        )
    if terms.color:
        return trn(
            "Clear {count} {color} cell",
            "Clear {count} {color} cells",
            terms.target,
            color=terms.color,
        )
    return trn("Clear {count} cell", "Clear {count} cells", terms.target)


def cells_cleared(terms: Terms) -> str:
    if terms.name:
        return trn(
            "any “{name}” is cleared",
            "{count} “{name}” cells are cleared",
            terms.target,
            name=terms.name,
        )
    if terms.color:
        return trn(
            "one {color} cell is cleared",
            "{count} {color} cells are cleared",
            terms.target,
            color=terms.color,
        )
    return trn("one cell is cleared", "{count} cells are cleared", terms.target)


def have_cells(terms: Terms) -> str:
    if terms.name and terms.target == 1:
        return tr("Get “{name}” on the board", name=terms.name)
    if terms.name:
        return trn(
            "Have {count} “{name}” cell on the board",
            "Have {count} “{name}” cells on the board",
            terms.target,
            name=terms.name,
        )
    if terms.color:
        return trn(
            "Have {count} {color} cell on the board",
            "Have {count} {color} cells on the board",
            terms.target,
            color=terms.color,
        )
    return trn("Have {count} cell on the board", "Have {count} cells on the board", terms.target)


def cells_present(terms: Terms) -> str:
    if terms.name and terms.target == 1:
        return tr("“{name}” appears", name=terms.name)
    if terms.name:
        return trn(
            "one “{name}” cell is on the board",
            "{count} “{name}” cells are on the board",
            terms.target,
            name=terms.name,
        )
    if terms.color:
        return trn(
            "one {color} cell is on the board",
            "{count} {color} cells are on the board",
            terms.target,
            color=terms.color,
        )
    return trn(
        "one cell is on the board",
        "{count} cells are on the board",
        terms.target,
    )


def set_off(terms: Terms) -> str:
    if terms.name:
        return trn(
            "Make “{name}” happen once",
            "Make “{name}” happen {count} times",
            terms.target,
            name=terms.name,
        )
    return trn("Set off a reaction once", "Set off a reaction {count} times", terms.target)


def was_set_off(terms: Terms) -> str:
    return trn(
        "“{name}” happens",
        "“{name}” happens {count} times",
        terms.target,
        name=terms.name,
    )


def make_clears(terms: Terms) -> str:
    return (terms.clears.goal_at_once if terms.at_once else terms.clears.goal)(terms.target)


def clear_colors(terms: Terms) -> str:
    if terms.at_once:
        return trn("Clear {count} colour at once", "Clear {count} colours at once", terms.target)
    return trn("Clear {count} colour", "Clear {count} colours", terms.target)


def make_spins(terms: Terms) -> str:
    if terms.each_clears is None:
        return trn("Make {count} spin", "Make {count} spins", terms.target)
    if not terms.each_clears:
        return trn(
            "Make {count} spin that clears nothing",
            "Make {count} spins that each clear nothing",
            terms.target,
        )
    # Translators: {clears} is an amount such as "2 rows".
    return trn(
        "Make {count} spin that clears {clears}",
        "Make {count} spins that each clear {clears}",
        terms.target,
        clears=terms.clears.counted(terms.each_clears),
    )
