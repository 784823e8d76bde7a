"""Where colours match, a typed board in Puyo's letters has the colours that they stand for."""

from game.engine.board.palette import INERT_COLOR
from game.formats.model.board import BoardDoc, CellKind
from game.formats.model.level import LevelDoc
from game.formats.problems import Place
from game.formats.puyo_letters import COLORS, HARD, NUISANCE, puyo_letters
from game.formats.stages import stage_as_level

_ENTRIES: dict[str, dict[str, object]] = {
    **{char: {"color": name} for char, name in COLORS.items()},
    **{char: {"color": INERT_COLOR, "inert": True} for char in NUISANCE},
    HARD: {"tough": True},
}


def with_puyo_legends(level: LevelDoc) -> tuple[LevelDoc, dict[Place, str]]:
    """Also gives the colours of the new entries, by name, as if the file had them."""
    colors: dict[Place, str] = {}

    def with_legend(part: LevelDoc, *place: str | int) -> BoardDoc:
        legend = {}
        for char in sorted(puyo_letters(part.board, [part])):
            legend[char] = CellKind.model_validate(entry := _ENTRIES[char.upper()])
            if "color" in entry:
                colors[*place, "board", "legend", char, "color"] = str(entry["color"])
        return part.board.changed(legend=legend | part.board.legend) if legend else part.board

    stages = tuple(
        one.changed(board=with_legend(stage_as_level(level, n), "stages", n)) if one.board else one
        for n, one in enumerate(level.stages)
    )
    return level.changed(board=with_legend(level), stages=stages), colors
