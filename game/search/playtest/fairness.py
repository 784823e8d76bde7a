"""What many trials say about a set of shapes, and which weights might make it fairer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from math import gcd, log, sqrt
from statistics import median_low
from typing import NamedTuple

from game.engine.pieces.shapes import Shape
from game.engine.rules.level import Level
from game.search.playtest.trials import Harm, Trial, counts_holes, with_each_part

ShapeWeights = dict[str, int]
"""By the shape's name."""

_NOTICEABLE, _STRIKING = 1.4, 4
"""Ratios of two loss rates."""
_HELPFUL = 1.2
"""How many times fewer losses new weights must bring."""
_DOUBT = 1.5
"""Standard errors by which two rates must differ."""
HOPELESS = 0.3
"""A set that clears a smaller share of its cells is unplayable."""
_FULL_GAME = 45
"""Pieces."""
_MILD_SPREADS, _SPREADS = (2, 4), (4, 20)
"""Factors by which new weights favour the least harmful shape over the most harmful."""


class Fairness(StrEnum):
    GENTLER = "gentler"
    ALIKE = "alike"
    HARSHER = "harsher"
    FAR_HARSHER = "far-harsher"
    UNPLAYABLE = "unplayable"
    UNCOMPARED = "uncompared"

    @property
    def is_unfair(self) -> bool:
        return self in (Fairness.HARSHER, Fairness.FAR_HARSHER, Fairness.UNPLAYABLE)


