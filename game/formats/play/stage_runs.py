"""What must be played to judge one stage: that stage, and the earlier ones that it goes on from."""

from typing import NamedTuple

from game.engine.play.stages import stage_seed
from game.engine.rules.level import Level
from game.formats.model.level import LevelDoc, LimitsDoc, StageDoc, entry_of
from game.formats.model.level_parts import set_of
from game.formats.model.medals import MedalsDoc
from game.formats.model.stages import keeps_stack, stage_as_level
from game.language import altered, tr, with_label


class StageRun(NamedTuple):
    numbers: range
    """Of its stages in the whole level."""
    doc: LevelDoc
    """Those stages as a level of their own."""

    @property
    def name(self) -> str:
        first, last = self.numbers[0] + 1, self.numbers[-1] + 1
        if first == last:
            return tr("stage {number}", number=last)
        if last == first + 1:
            return tr("stages {first} and {last}", first=first, last=last)
        return tr("stages {first} to {last}", first=first, last=last)


def _excerpt(doc: LevelDoc, first: int, last: int) -> LevelDoc:
    """What belongs to the whole level is left out, and the seed deals as it does there."""
    title = doc.stages[last].name or tr("Stage {number}", number=last + 1)
    return doc.changed(
        name=with_label(doc.name, title),
        description="",
        stages=doc.stages[first : last + 1],
        seed=None if doc.seed is None else stage_seed(doc.seed, first),
        repeat=False,
        rank=None,
        medals=MedalsDoc(),
        solution=None,
    )


def _without_resting_shapes(doc: LevelDoc) -> LevelDoc:
    """Only a stage may give the weight 0."""
    shapes = set_of(doc)
    if all(shape.weight for shape in shapes.shapes):
        return doc
    queued = {entry_of(entry).shape for entry in doc.queue or ()}
    kept = (one for one in shapes.shapes if one.weight or one.name in queued)
    dealt = tuple(one.changed(weight=one.weight or 1) for one in kept)
    return doc.changed(shapes=shapes.changed(shapes=dealt))


def _tighter(own: LimitsDoc, whole: LimitsDoc) -> LimitsDoc:
    def least(name: str) -> int | None:
        return min(filter(None, (getattr(own, name), getattr(whole, name))), default=None)

    return own.changed(pieces=least("pieces"), seconds=least("seconds"))


def stage_alone(doc: LevelDoc, number: int) -> LevelDoc:
    """As a level that could be saved. Without a board of its own it gets the last that was laid."""
    stage, flat, rest = (
        doc.stages[number],
        stage_as_level(doc, number),
        _excerpt(doc, number, number),
    )
    kept = ("name", "seed", "rank", "medals", "solution")
    flat = _without_resting_shapes(flat).changed(
        **{name: getattr(rest, name) for name in kept},
        description=altered(stage.text, str.replace, "\n", " "),
        look=doc.looks[number],
    )
    kinds = [goal.traits for goal in flat.conditions]
    if all(kind.can_be_met for kind in kinds):
        flat = flat.changed(limits=_tighter(stage.limits, doc.limits))
    if any(kind.follows_outlines for kind in kinds):  # Only a stage has outlines.
        return flat.changed(stages=(StageDoc().changed(outlines=stage.outlines),))
    return flat


def shares_queue(doc: LevelDoc, number: int) -> bool:
    """Whether it gets what the stage before has left of their queue."""
    if not number or doc.stages[number].queue is not None:
        return False
    before, own = (stage_as_level(doc, n).queue for n in (number - 1, number))
    return own is not None and own == before


def draws_lots(part: Level) -> bool:
    """Whether the seed matters to it even with a fixed queue."""
    is_wild = any(entry.is_random for entry in part.queue or ())
    return bool(part.garbage or part.rules.sprinkle or is_wild)


def run_to(doc: LevelDoc, level: Level, last: int, gets_queue: bool = False) -> StageRun:
    """`level` is built from `doc`. With `gets_queue`, that stage is about to get its own."""
    first = last
    while keeps_stack(doc, first) or (
        shares_queue(doc, first) and not (gets_queue and first == last)
    ):
        first -= 1
    if first == last:
        return StageRun(range(last, last + 1), stage_alone(doc, last))
    if doc.seed is not None and any(map(draws_lots, level.parts[first + 1 : last + 1])):
        first = 0  # No other seed deals several stages as the whole level's does.
    return StageRun(range(first, last + 1), _excerpt(doc, first, last))
