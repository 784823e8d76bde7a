"""Finding a document by its name, however that is typed."""

from pathlib import Path

import pytest

from game.formats.model.level import LevelDoc
from game.storage.document_list import ListItem
from game.storage.folder import Listed


@pytest.mark.parametrize(
    ("name", "search", "is_found"),
    [
        ("Sprint 40", "ＳＰＲ　４０", True),
        ("パズル", "ﾊﾟｽﾞﾙ", True),
        ("パズル", "ぱず", True),
        ("パズル", "はす", False),
        ("Maratón", "MARATON", True),
        ("Maratón", "file", True),
        ("Maratón", "maraton 2", False),
    ],
)
def test_search_ignores_width_kana_and_accents(
    tmp_path: Path, name: str, search: str, is_found: bool
) -> None:
    item = ListItem(Listed.of(tmp_path / "file.json", tmp_path.stat()), LevelDoc)
    item.name = name
    assert item.matches(search) == is_found
