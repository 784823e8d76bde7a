"""The data that ships with the game."""

from functools import cache
from importlib import resources

from game.formats.codecs import json_text
from game.formats.model.base import folded
from game.formats.model.shape_set import ShapeSetDoc

JOURNEY = "journey"


@cache
def names(folder: str) -> tuple[str, ...]:
    files = (entry.name for entry in (resources.files("levels") / folder).iterdir())
    return tuple(sorted(name.removesuffix(".json") for name in files if name.endswith(".json")))


def puzzle_packs() -> list[str]:
    """Those with a number for their place in the list, which is all but the journey."""
    numbered = (name for name in names("packs") if name != JOURNEY)
    return sorted(numbered, key=lambda name: int(name.split("-")[0]))


def find(folder: str, name: str) -> str | None:
    """The exact name for one given in any case and spacing."""
    return next((known for known in names(folder) if folded(known) == folded(name)), None)


def text(folder: str, name: str) -> str:
    return (resources.files("levels") / folder / f"{name}.json").read_text(encoding="utf-8")


@cache
def shape_set(name: str) -> ShapeSetDoc:
    """The files are complete, as the game would write them."""
    return ShapeSetDoc.model_validate(json_text.parse(text("shapes", name)))
