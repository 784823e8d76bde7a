"""The fields that each older version of the format gave each model. They never change.

A field that is in neither list is newer, so it needs no entry here to stay unused in old files.
"""

# not shown: its strings are lists of field names.

from functools import cache

from game.formats.model.base import Model
from game.formats.model.fields import VERSION

_HEAD = "format version name author description"
_TABLE = "clears spins phases combo back_to_back all_clear"
_RULES_1 = """gravity fall entry clear match diagonals colors hold half_turn previews deal
    start_level max_level rows_per_level lock_delay clear_delay"""
_RULES_2 = "hidden_rows overflow tray flip double_turn half_kicks hide_queue fade scoring attack"
ADDED_IN: dict[int, dict[str, str]] = {
    1: {
        "ShapeSetDoc": f"{_HEAD} legend shapes",
        "ShapeDoc": "name rows color weight pivot kicks turn",
        "Ink": "color",
        "LevelDoc": f"{_HEAD} mode shapes well rules board queue seed goal limits solution",
        "WellDoc": "width height",
        "RulesDoc": _RULES_1,
        "BoardDoc": "rows legend",
        "CellKind": "color anchored inert bond",
        "QueueEntry": "shape colors",
        "GoalDoc": "kind count",
        "LimitsDoc": "pieces seconds",
        "Solution": "seed countdown handling inputs",
        "HandlingDoc": "shift_delay shift_repeat soft_drop",
        "PackDoc": f"{_HEAD} levels",
        "ReplayDoc": f"{_HEAD} rules_version result seed countdown players level",
        "PlayerDoc": "name handling inputs",
        "ResultDoc": "pieces rows score end",
    },
    2: {
        "LevelDoc": "garbage stages repeat rank medals",
        "RulesDoc": _RULES_2,
        "CellKind": "wall tough piece",
        "GoalDoc": "exact within color rows picture",
        "LimitsDoc": "lives",
        "Solution": "rules_version",
        "HandlingDoc": "shift_cut buffer",
        "ReplayDoc": "challenge",
        "GarbageDoc": """start keep every_pieces every_seconds rows total gap_moves anchored
            anchored_rows""",
        "StageDoc": """name text goal limits on_fail shapes weights rules garbage board queue
            outlines""",
        "RuleChanges": f"{_RULES_1} {_RULES_2}",
        "MedalsDoc": "by bronze silver gold",
        "ScoreTableDoc": f"""{_TABLE} cell phase_bonus color_bonus group_bonus cracked shattered
            times_level soft_drop hard_drop""",
        "AttackTableDoc": f"{_TABLE} points",
    },
}


@cache
def fields_after(version: int, model: type[Model]) -> frozenset[str]:
    """The fields of `model` that a file of this version does not have."""
    if version == VERSION:
        return frozenset()
    known = " ".join(ADDED_IN[number].get(model.__name__, "") for number in range(1, version + 1))
    return frozenset(model.model_fields.keys() - known.split())
