"""The key of a level: a line for each special, and for each reaction that needs none."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from string import digits
from typing import NamedTuple

from game.engine.board.specials import Special
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import NEW, REMOVE, REST, SAME, Reaction
from game.engine.rules.rules import Rules
from game.language import (
    altered,
    capitalized,
    joined,
    listed,
    sentences,
    tr,
    trc,
)
from game.text.in_play import in_play
from game.text.reach import ReactionReach, reach_of
from game.text.reactions import named_in, sentence, what_it_does

_MOST_NAMES = 2
_NUMBER = re.compile(r"(?:\ban? )?(\b\d\w*)")
"""With any article, by which the notes of a ladder may differ too."""


class KeyEntry(NamedTuple):
    title: str
    text: str
    tiles: tuple[tuple[Special, str | None], ...] = ()
    """Each special, and its colour if it has only one."""
    reach: ReactionReach | None = None


ENTRY_MARK = KeyEntry(
    tr("Red cross"),
    tr("When the stack nears the place where pieces enter, a red cross marks it. Keep it free."),
)


def _only_color(special: Special, level: Level) -> str | None:
    """Of its cells on the board and in the shapes, and those that reactions make."""
    name, board, plan = special.name, level.board, level.garbage
    is_dealt = any(one.special == name for one in level.rules.sprinkle) or any(
        name in entry.specials for entry in level.queue or ()
    )
    if is_dealt or (plan and plan.special == name):
        return None
    own = board.cells_of((name,))
    colors: set[str | None] = {color for color, cells in board.colors.items() if cells & own}
    for shape in level.shapes:
        pairs = zip(shape.colors, shape.specials, strict=False)
        colors.update(color for color, kind in pairs if kind == name)
    changes = (change for one in level.rules.reactions for change in one.changes)
    colors.update(
        change.color
        for change in changes
        if change.special == name and (change.kind == NEW or change.color)
    )
    color = colors.pop() if len(colors) == 1 else None
    return color if color and color.startswith("#") else None


def _shared_word(lines: str) -> str:
    """The word before the number in each of the names. Failing that, the first line."""
    otherwise, *names = lines.split("\n")
    first, *others = {name.rstrip(digits).strip() for name in names}
    return otherwise if others or len(first.split()) != 1 else first


def _title(specials: Sequence[Special]) -> str:
    names = [one.name for one in specials]
    if len(names) == 1 or not all(map(_NUMBER.search, names)):
        return capitalized(listed(names))
    # Translators: the first and the last of several specials, as in "2 to 2048".
    span = trc("a range of names", "{first} to {last}", first=names[0], last=names[-1])
    title = span if len(names) > _MOST_NAMES else listed(names)
    return capitalized(altered(joined("\n", (title, *names)), _shared_word))


def _of_specials(
    level: Level, specials: Sequence[Special], reactions: Sequence[Reaction]
) -> Iterable[KeyEntry]:
    """Those whose lines differ only in the numbers that name specials share one."""
    rules = level.rules
    names = {word for one in rules.specials for word in one.name.split()}
    groups: dict[str, dict[Special, str]] = {}
    for special in specials:
        line = what_it_does(special, rules)
        pattern = _NUMBER.sub(lambda found: "#" if found[1] in names else found[0], line)
        is_a_rung = _NUMBER.search(special.name)
        groups.setdefault(pattern if is_a_rung else line, {})[special] = line
    for group in groups.values():
        first, *others = group.values()
        text = sentences(first, tr("And so on.") if any(line != first for line in others) else "")
        tiles = tuple((one, _only_color(one, level)) for one in group)
        yield KeyEntry(
            _title(list(group)), text, tiles, reach_of(reactions, {one.name for one in group})
        )


def _slide_text(reaction: Reaction) -> str:
    """For one that only moves a cell of any colour, as sand does. Empty for any other."""
    changes = {change: y for y, row in enumerate(reaction.make) for change in row if change}
    count = sum(bool(change) for row in reaction.make for change in row)
    rows = {change.kind: y for change, y in changes.items() if change.color in ("", SAME)}
    is_choosy = any(test.color or test.inert or test.clearing for test in reaction.tests)
    is_a_move = count == 2 and rows.keys() == {REMOVE, NEW} and not reaction.also
    if is_choosy or not is_a_move or reaction.when != REST:
        return ""
    goes_down = rows[NEW] > rows[REMOVE] and reaction.turns != "all"
    return (
        tr("Cells slide down into empty places.")
        if goes_down
        else tr("Cells slide into empty places.")
    )


def _carries_on(reaction: Reaction, rules: Rules) -> bool:
    """Whether it only ever acts on a clear that another reaction began."""
    return rules.clear_traits.never and any(test.clearing for test in reaction.tests)


def key_entries(whole: Level, stage_number: int = 0) -> list[KeyEntry]:
    """For what can come into play in that stage, or in a level without any."""
    level = whole.parts[stage_number]
    rules = level.rules
    if not level.mode_traits.has_grid:
        return []
    specials, reactions = in_play(whole, stage_number)
    has_notes = bool(specials) and all(one.note for one in specials)
    general: dict[str, list[Reaction]] = {}
    for one in reactions:
        if not (named_in(one) or (has_notes and _carries_on(one, rules))):
            general.setdefault(_slide_text(one) or sentence(one, rules), []).append(one)
    others = (
        KeyEntry(alike[0].name or tr("Reaction"), text, (), reach_of(alike))
        for text, alike in general.items()
    )
    return [
        *_of_specials(level, specials, reactions),
        *others,
        *[ENTRY_MARK] * bool(rules.entry_at),
    ]


def entries_ahead(whole: Level, stage_number: int) -> list[KeyEntry]:
    """Also of the stages that follow on the same board, since play does not stop for them."""
    later = range(stage_number + 1, len(whole.stages))
    same_board = takewhile(lambda n: not whole.stages[n].own_board, later)
    return _entries_of(whole, (stage_number, *same_board))


def all_entries(whole: Level) -> list[KeyEntry]:
    return _entries_of(whole, range(len(whole.parts)))


def _entries_of(whole: Level, stage_numbers: Sequence[int]) -> list[KeyEntry]:
    entries: dict[tuple[str, str], KeyEntry] = {}
    before = None
    for number in stage_numbers:
        part = whole.parts[number]
        sources = part.rules, part.shapes, part.queue, part.garbage
        for entry in () if sources == before else key_entries(whole, number):
            entries.setdefault((entry.title, entry.text), entry)
        before = sources
    return list(entries.values())
