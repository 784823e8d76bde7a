"""Games that wait to be resumed. Each is a replay file, with one more field for the rest."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from game.engine.ranking import Attempt
from game.formats.model.base import Model
from game.formats.model.fields import Header
from game.formats.model.replay import ReplayDoc
from game.formats.model.validation import validate
from game.formats.problems import BadInputError
from game.language import tr
from game.replays.statistics import Moment
from game.storage.files import exclusive, own_json, unused_path
from game.storage.folder import Library, document_bytes, open_document
from game.storage.records.changed_levels import with_earlier_keys
from game.storage.records.record import Count
from game.storage.settings import MOST_ROUNDS
from game.storage.versioned import FileVersion, write_file
from game.text.made_up_names import made_up_name

_FIELD = "unfinished"


class MatchFigures(Model):
    """One player's, over the rounds so far."""

    wins: Count = 0
    ticks: Count = 0
    pieces: Count = 0
    rows: Count = 0
    score: int = 0
    longest_chain: Count = 0
    keys: Count = 0
    attack: Count = 0

    def with_round(self, attempt: Attempt, moment: Moment, is_won: bool) -> "MatchFigures":
        added: dict[str, int] = {"wins": is_won, "keys": moment.keys, "attack": moment.attack}
        added |= {name: getattr(attempt, name) for name in ("ticks", "pieces", "rows", "score")}
        sums = {name: getattr(self, name) + value for name, value in added.items()}
        return self.changed(**sums, longest_chain=max(self.longest_chain, attempt.longest_chain))


class StoredPlace(Model):
    """Of a level in its pack."""

    pack: str
    number: Count
    of: Count


class ResumeState(Model):
    """What a game's inputs do not tell."""

    game: Annotated[str, Field(pattern="^[0-9a-f]{0,40}$")] = ""
    """Its id. The second release gave it none."""
    hints: Count = 0
    undos: Count = 0
    first_to: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] = 1
    rounds: tuple[MatchFigures, ...] = ()
    place: StoredPlace | None = None


class UnfinishedGame(NamedTuple):
    replay: ReplayDoc
    state: ResumeState
    version: FileVersion

    @classmethod
    def at(cls, path: Path) -> "UnfinishedGame":
        """Raises `BadInputError`."""
        opened = open_document(path)
        if not isinstance(doc := opened.document, ReplayDoc):
            raise BadInputError(tr("it is not a replay"), str(path))
        if doc.online:
            raise BadInputError(tr("it was played online"), str(path))
        state = validate(ResumeState, (doc.model_extra or {}).get(_FIELD) or {})
        return cls(doc, state, opened.version)


def _reach(replay: ReplayDoc) -> tuple[int, int]:
    return replay.claim.pieces, replay.claim.ticks


def name_in(path: Path) -> str:
    """Of the level, without the work of checking the game."""
    with suppress(OSError, BadInputError, LookupError, TypeError, ValueError):
        level = own_json(path.read_bytes())["level"]
        header = Header(format="", name=level["name"], description=level.get("description", ""))
        return made_up_name(header.name)
    return ""


def level_key_in(path: Path) -> str:
    """Without its opponent."""
    return path.name.partition(".")[0].partition(" ")[0]


class UnfinishedGames:
    def __init__(self, library: Library) -> None:
        self._folder = library.root / "unfinished"

    def paths(self, key: str | None = None) -> list[Path]:
        """Those of one level and opponent, under its earlier rules too; or all. The latest comes
        first."""
        found, keys = [], key and with_earlier_keys(key)
        with suppress(OSError):
            for path in self._folder.glob("*.json"):
                with suppress(OSError):
                    if not keys or path.name.partition(".")[0] in keys:
                        found.append((os.path.getmtime(path), path))  # noqa: PTH204
        return [path for _, path in sorted(found, reverse=True)]

    def keep(
        self, key: str, replay: ReplayDoc, state: ResumeState, earlier: UnfinishedGame | None
    ) -> UnfinishedGame | None:
        """`earlier` is the game as this window last read or wrote it. Gives None, and writes
        nothing, if another window has taken the game further. Raises `OSError`."""
        path = earlier.version.path if earlier else self._folder / f"{key}.{state.game}.json"
        with exclusive(self._folder / "games"):
            now = FileVersion.now(path)
            if earlier and now != earlier.version:
                other = self._game_at(path)
                has_moved = replay.claim.pieces > earlier.replay.claim.pieces
                if not has_moved or (other and _reach(replay) <= _reach(other.replay)):
                    return None
            doc = replay.with_extra(_FIELD, state.model_dump(mode="json", exclude_none=True))
            return UnfinishedGame(replay, state, write_file(now, document_bytes(doc)))

    def _game_at(self, path: Path) -> UnfinishedGame | None:
        with suppress(BadInputError):
            return UnfinishedGame.at(path)
        return None

    def forget(self, game: UnfinishedGame, ended_as: ReplayDoc | None = None) -> None:
        """Unless another window has since taken it further than `ended_as`. Raises `OSError`."""
        path = game.version.path
        with exclusive(self._folder / "games"):
            if FileVersion.now(path) != game.version:
                other = self._game_at(path)
                if not (other and ended_as and _reach(other.replay) <= _reach(ended_as)):
                    return
            path.unlink()

    def set_aside(self, path: Path) -> None:
        """One that cannot be read."""
        with suppress(OSError):
            path.rename(unused_path(self._folder, path.stem, ".damaged"))
