"""Which of a drawing's characters are its gaps."""

from collections.abc import Sequence, Set
from unicodedata import name

from game.formats.rows.characters import (
    BLACKS,
    CROSSES,
    GAPS,
    HOLLOW,
    WHITES,
    chars_in,
    is_a_sign,
    looks_empty,
    name_of,
    noughts_in,
    signs_in,
)
from game.formats.rows.choices import Ambiguity, Chooser, Setting
from game.formats.rows.outlines import is_one_part, parts_of, places_of, size_of
from game.language import tr

_GROUND = Ambiguity(
    "ground",
    {"black": tr("Black is empty"), "white": tr("White is empty")},
    tr("either its black or its white squares may be the gaps; write the gaps as dots"),
)
_NARROWEST_BOARD = 6


def _are_gaps(chars: set[str], chooser: Chooser, evident: str = "") -> bool:
    char = min(chars)
    reason = tr(
        "{char} may be a gap or a cell; write a dot for a gap, or give it a legend entry",
        char=name_of(char),
    )
    if char.isascii():
        gap, cell = tr("{char} is empty", char=char), tr("{char} is a cell", char=char)
    else:
        gap, cell = tr("A blank square is empty"), tr("A blank square is a cell")
    options = {"as-gap": gap, "as-cell": cell}
    return chooser.choose(Ambiguity("gaps", options, reason), evident) == "as-gap"


def _ground_of_a_figure(rows: Sequence[str], blacks: Set[str], whites: Set[str]) -> str:
    """A figure is in one part, and more often than its ground reaches all four sides."""

    def likeness(chars: Set[str]) -> tuple[bool, bool]:
        places = places_of(chars, rows)
        is_whole = is_one_part(places)
        return is_whole, is_whole and size_of(places) == (max(map(len, rows)), len(rows))

    black, white = likeness(blacks), likeness(whites)
    rim = chars_in([rows[0], rows[-1], *(row[:1] + row[-1:] for row in rows)])
    if not (rim & blacks and rim & whites):
        return ""  # A ring, or a figure with a margin all round.
    if black[0] and white[0] and chars_in(rows[:1]) == chars_in(rows[-1:]):
        return ""
    return "" if black == white else "white" if black > white else "black"


def _ground(rows: Sequence[str], has_colors: bool, setting: Setting, chooser: Chooser) -> str:
    top = set(rows[0])
    if setting.is_board and rows[1:] and (top <= BLACKS or top <= WHITES):
        evident = "black" if top <= BLACKS else "white"  # No stack has a full row on top.
    elif has_colors:
        evident = "black"
    else:
        evident = "" if setting.is_board else _ground_of_a_figure(rows, BLACKS, WHITES)
    return chooser.choose(_GROUND, evident)


def _has_own_gaps(rows: Sequence[str], gaps: set[str]) -> bool:
    """Dots that only pad equal rows to a well's width do not show how the author writes a gap."""
    bare = [row.rstrip(". ") for row in rows]
    is_even = len(set(map(len, bare))) == 1
    return bool(chars_in(bare if is_even else rows) & gaps)


def _nought_gaps(rows: Sequence[str], setting: Setting, chooser: Chooser) -> set[str]:
    """Noughts among crosses are gaps, unless they may be O pieces or marks on a figure's cells."""
    noughts = {char for char in noughts_in(chars_in(rows)) if char not in setting.legend}
    if not noughts or len(set(map(len, rows))) > 1:
        return set()
    if setting.is_board:
        parts = parts_of(places_of(noughts, rows))
        are_pieces = all(len(part) == 4 and size_of(part) == (2, 2) for part in parts)
        has_room = len(rows[0]) < setting.width  # Its gaps may be those that it leaves out.
        if are_pieces and has_room:
            return set()
        is_plain = not (are_pieces or (has_room and noughts == {"O"}))
    else:
        is_plain = len(rows) > 1 or is_one_part(places_of(CROSSES, rows))
    return noughts if is_plain or _are_gaps(noughts, chooser) else set()


def _sign_gaps(rows: Sequence[str], setting: Setting, chooser: Chooser) -> set[str]:
    """Nobody draws a solid block in two signs that mean nothing, nor a board of full rows."""
    width, signs = len(rows[0]) if rows else 0, signs_in(rows, setting.legend)
    if not signs or (setting.is_board and not setting.is_pasted and width != setting.width):
        return set()
    first, second = sorted(signs, key=lambda char: (rows[-1].count(char), char))
    words = {first: "first-sign", second: "second-sign"}
    is_a_stack = setting.is_board and (setting.width or width >= _NARROWEST_BOARD)
    ground = "" if is_a_stack else _ground_of_a_figure(rows, {first}, {second})
    empty = [char for char in words if is_a_sign(char) and looks_empty(char)]
    gap = {"black": first, "white": second}.get(ground, empty[0] if len(empty) == 1 else "")
    if gap and not is_a_sign(gap):
        return set()
    reason = tr(
        "either {first} or {second} may be its gaps; write the gaps as dots, or give "
        "both a legend entry",
        first=name_of(first),
        second=name_of(second),
    )
    options = {word: tr("{char} is empty", char=name_of(char)) for char, word in words.items()}
    answer = chooser.choose(Ambiguity("signs", options, reason), words.get(gap, ""))
    return {char for char, word in words.items() if word == answer}


def _plainest(chars: set[str]) -> set[str]:
    """Beside plain squares, a button, a circle or a heart of their colour is a cell."""
    return {char for char in chars if name(char).endswith("SQUARE")} or chars


def gaps_in(rows: Sequence[str], setting: Setting, chooser: Chooser) -> set[str]:
    drawn = chars_in(rows) - {" "}
    free = {char for char in drawn if char not in setting.legend}
    gaps, hollow, black, white = (free & kind for kind in (GAPS, HOLLOW, BLACKS, WHITES))
    black, white = _plainest(black), _plainest(white)
    unsure = hollow | black | white
    cells = drawn - gaps - unsure
    if not unsure:
        if cells or setting.is_board:
            return gaps | _nought_gaps(rows, setting, chooser) | _sign_gaps(rows, setting, chooser)
        return gaps & {".", "_"} if len(gaps - {".", "_"}) == 1 else gaps  # A figure of dashes.
    if black and white and not gaps:
        ground = _ground(rows, bool(cells), setting, chooser)
        return hollow | (black if ground == "black" else white)
    if not cells:
        if gaps or any(" " in row.rstrip() for row in rows):
            return gaps
        if len(unsure) > 1:
            return hollow if hollow != unsure else {min(hollow)}
        is_wide = len(rows[0]) >= (setting.width or _NARROWEST_BOARD)
        return unsure if setting.is_board and (hollow or is_wide) else set()
    if not _has_own_gaps(rows, gaps):
        return gaps | unsure
    # Beside dots, a 0 among other digits or letters names a piece as they do.
    names_a_piece = unsure == {"0"} and bool(cells - CROSSES - {"1"})
    is_inner = bool(chars_in(row.rstrip(". ") for row in rows) & gaps)
    evident = "as-cell" * (names_a_piece and is_inner)
    return gaps | unsure if _are_gaps(unsure, chooser, evident) else gaps
