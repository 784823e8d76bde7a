"""The ratings that have been worked out, so that each is worked out once."""

import json
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from game import __version__
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.search import difficulty
from game.search.difficulty.players import PLAYERS
from game.storage.versioned import FileVersion, write_file

Chances = tuple[float, ...]
"""Of a `Rating`. There are none for a level with no known win."""
_MOST = 5000


@cache
def method() -> str:
    """It changes with each release and, where the source is at hand, with each edit of it."""
    sources = sorted(Path(difficulty.__file__).parent.glob("*.py"))
    digest = sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
    return f"{__version__} {digest}"  # not shown


def rating_key(doc: LevelDoc) -> str:
    """Of the whole document, which is far quicker than building its level."""
    return sha256(doc.model_dump_json().encode()).hexdigest()[:20]


def _is_sound(chances: object) -> bool:
    if not isinstance(chances, list) or len(chances) not in (0, len(PLAYERS)):
        return False
    return all(isinstance(one, int | float) and 1e-12 < one <= 1 for one in chances)


class KeptRatings:
    """All can be worked out again, so a file that cannot be read or written is no fault."""

    def __init__(self, root: Path) -> None:
        self._path, self._is_changed = root / "ratings.json", False

    @cached_property
    def _known(self) -> dict[str, Chances]:
        """The newest last."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            data = json.loads(self._path.read_bytes())
            if data["method"] == method():
                return {key: tuple(one) for key, one in data["ratings"].items() if _is_sound(one)}
        return {}

    def get(self, key: str) -> Chances | None:
        return self._known.get(key)

    def put(self, key: str, chances: Chances) -> None:
        self._known[key], self._is_changed = chances, True

    def save(self) -> None:
        if self._is_changed:
            self._is_changed, newest = False, dict(list(self._known.items())[-_MOST:])
            text = json.dumps({"method": method(), "ratings": newest})
            with suppress(OSError, BadInputError):
                write_file(FileVersion.now(self._path), text.encode())
