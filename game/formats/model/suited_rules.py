"""The rules that go with a newly chosen gravity or clear rule, so that the game stays playable."""

from typing import TypeVar

from game.engine.board.grid import Point
from game.formats.model import bundled
from game.formats.model.rules import RuleChanges, RulesDoc
from game.formats.model.shape_set import ShapeSetDoc

R = TypeVar("R", RulesDoc, RuleChanges)

FOR_TILING = {"gravity": "none", "entry": "place", "clear": "none", "start_level": 0}


def _is_overhead(rules: RulesDoc) -> bool:
    return not rules.gravity_traits.movements


def _must_wait_for_clears(rules: RulesDoc) -> bool:
    """Cells that pack at once would fill every row by themselves."""
    clear = rules.clear_traits
    return rules.gravity_traits.packs_columns and not (clear.by_color or clear.never)


def with_spins_for(rules: RulesDoc, shapes: ShapeSetDoc) -> RulesDoc:
    """Only a T spins by corners. That suits the tetrominoes, and leaves other shapes out."""
    is_usual = shapes.shapes == bundled.shape_set("tetrominoes").shapes
    return rules.changed(spin="both") if rules.spin == "corners" and not is_usual else rules


def with_suited_rules(old: RulesDoc, new: RulesDoc) -> RulesDoc:
    """`new`, with whatever else should change along with what differs from `old`."""
    if new.gravity != old.gravity:
        clear, gravity = new.clear_traits, new.gravity_traits
        by_lines = not (clear.by_color or clear.never)
        if _is_overhead(old) != (overhead := _is_overhead(new)):
            new = new.changed(entry="place" if overhead else "drop")
            if by_lines:
                new = new.changed(clear="lines" if overhead else "rows")
        # Where rows stay whole, closing columns could only ever bring colours together.
        if by_lines and gravity.keeps_rows and not gravity.keeps_columns:
            new = new.changed(clear="groups")
    if _must_wait_for_clears(old) != (waits := _must_wait_for_clears(new)):
        new = new.changed(fall="after-clear" if waits else "after-lock")
    if new.entry != old.entry and new.entry == "place":
        new = new.changed(entry_at=None)
    if old.spin == "immobile" != new.spin:
        tables = {"scoring": new.scoring, "attack": new.attack}
        new = new.changed(**{name: "modern-2" for name, one in tables.items() if one == "modern"})
    if old.deal == "memory" != new.deal:
        usual = RulesDoc()
        new = new.changed(memory=usual.memory, tries=usual.tries)
    return new


def with_entry_moved(rules: R, old_well: Point, new_well: Point) -> R:
    """For a well of another width and height. A place in the middle stays there, and any other
    keeps its column and its row from the top as far as they exist."""
    if not (place := rules.__dict__["entry_at"]):
        return rules
    (column, row), old_width, (width, height) = place, old_well[0], new_well
    if column == (old_width - 1) // 2:
        column = (width - 1) // 2
    elif column == old_width // 2:
        column = width // 2
    return rules.changed(entry_at=(min(column, width - 1), min(row, height - 1)))
