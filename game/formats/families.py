"""The bundled modes by family, as `levels/families.json` lists them."""

import json
from functools import cache
from importlib import resources
from typing import NamedTuple

from game.language import stock

_CONTEXT = "bundled family of modes"  # not shown


class Family(NamedTuple):
    name: str
    about: str
    modes: dict[str, str]
    """The name of each one's file, and a small drawing of it. Without one its board is shown."""


@cache
def families() -> dict[str, Family]:
    text = (resources.files("levels") / "families.json").read_text(encoding="utf-8")
    return {
        id: Family(stock(_CONTEXT, one["name"]), stock(_CONTEXT, one["about"]), one["modes"])
        for id, one in json.loads(text).items()
    }


def drawing_of_mode(name: str) -> str:
    return next(family.modes[name] for family in families().values() if name in family.modes)
