"""JSON Schemas, generated from the types. `python -m game.formats.schemas` rewrites them."""

import json
from importlib import resources
from pathlib import Path

from game.formats.model.kinds import KINDS


def schemas() -> dict[str, str]:
    """The text of each file, by name."""
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.schema.json": json.dumps(
            header | kind.model_json_schema() | {"title": name}, indent=1
        )
        + "\n"
        for name, kind in KINDS.items()
    }


if __name__ == "__main__":
    for file, text in schemas().items():
        Path(str(resources.files("levels")), "schemas", file).write_text(text, encoding="utf-8")
