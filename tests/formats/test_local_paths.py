import json
from pathlib import Path

import pytest

from game.formats.documents import read_data, write_json
from game.formats.sources import read_bytes, read_file, write_code
from game.render.card import card_png

SHARED = [
    lambda doc: write_json(doc).encode(),
    lambda doc: write_code(doc).encode(),
    card_png,
]
PATHS = [
    "C:\\Users\\USERNAME\\level.schema.json",
    "/home/USERNAME/level.schema.json",
    "file:///Users/USERNAME/level.schema.json",
    "\\\\server\\USERNAME\\level.schema.json",
    "~USERNAME/level.schema.json",
    "../../USERNAME/level.schema.json",
]


def as_received(shared):
    return write_json(read_bytes(shared).document, keeps_paths=True)


@pytest.mark.parametrize("share", SHARED)
def test_no_path_is_shared_from_any_depth(share):
    extra = {"$schema": PATHS[0], "x": {"$schema": "USERNAME.json", "from": PATHS, PATHS[1]: 1}}
    shapes = extra | {"shapes": [extra | {"rows": ["##"]}]}
    level = extra | {"shapes": shapes, "rules": extra, "stages": [extra | {"shapes": shapes}]}
    result = {"pieces": 0, "rows": 0, "score": 0, "end": "stopped"}
    replay = extra | {"level": level, "seed": 1, "players": [extra], "result": result}
    docs = [read_data(one).document for one in (extra | {"levels": [level]}, replay)]
    docs.append(read_file(Path(__file__).parents[1] / "cases/faults/schema-path.json").document)
    for doc in docs:
        assert "USERNAME" in write_json(doc, keeps_paths=True)
        assert "USERNAME" not in as_received(share(doc))


def test_web_addresses_and_other_notes_are_shared():
    extra = {"$schema": "https://example.org/a/b.json", "x": ["and/or", "1/2/2026", "a / b", "~5"]}
    doc = read_data(extra | {"shapes": [{"rows": ["##"]}]}).document
    assert json.loads(as_received(write_code(doc).encode())).items() >= extra.items()
