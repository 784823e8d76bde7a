"""The settings for the strength of each effect."""

from typing import Annotated, NamedTuple

from pydantic import Field

from game.formats.model.base import Model

_Percent = Annotated[int, Field(ge=0, le=100)]


class Strengths(NamedTuple):
    """The effects as they are shown, each from 0 to 1."""

    backdrop: float = 1
    trails: float = 1
    flashes: float = 1
    debris: float = 1
    callouts: float = 1
    fanfares: float = 1
    warnings: float = 1
    attacks: float = 1
    celebrations: float = 1
    calm: bool = False
    """Nothing moves, pulses or flashes for show."""


class Effects(Model):
    backdrop: _Percent = 100
    trails: _Percent = 100
    flashes: _Percent = 100
    debris: _Percent = 100
    callouts: _Percent = 100
    fanfares: _Percent = 100
    warnings: _Percent = 100
    attacks: _Percent = 100
    celebrations: _Percent = 100

    def strengths(self, reduced_motion: bool) -> Strengths:
        chosen = Strengths(**{name: getattr(self, name) / 100 for name in _NAMES})
        if reduced_motion:
            return chosen._replace(trails=0, flashes=0, debris=0, calm=True)
        return chosen


_NAMES = tuple(Effects.model_fields)
