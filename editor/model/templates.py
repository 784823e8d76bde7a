"""A bundled mode as the start of a level with other shapes."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from editor.model.board.fitted_boards import (
    Slot,
    clearing_slot,
    filling,
    packed_together,
    spin_slots,
)
from editor.model.board.sketch import extent
from editor.model.board.well_size import resized
from editor.model.drafts import EditError, as_level
from editor.model.shapes.set_edits import news_of_specials, with_their_specials
from editor.model.suited_shapes import suited_shapes
from game.engine.board.grid import Grid, grid_of
from game.engine.pieces.shapes import Shape
from game.formats import limits
from game.formats.model.board import BoardDoc, CellKind, drawing_of
from game.formats.model.goal import Goals
from game.formats.model.level import LevelDoc, StageDoc, WellDoc
from game.formats.model.level_parts import board_of, goal_set_of
from game.formats.model.medals import MedalsDoc
from game.formats.model.rules import to_rules
from game.formats.model.shape_set import ShapeSetDoc, to_shapes
from game.formats.model.stages import stage_as_level
from game.formats.model.suited_rules import with_spins_for
from game.language import all_of, shown, tr, with_label

_MOST_TRIED = 12
"""Of a set's shapes, for slots and tilings."""
_WALL = {"=": CellKind.model_construct(wall=True)}


def _board(cells: int, grid: Grid) -> BoardDoc:
    """Its rows are apart, so that each is one piece under any gravity."""
    rows = drawing_of(cells, grid)
    return BoardDoc(
        rows=tuple(row.replace("#", "x" if n % 2 else "X") for n, row in enumerate(rows))
    )


def _with_tray_of(level: LevelDoc, pieces: Sequence[Shape]) -> LevelDoc:
    queue = tuple(sorted(shape.name for shape in pieces))
    return level.changed(queue=queue, rules=level.rules.changed(tray=len(queue)))


def _as_tiling(level: LevelDoc, shapes: Sequence[Shape]) -> LevelDoc:
    board, rules = board_of(level), to_rules(level.rules)
    pieces = filling(board.grid.well & ~board.solid, shapes[:_MOST_TRIED], board.grid, rules)
    return _with_tray_of(level, pieces) if pieces else _in_own_outline(level, shapes)


def _in_own_outline(level: LevelDoc, shapes: Sequence[Shape]) -> LevelDoc:
    wanted = list(
        islice(cycle(shapes), min(max(len(shapes), 4), len(level.queue or ()), _MOST_TRIED))
    )
    side = min(limits.WELL_WIDTH, 2 * max(max(shape.size) for shape in wanted) + 12)
    grid = grid_of(side, side)
    cells, placed = packed_together(wanted, grid, to_rules(level.rules))
    left, bottom, right, top = extent(grid, cells)
    width, height = (max(limits.WELL_LEAST, n + 1) for n in (right - left, top - bottom))
    well = grid_of(width, height)
    inside = well.mask((x - left, y - bottom) for x, y in grid.points(cells))
    rows = tuple(row.replace("#", "=") for row in drawing_of(well.well & ~inside, well))
    return _with_tray_of(level, placed).changed(
        name=shown(tr("My tiling")),
        well=WellDoc(width=width, height=height),
        board=BoardDoc(rows=rows, legend=_WALL if rows else {}),
    )


def _drill(stage: StageDoc, slot: Slot, grid: Grid, goal: Goals) -> StageDoc:
    queue = tuple(shape.name for shape in slot.queue)
    name = shown(all_of(dict.fromkeys(shape.name for shape in slot.queue)))
    return StageDoc().changed(
        name=name, goal=goal, on_fail=stage.on_fail, board=_board(slot.cells, grid), queue=queue
    )


