"""The key of a level: a line for each special, and for each reaction that needs none."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from game.engine.board.specials import Special
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import NEW, REMOVE, REST, SAME, Reaction
from game.engine.rules.rules import Rules
from game.text.in_play import in_play
from game.text.reach import ReactionReach, reach_of
from game.text.reactions import named_in, sentence, what_it_does

_MOST_NAMES = 2
_NUMBER = re.compile(r"(?:\ban? )?(\b\d\w*)")
_RUNG = re.compile(r"(?: (?:in|at|of))? ?\b\d\w*")


class KeyEntry(NamedTuple):
    title: str
    text: str
    tiles: tuple[tuple[Special, str | None], ...] = ()
    """Each special, and its colour if it has only one."""
    reach: ReactionReach | None = None


ENTRY_MARK = KeyEntry(
    "Red cross",
    "When the stack nears the place where pieces enter, a red cross marks it. Keep it free.",
)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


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


def _title(specials: Sequence[Special]) -> str:
    names = [one.name for one in specials]
    stems = {_RUNG.sub("", name).strip() for name in names}
    if len(names) > 1 and len(stems) == 1 and all(stems):  # Their tiles tell them apart.
        return _capitalised(stems.pop())
    if len(names) > _MOST_NAMES and all(map(_NUMBER.search, names)):
        return _capitalised(f"{names[0]} to {names[-1]}")
    return _capitalised(", ".join(names))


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
        text = first + " And so on." * any(line != first for line in others)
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
    return f"Cells slide {'down ' * goes_down}into empty places."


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
        KeyEntry(alike[0].name or "Reaction", text, (), reach_of(alike))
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
