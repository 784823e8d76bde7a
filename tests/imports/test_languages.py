"""What an importer makes up is English for a command, and in its own language for the window."""

from functools import partial
from gettext import NullTranslations

import pytest

from game.formats.documents import write_json
from game.formats.importers.imported import TILING, Wishes
from game.formats.problems import BadInputError
from game.formats.sources import reader_of_text
from game.language import text
from game.language.text import Language, shown

_OUTLINE = "\n".join(["#####"] * 4)
_TWO_FUMENS = "v115@9gF8DeF8DeF8DeF8NeAgH\nv115@vhAAgH"


class _InQuotes(NullTranslations):
    def gettext(self, message: str) -> str:
        return f"«{message}»"


_OTHER = Language("xx", "en", _InQuotes())


@pytest.mark.parametrize(
    ("source", "answer", "names"),
    [
        (_OUTLINE, TILING, ["Cut pieces", "Piece 1"]),
        (_TWO_FUMENS, "pack", ["Imported pack", "Fumen board"]),
    ],
)
def test_made_up_names_follow_the_language_that_is_spoken(
    monkeypatch: pytest.MonkeyPatch, source: str, answer: str, names: list[str]
) -> None:
    read = partial(reader_of_text(source), Wishes(answers=[answer]))
    english = read().loaded.document
    monkeypatch.setattr(text, "_spoken", _OTHER)
    plain, local = write_json(english), write_json(read().loaded.document)
    assert "«" not in plain
    assert all(name in plain and f"«{name}»" in local for name in names)


def test_a_refusal_is_translated_in_all_its_parts(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(text, "_spoken", _OTHER)
    with pytest.raises(BadInputError) as refusal:
        reader_of_text("https://www.puyop.com/s/")
    assert shown(refusal.value.problems[0].cause) == (
        "«it is «a puyop link», but ««it has been cut before its board». "
        "Copy the whole of it again»»"
    )
