"""A moment of a game, as a level of its own."""

from collections.abc import Iterator
from itertools import product

from game.engine.board.board import Board
from game.engine.board.specials import PLAIN
from game.engine.pieces.placement import Piece
from game.engine.play.hand import Tray
from game.engine.play.play import Play
from game.engine.play.stages import StagedPlay
from game.formats import limits
from game.formats.model.board import BoardDoc, cell_kinds
from game.formats.model.board_letters import LETTERS, WALL, Lettering, Look
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc, QueueEntry, queue_entry
from game.formats.model.stages import stage_as_level
from game.language import shown, tr

_LEAST_AHEAD = 10
"""Pieces that are taken from a deal without an end."""


def _by_look(board: Board) -> Iterator[tuple[int, Look]]:
    flags = board.anchored ^ board.lent_anchored, board.inert ^ board.lent_inert, board.tough
    specials = {"": board.cells_of((PLAIN,))} | {k.name: v for k, v in board.specials.items()}
    for (color, colored), (special, own) in product(board.colors.items(), specials.items()):
        for anchored, inert, tough in product((False, True), repeat=3):
            cells = colored & own & board.grid.well
            for flag, value in zip(flags, (anchored, inert, tough), strict=True):
                cells &= flag if value else ~flag
            if cells:
                yield cells, Look(color, anchored, inert, tough, special=special)


def board_as_doc(board: Board) -> BoardDoc:
    """Without what lies above the well."""
    lettering, looks = Lettering(board.grid, {}, cell_kinds(LETTERS, {})), [*_by_look(board)]
    lettering.add(board.walls & board.grid.well, WALL, joined=False)
    for piece in board.pieces:
        lettering.add_piece((cells & piece, look) for cells, look in looks)
    alone = ~sum(board.pieces)
    for cells, look in looks:
        # A cell that touches none like it is a piece by itself under any letter.
        single = cells & alone & ~board.grid.around(cells)
        for cell in board.grid.regions(single):
            lettering.add(cell, look, joined=True)
        lettering.add(cells & alone & ~single, look, joined=False)
    return lettering.written_over(BoardDoc())


def _pieces_to_come(play: Play) -> list[Piece]:
    """The held piece comes second, which leaves the player the same choices."""
    hand, level = play.hand, play.level
    at_hand = [*filter(None, [play.piece]), *hand.spares]
    if isinstance(hand, Tray) and 0 < len(at_hand) < len(hand.slots):
        return at_hand  # More would be dealt into the tray too soon.
    ahead = len(level.queue) if level.queue else max(_LEAST_AHEAD, level.rules.previews)
    return [*at_hand, *hand.upcoming(ahead)][: limits.QUEUE]


def _entry(piece: Piece) -> str | QueueEntry:
    shape = piece.form.shape
    dealt = (color for color, own in zip(piece.colors, shape.colors, strict=True) if not own)
    specials = tuple(special.name if special else PLAIN for special in piece.specials)
    return queue_entry(shape.name, tuple(dealt), () if specials == shape.specials else specials)


def position_as_level(doc: LevelDoc, play: Play) -> LevelDoc:
    """An untimed puzzle. It keeps a goal that can be read off the board, or a puzzle's own."""
    part = doc
    if isinstance(play, StagedPlay):
        shapes = doc.stages[play.stage_number].shapes or doc.shapes
        part = stage_as_level(doc, play.stage_number).changed(shapes=shapes)
    traits = [goal.traits for goal in part.conditions]
    is_of_the_board = all(
        one.can_be_met and not (one.is_counted or one.follows_outlines) for one in traits
    )
    known = {shape.name for shape in play.level.shapes}
    pieces = (piece for piece in _pieces_to_come(play) if piece.form.shape.name in known)
    return LevelDoc().changed(
        name=shown(
            tr(
                "{name}, piece {number}",
                name=doc.name or tr("Untitled"),
                number=play.tally.pieces + 1,
            )
        ),
        shapes=part.shapes,
        well=doc.well,
        look=doc.looks[play.stage_number],
        rules=part.rules.changed(start_level=0, max_level=None, sprinkle=()),
        board=board_as_doc(play.board),
        queue=tuple(map(_entry, pieces)) or None,
        goal=part.goal if doc.is_puzzle or is_of_the_board else GoalDoc(),
    )