class TrialResults(NamedTuple):
    """How the practised tester did in some games of one level."""

    trials: Sequence[Trial]
    counts_holes: bool

    @classmethod
    def of(cls, level: Level, trials: Sequence[Trial]) -> "TrialResults":
        return cls(trials, counts_holes(level))

    @property
    def lost(self) -> int:
        return sum(trial.is_lost for trial in self.trials)

    @property
    def pieces(self) -> int:
        return sum(trial.pieces for trial in self.trials)

    @property
    def middle_game(self) -> Trial:
        return sorted(self.trials, key=lambda trial: trial.pieces)[(len(self.trials) - 1) // 2]

    @property
    def pieces_per_loss(self) -> float | None:
        """It counts the games that were stopped or won too, as far as they went."""
        return self.pieces / self.lost if self.lost else None

    @property
    def holes_per_piece(self) -> float | None:
        holes = sum(harm.total for trial in self.trials for harm in trial.harm.values())
        return holes / max(1, self.pieces) if self.counts_holes else None

    @property
    def fullness(self) -> float:
        return sum(trial.fullness for trial in self.trials) / max(1, self.pieces)

    @property
    def share_cleared(self) -> float:
        """Garbage and the starting board could take it past 1."""
        placed = sum(trial.cells_placed for trial in self.trials)
        return min(1, sum(trial.cells_cleared for trial in self.trials) / max(1, placed))

    @property
    def is_hopeless(self) -> bool:
        return self.lost == len(self.trials) and self.share_cleared < HOPELESS

    @property
    def typical_loss(self) -> Trial | None:
        losses = {trial.pieces: trial for trial in self.trials if trial.is_lost}
        return losses[median_low(losses)] if losses else None

    def harms(self) -> dict[str, Harm]:
        """Of each shape that was played, the worst for each piece first."""
        totals: dict[str, Harm] = {}
        for trial in self.trials:
            for name, harm in trial.harm.items():
                totals[name] = totals.get(name, Harm()).plus(*harm)
        return dict(sorted(totals.items(), key=lambda item: (-item[1].each, item[0])))

    def times_as_deadly_as(self, other: "TrialResults") -> float:
        """The ratio of their losses per piece. Half a loss is added, so that neither is zero."""
        return (self.lost + 0.5) / (self.pieces + 1) / (other.lost + 0.5) * (other.pieces + 1)


def fairness_of(own: TrialResults, yardstick: TrialResults | None) -> Fairness:
    if not yardstick:
        return Fairness.UNCOMPARED
    ratio = own.times_as_deadly_as(yardstick)
    if own.is_hopeless:
        return Fairness.UNPLAYABLE
    # The standard error of the ratio's logarithm, as for events that come by chance.
    error = sqrt(1 / (own.lost + 0.5) + 1 / (yardstick.lost + 0.5))
    if abs(log(ratio)) < max(log(_NOTICEABLE), _DOUBT * error):
        return Fairness.ALIKE
    if ratio < 1:
        return Fairness.GENTLER
    return Fairness.HARSHER if ratio < _STRIKING else Fairness.FAR_HARSHER


def is_harsh_by_design(level: Level, own: TrialResults) -> bool:
    """Where pieces are set down and there is no goal, only awkward shapes end a game."""
    is_endless = all(part.rules.hovers and not part.goals.can_be_met for part in level.parts)
    return is_endless and own.middle_game.pieces >= _FULL_GAME


def is_dealt_by_chance(level: Level) -> bool:
    """Where a queue or an outline asks for its own shapes, or those bring the specials, no others
    can stand in."""
    if any(shape.specials for shape in level.dealt_shapes):
        return False
    has_outlines = any(stage.outlines for stage in level.stages)
    return not has_outlines and all(part.queue is None for part in level.parts)


def with_yardstick(level: Level, shapes: Sequence[Shape]) -> Level:
    """The same game with those shapes. Where colours match, their cells get random ones."""
    wild = tuple(replace(shape, colors=(None,) * len(shape.cells)) for shape in shapes)
    return with_each_part(
        level, lambda part: replace(part, shapes=wild if part.rules.matches_colors else (*shapes,))
    )


def has_one_set(level: Level) -> bool:
    """Whether its own shapes and weights are in force in every stage."""
    return all(part.shapes == level.shapes for part in level.parts)


def can_be_reweighted(level: Level) -> bool:
    return has_one_set(level) and is_dealt_by_chance(level) and len(level.shapes) > 1


def with_weights(level: Level, weights: Mapping[str, int]) -> Level:
    shapes = tuple(replace(shape, weight=weights[shape.name]) for shape in level.shapes)
    return with_each_part(level, lambda part: replace(part, shapes=shapes))


def weights_to_try(
    level: Level, own: TrialResults, heaviest: int, is_near: bool = False
) -> list[ShapeWeights]:
    """The milder first. The less harm a shape does, the more often it comes; none is left out."""
    harms = own.harms()
    times = sum(harm.times for harm in harms.values())
    usual = sum(harm.total for harm in harms.values()) / max(1, times)
    # A shape that was seldom seen is taken to be near the average.
    each = {s.name: harms.get(s.name, Harm()).plus(usual * 2, 2).each for s in level.shapes}
    worst, reach = max(each.values()), max(each.values()) - min(each.values())
    tried = [_in_lowest_terms({shape.name: shape.weight for shape in level.shapes}, heaviest)]
    spreads = _MILD_SPREADS if is_near else _SPREADS
    for spread in spreads if reach else ():
        wanted = {
            s.name: s.weight * spread ** ((worst - each[s.name]) / reach) for s in level.shapes
        }
        if (weights := _in_lowest_terms(wanted, heaviest)) not in tried:
            tried.append(weights)
    return tried[1:]


def _in_lowest_terms(wanted: Mapping[str, float], heaviest: int) -> ShapeWeights:
    """A small bag deals more evenly than a large one."""
    unit = max(min(wanted.values()), max(wanted.values()) / heaviest)
    whole = {name: max(1, round(weight / unit)) for name, weight in wanted.items()}
    divisor = gcd(*whole.values())
    return {name: weight // divisor for name, weight in whole.items()}


class Suggestion(NamedTuple):
    weights: ShapeWeights
    results: TrialResults


def best_suggestion(
    tried: Sequence[Suggestion], own: TrialResults, yardstick: TrialResults
) -> Suggestion | None:
    """Of those that clearly helped: the mildest that is fair, or else the one that helped most."""
    helped = [one for one in tried if own.times_as_deadly_as(one.results) >= _HELPFUL]
    fair = (one for one in helped if not fairness_of(one.results, yardstick).is_unfair)
    safest = min(helped, key=lambda one: one.results.times_as_deadly_as(own), default=None)
    return next(fair, safest)
