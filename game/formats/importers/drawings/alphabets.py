"""What the characters of a typed drawing may stand for."""

from collections.abc import Collection, Mapping

from game.engine.board.palette import LETTER_COLORS
from game.formats.importers.drawings.figures import Alphabet
from game.formats.importers.puyo import level as puyo
from game.formats.importers.wells import GARBAGE, WALL
from game.formats.model.colors import distinct_color
from game.formats.rows.characters import CIRCLES, PLAIN, SQUARES
from game.language import tr

TETROMINO, PUYO, PIECES = "tetromino", "puyo", "pieces"


def _meanings(chars: str, letters: str) -> dict[str, str]:
    meanings = dict(zip(chars, letters, strict=True)) | {PLAIN: GARBAGE, WALL: WALL}
    return {char.lower(): letter for char, letter in meanings.items()} | meanings


_TETROMINO = _meanings(f"IOTSZJLGX{SQUARES}{CIRCLES}", "IOTSZJLXX" + "ZLOSITXJ" + "ZLOSITX")
_PUYO = _meanings("RGBYPVKONXH🟥🟩🟦🟨🟪🔴🟢🔵🟡🟣", "RGBYPPXXXXH" + 2 * puyo.LETTERS)


def _alphabet(
    label: str, meanings: Mapping[str, str], colors: Mapping[str, str], pops: bool = False
) -> Alphabet:
    return Alphabet(label, {ord(char): letter for char, letter in meanings.items()}, colors, pops)


def _own_pieces(chars: Collection[str]) -> Alphabet:
    colors: dict[str, str] = {}
    for char in sorted(set(chars) - {PLAIN, WALL}):
        colors[char] = LETTER_COLORS.get(char) or distinct_color(ord(char), colors.values())
    return Alphabet(tr("Each its own piece"), {}, colors)


def alphabets_for(chars: Collection[str], width: int) -> dict[str, Alphabet]:
    """Those that know every character, the likeliest first."""
    found, marks = {}, set(chars) - {PLAIN, WALL}
    if marks <= _TETROMINO.keys():
        found[TETROMINO] = _alphabet(tr("Tetromino colours"), _TETROMINO, LETTER_COLORS)
    if marks <= _PUYO.keys():
        found[PUYO] = _alphabet(tr("Puyo colours"), _PUYO, puyo.COLORS, pops=True)
    if marks and marks.isdisjoint(SQUARES + CIRCLES):
        found[PIECES] = _own_pieces(marks)
    is_of_squares = bool(marks & set(SQUARES))
    is_narrow = width == puyo.WIDTH and len(marks) > 1 if is_of_squares else width <= puyo.WIDTH
    has_colors = {mark.upper() for mark in marks} - {GARBAGE, "O"}
    if PUYO in found and ((is_narrow and has_colors) or marks & set(CIRCLES)):
        return {PUYO: found[PUYO]} | found
    return found
