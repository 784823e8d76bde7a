"""Levels with specials and reactions, which are then played a little."""

import json
from functools import cache
from random import Random

from game.engine.inputs import Action, taps
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.sources import read_bytes
from game.text.reactions import sentence
from tests.fuzz import corpus
from tests.fuzz.messages import check_translations
from tests.fuzz.mutation import mutate_value, odd_text
from tests.fuzz.promises import check_input

_PIECES, _TICKS_A_PIECE = 10, 40
_KEYS = Action.LEFT, Action.LEFT, Action.RIGHT, Action.RIGHT, Action.CLOCKWISE, Action.HOLD


@cache
def _reacting():
    return [one for one in corpus.levels() if one.get("rules", {}).get("reactions")]


def _reaction(rng, names):
    width, height = (rng.choice((1, 1, 1, 2, 2, 3, 9)) for _ in range(2))

    def picture(chars):
        return ["".join(rng.choices(chars, k=width)) for _ in range(height)]

    when = rng.choice(("lock", "rest", "turn", "clear"))
    special, after = rng.choice(names), rng.choice([*names, "none", "next"])
    reaction = {
        "name": rng.choice(("", "", "爆発", "¡Pum!", odd_text(rng))),
        "say": rng.choice(("", "", odd_text(rng))),
        "when": when,
        "find": picture(rng.choice(("#", "#s", "#s?.", "a", "s#=" + "!" * (when == "clear")))),
        "make": picture(rng.choice(("x", "c", "x?", "?.c+k", "n?"))),
        "tests": {"s": rng.choice(({"special": special}, {"same": "special"}, {"inert": True}))},
        "changes": {"c": {"special": after}, "n": {"new": True, "color": "red"}},
        "turns": rng.choice(("none", "mirror", "all")),
        "points": rng.choice((0, 10, 1_000_000)),
    }
    if when == "turn":
        reaction |= rng.choice(({}, {"every": 2}, {"every_seconds": 0.1}))
    if rng.random() < 0.2:
        reaction["also"] = {"in": rng.choice(("row", "column", "well")), "find": "#", "make": "x"}
    return reaction


def reactions_input(rng):
    level = rng.choice(_reacting())
    rules = level["rules"]
    if rng.random() < 0.6:
        names = [one["name"] for one in rules.get("specials", ())] or ["none"]
        more = [_reaction(rng, names) for _ in range(rng.choice((1, 1, 2, 4)))]
        rules = rules | {"reactions": [*rules["reactions"], *more]}
    if rules is level["rules"] or rng.random() < 0.3:
        parts = {
            name: rules[name] for name in ("specials", "sprinkle", "reactions") if name in rules
        }
        rules = rules | mutate_value(rng, parts)
    return json.dumps(level | {"rules": rules}).encode()


def check_reactions(data, wishes, with_exports):
    if not check_input(data, wishes, with_exports):
        return False
    rng, (doc,) = Random(data), levels_in(read_bytes(data).document)
    level = to_level(doc)
    for reaction in level.rules.reactions:
        check_translations(sentence(reaction, level.rules))
    if doc.mode_traits.has_grid:
        game = Game(level)
        for _ in range(_PIECES):
            for action, pressed in taps(*rng.choices(_KEYS, k=rng.randrange(6)), Action.DROP):
                game.apply(action, pressed)
            for _ in range(_TICKS_A_PIECE):
                game.tick()
    return True