def _spin_drills(level: LevelDoc, shapes: Sequence[Shape], grid: Grid) -> list[StageDoc]:
    first, rules = level.stages[0], to_rules(level.rules)
    goal = stage_as_level(level, 0).conditions[0]
    found = [slot for shape in shapes for slot in spin_slots(shape, grid, rules)]
    if not found:
        raise EditError(tr("None of these shapes can be turned into a spot that holds it fast."))
    spread = found[:: 1 + (len(found) - 1) // _MOST_TRIED]
    return [_drill(first, slot, grid, goal.changed(count=1, rows=slot.clears)) for slot in spread]


def _clearing_drills(level: LevelDoc, shapes: Sequence[Shape], grid: Grid) -> list[StageDoc]:
    rules, drills = to_rules(level.rules), []
    for number, stage in enumerate(level.stages):
        wanted = list(islice(cycle(shapes), number, number + len(stage.queue or ())))
        if slot := clearing_slot(wanted, grid, rules, number):
            drills.append(_drill(stage, slot, grid, stage.goal or level.goal))
    if not drills:
        raise EditError(tr("None of these shapes can be dropped so that it finishes all its rows."))
    return drills


def _with_adapted_stages(
    template: LevelDoc, level: LevelDoc, shapes: Sequence[Shape], models: Mapping[str, str]
) -> LevelDoc:
    """Drills are cut anew. A lesson among other stages keeps the pieces that it was drawn for."""
    grid, stages = grid_of(level.well.width, level.well.height), level.stages
    if all(stage.queue and stage.board for stage in stages):
        asks_for_spins = "spins" in goal_set_of(stage_as_level(level, 0)).reads
        drills = (_spin_drills if asks_for_spins else _clearing_drills)(level, shapes, grid)
        return level.changed(stages=tuple(drills))

    def adapted(stage: StageDoc) -> StageDoc:
        if stage.queue:
            return stage.changed(shapes=stage.shapes or template.shapes)
        weights = {
            name: stage.weights[like] for name, like in models.items() if like in stage.weights
        }
        is_dealt = len(weights) < len(models) or any(weights.values())
        return stage if stage.shapes else stage.changed(weights=weights if is_dealt else {})

    return level.changed(stages=tuple(map(adapted, stages)))


def _with_room(level: LevelDoc, shapes: Sequence[Shape]) -> LevelDoc:
    """Enlarges the well for large shapes. With a drawn board it grows only as far as it must."""
    largest, well = max(max(shape.size) for shape in shapes), level.well
    if not level.mode_traits.has_grid or largest <= min(4, well.width):
        return level
    is_drawn = level.board.rows or any(stage.board and stage.board.rows for stage in level.stages)
    width = largest if is_drawn else largest + 3 if level.rules.entry == "place" else 2 * largest
    return resized(level, max(well.width, width), max(well.height, width))


def with_own_shapes(template: LevelDoc, own: ShapeSetDoc, bundled: str = "") -> LevelDoc:
    """`bundled` is the set's name, if it has one. Raises `EditError` where they cannot serve."""
    suited = suited_shapes(template, own)
    shapes = to_shapes(suited.shapes)
    name = shown(
        with_label(template.name, own.name)
        if own.name
        else tr("{mode}: my shapes", mode=template.name)
    )
    kept = bundled if bundled and suited.shapes is own else suited.shapes
    level = as_level(with_their_specials(template.changed(shapes=kept, name=name, solution=None)))
    level = level.changed(description="", author="", medals=MedalsDoc())
    level = level.changed(rules=with_spins_for(level.rules, own))
    if any(goal.traits.fills_well for goal in level.conditions):
        return _as_tiling(level, shapes)
    level = _with_room(level, shapes)
    if level.queue:
        names = cycle(shape.name for shape in shapes)
        level = level.changed(queue=tuple(islice(names, len(level.queue))))
    if not level.stages:
        return level
    return _with_adapted_stages(template, level, shapes[:_MOST_TRIED], suited.models)


def what_changed(template: LevelDoc, own: ShapeSetDoc, made: LevelDoc) -> str:
    """What the designer would not expect of `with_own_shapes`, in sentences. It may be empty."""
    if made.is_puzzle and made.board.rows != template.board.rows:
        return tr("These shapes do not fill that outline, so they got one of their own.")
    if made is template:
        return ""
    return news_of_specials(template, made) or suited_shapes(template, own).news
