"""How far the player has come with the bundled modes and puzzles."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Literal, NamedTuple

from game.formats.documents import bundled_mode, bundled_pack
from game.formats.families import families
from game.formats.model import bundled
from game.language import tr, trn
from game.search.bot.registry import VERSUS_BOTS
from game.session.medals import MedalCase, medal_case
from game.storage.folder import Library
from game.storage.opponents import opponents_in_key, record_key
from game.storage.records.changed_levels import EARLIER_MODES, mode_key
from game.storage.records.record import Table
from game.text.results import result_text

_TOWERS = ("tower", "endless-tower")


class TileNote(NamedTuple):
    text: str = ""
    medal: int = 0
    share: float | None = None
    """Of all that there is to win."""


def best_text(table: Table | None) -> str:
    return result_text(table.best.attempt, table.ranked_by) if table and table.best else ""


def medals_of_mode(library: Library, name: str) -> MedalCase:
    return medal_case(library, bundled_mode(name), mode_key(name))


def earlier_best_text(library: Library, name: str) -> str:
    """The best result under the latest earlier rules by which the player has played the mode."""
    for one in EARLIER_MODES:
        if one.mode == name and (best := best_text(library.records.table(one.key))):
            return tr("Earlier rules: {best}", best=best)
    return ""


def _duel_record(library: Library, names: Collection[str]) -> str:
    rows = (row for name in names for row in library.records.duels_by_opponent(mode_key(name)))
    of_bots = [row for row in rows if VERSUS_BOTS.keys() & opponents_in_key(row[0])]
    wins, losses = sum(row[1] for row in of_bots), sum(row[2] for row in of_bots)
    return tr("Won {wins}, lost {losses}", wins=wins, losses=losses) if wins or losses else ""


def note_on_mode(library: Library, name: str) -> TileNote:
    if not library.records.has_progress:
        return TileNote()
    records, key, medal = library.records, mode_key(name), medals_of_mode(library, name).earned
    if bundled_mode(name).mode_traits.has_opponent:
        return TileNote(_duel_record(library, [name]), medal)
    if best := best_text(records.table(key)):
        return TileNote(tr("Best {best}", best=best), medal)
    solved = tr("Solved") if records.is_solved(key) else ""
    return TileNote(earlier_best_text(library, name) or solved, medal)


def note_on_duels(library: Library, names: Collection[str]) -> TileNote:
    medal = max(medals_of_mode(library, name).earned for name in names)
    return TileNote(_duel_record(library, names), medal)


@cache
def _puzzle_key(pack: str, number: int) -> str:
    return record_key(bundled_pack(pack).levels[number])


def share_note(count: int, total: int, of: Literal["medals", "solved"]) -> TileNote:
    text = {
        "medals": trn("{won} of {count} medal", "{won} of {count} medals", total, won=count),
        "solved": tr("{count} of {total} solved", count=count, total=total),
    }[of]
    return TileNote(text, share=count / total) if count else TileNote()


def menu_notes(library: Library) -> Iterator[dict[str, TileNote]]:
    """For the tiles "modes", "puzzles" and "tower". It reads every bundled
    level, so it comes in short steps, many of them empty."""
    if not library.records.has_progress:
        return
    earned: dict[str, int] = {}
    for name in (name for family in families().values() for name in family.modes):
        earned[name] = medals_of_mode(library, name).earned
        yield {}
    towers = [note for name in _TOWERS if (note := note_on_mode(library, name)).text]
    yield {
        "modes": share_note(sum(map(bool, earned.values())), len(earned), "medals"),
        "tower": max(towers, key=lambda note: note.medal, default=TileNote()),
    }
    solved = []
    for pack in bundled.puzzle_packs():
        for number in range(len(bundled_pack(pack).levels)):
            solved.append(library.records.is_solved(_puzzle_key(pack, number)))
            yield {}
    yield {"puzzles": share_note(sum(solved), len(solved), "solved")}
