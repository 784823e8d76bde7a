"""The names of specials and reactions, as they stand in a sentence."""

from game.engine.board.specials import PLAIN
from game.engine.rules.rules import Rules
from game.language import tr, trc


def quoted(name: str) -> str:
    return tr("“{name}”", name=name)


def special_name(name: str, rules: Rules) -> str:
    """A reference is a plain string. Only the special's own name can be translated."""
    if name == PLAIN:
        return trc("a cell with no special", "plain")
    return next((one.name for one in rules.specials if one.name == name), name)


def reaction_name(name: str, rules: Rules) -> str:
    return next((one.name for one in rules.reactions if one.name == name), name)
