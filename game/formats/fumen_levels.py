"""A level as a fumen, which holds its board and little else."""

from game.engine.board.palette import INERT_COLOR, LETTER_COLORS
from game.engine.rules.gravity import GRAVITIES
from game.formats.importers.fumen.levels import NAME
from game.formats.importers.fumen.pages import HEIGHT, WIDTH
from game.formats.importers.fumen.quiz import Quiz
from game.formats.importers.fumen.writing import LONGEST_COMMENT, escape, write_page
from game.formats.importers.wells import ROW_RULES
from game.formats.model import bundled
from game.formats.model.board import to_rows
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, entry_of
from game.formats.model.level_parts import board_of, set_of
from game.formats.model.rules import RulesDoc
from game.formats.problems import BadInputError
from game.language import tr


def _comment(level: LevelDoc, left_out: list[str]) -> str:
    own_shapes = set_of(level).shapes != bundled.shape_set("tetrominoes").shapes
    queue = "".join(entry_of(entry).shape for entry in level.queue or ())
    comment = level.description
    if own_shapes:
        left_out.append(tr("the shapes and the queue") if queue else tr("the shapes"))
    elif queue and Quiz.of(comment).queue != queue:
        left_out += [tr("the description")] * bool(comment and not Quiz.of(comment).queue)
        comment = f"#Q=[]({queue[0]}){queue[1:]}"
    if (own_shapes or not queue) and Quiz.of(comment).queue:
        comment = ""  # It would be read as a queue that the level does not have.
    if len(escape(comment)) > LONGEST_COMMENT:
        left_out.append(tr("the queue") if Quiz.of(comment).queue else tr("the description"))
        return ""
    return comment


def to_fumen(doc: Document) -> tuple[str, list[str]]:
    """The v115 string, and what it leaves out."""
    if not isinstance(doc, LevelDoc):
        raise BadInputError(tr("a fumen holds one level's board, and this is not a level"))
    if doc.well.width != WIDTH:
        raise BadInputError(
            tr("a fumen is {most} wide, and this well is {width}", most=WIDTH, width=doc.well.width)
        )
    if (height := len(doc.board.rows)) > HEIGHT:
        raise BadInputError(
            tr("a fumen is {most} high, and this board is {height}", most=HEIGHT, height=height)
        )
    board = board_of(doc)
    letters = {letter: board.colors.get(color, 0) for letter, color in LETTER_COLORS.items()}
    rows = to_rows(board._replace(marks={"X": board.solid, **letters}), len(doc.board.rows))
    grey = board.colors.get(INERT_COLOR, 0)
    usual, plain = RulesDoc.model_validate(ROW_RULES), LevelDoc()
    lost = {
        tr("other colours, which become grey"): board.filled != sum(letters.values()) | grey,
        tr("the walls, which become grey cells"): board.walls,
        tr("which cells are anchored or inert"): board.anchored or board.inert != grey,
        tr("which cells are tough"): board.tough,
        tr("the special cells"): board.specials
        or any(entry_of(e).specials for e in doc.queue or ()),
        tr("the garbage"): doc.garbage.value,
        tr("the stages"): doc.stages,
        tr("which cells form a piece"): board.pieces
        and not GRAVITIES[doc.rules.gravity].ignores_pieces,
        tr("the gravity and other rules"): doc.rules != usual or doc.mode != plain.mode,
        tr("the well's height"): doc.well.height != 20,
        tr("the goal and limits"): doc.conditions[0].kind != plain.conditions[0].kind
        or doc.fail
        or doc.limits.pieces
        or doc.limits.seconds,
        tr("the name"): doc.name and not doc.name.startswith(NAME),
        tr("the author"): doc.author,
        tr("the seed"): doc.seed is not None,
        tr("the solution"): doc.solution,
    }
    left_out = [what for what, is_lost in lost.items() if is_lost]
    return write_page(rows, _comment(doc, left_out)), left_out
