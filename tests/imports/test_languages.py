"""What an importer makes up is English for a command, and in its own language for the window."""

from gettext import NullTranslations

import pytest

from game.formats.documents import write_json
from game.formats.importers import imported
from game.formats.importers.imported import TILING, Wishes
from game.formats.problems import BadInputError
from game.formats.sources import reader_of_text
from game.language import text
from game.language.text import ENGLISH, Language, shown

_OUTLINE = "\n".join(["#####"] * 4)
_TWO_FUMENS = "v115@9gF8DeF8DeF8DeF8NeAgH\nv115@vhAAgH"


class _InQuotes(NullTranslations):
    def gettext(self, message: str) -> str:
        return f"«{message}»"


@pytest.fixture(autouse=True)
def _another_language(monkeypatch: pytest.MonkeyPatch) -> None:
    other = Language("xx", "en", _InQuotes())
    monkeypatch.setattr(text, "_spoken", other)
    monkeypatch.setattr(imported, "language_for", lambda code, _: other if code else ENGLISH)


@pytest.mark.parametrize(
    ("source", "answer", "names"),
    [
        (_OUTLINE, TILING, ["Cut pieces", "Piece 1"]),
        (_TWO_FUMENS, "pack", ["Imported pack", "Fumen board"]),
    ],
)
def test_made_up_names_follow_only_the_language_that_is_wished(
    source: str, answer: str, names: list[str]
) -> None:
    read = reader_of_text(source)
    plain, local = (
        write_json(read(Wishes(answers=[answer], language=code)).loaded.document)
        for code in ("", "xx")
    )
    assert "«" not in plain
    assert all(name in plain and f"«{name}»" in local for name in names)


def test_a_refusal_is_translated_in_all_its_parts() -> None:
    with pytest.raises(BadInputError) as refusal:
        reader_of_text("https://www.puyop.com/s/")
    assert shown(refusal.value.problems[0].cause) == (
        "«it is «a puyop link», but ««it has been cut before its board». "
        "Copy the whole of it again»»"
    )
