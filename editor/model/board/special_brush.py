"""Painting a special on a board, and keeping out those that its level lacks."""

from collections.abc import Iterable

from editor.model.board.sketch import Chunk, Sketch
from game.engine.board.specials import PLAIN
from game.formats.model.board_letters import Look
from game.formats.model.level import LevelDoc
from game.formats.model.rules import RulesDoc


def with_special(sketch: Sketch, area: int, special: str) -> LevelDoc:
    """The cells there keep their colours and their pieces."""
    name = "" if special == PLAIN else special
    others = (c for c in sketch.chunks(area) if c.look.special != name and not c.look.wall)
    cells = sum(chunk.cells for chunk in others)
    return sketch.restyled(cells, lambda look: look._replace(special=name))


def brushed(sketch: Sketch, stroke: Chunk, start: int) -> LevelDoc:
    """A stroke with a special gives it to the cells that it crosses, and makes new ones in the
    empty places. One that starts on that special paints over everything, as a plain one does."""
    special = stroke.look.special
    if special == PLAIN:
        return with_special(sketch, stroke.cells, PLAIN)
    if not special or any(chunk.look.special == special for chunk in sketch.chunks(start)):
        return sketch.put([stroke])
    marked = with_special(sketch, stroke.cells, special)
    return Sketch(marked).put([stroke._replace(cells=stroke.cells & ~sketch.filled)])


def is_lacking(look: Look, rules: RulesDoc) -> bool:
    return look.special not in ("", PLAIN, *(special.name for special in rules.specials))


def suited_to(rules: RulesDoc, chunks: Iterable[Chunk]) -> list[Chunk]:
    """Cells from another level are plain where these rules lack their special."""
    return [
        chunk._replace(look=chunk.look._replace(special=""))
        if is_lacking(chunk.look, rules)
        else chunk
        for chunk in chunks
    ]
