"""A level on its way to the guests. Both steps may take long, and are made in a worker."""

from game.formats.codecs import codes
from game.formats.documents import read_json
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.formats.sources import write_code
from game.language import tr, trn
from game.net.links import HOST_MESSAGE_BYTES

_LONGEST_CODE = HOST_MESSAGE_BYTES - 1024


def level_in(code: str) -> LevelDoc:
    """Raises `BadInputError`."""
    content = codes.find(code) or b""
    doc = read_json(content.decode(errors="replace"), is_literal=True).document
    if not isinstance(doc, LevelDoc):
        raise BadInputError(tr("it is not a level"))
    return doc


def offered(doc: LevelDoc) -> tuple[str, LevelDoc]:
    """Its code, and the level as the guests will read it. A stored solution stays at home."""
    code = write_code(doc.changed(solution=None))
    if len(code) > _LONGEST_CODE:
        raise BadInputError(
            trn(
                "its code is longer than the limit of {count} character",
                "its code is longer than the limit of {count} characters",
                _LONGEST_CODE,
            )
        )
    return code, level_in(code)
