"""`blockfall generate`."""

import sys
from argparse import Namespace
from pathlib import Path

from game.cli.output import is_source, target_of, write_to, writing
from game.cli.progress import on_all_cores
from game.cli.sources import label, load
from game.formats.documents import levels_in, write_json
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.formats.sources import naming, readable
from game.puzzles.generator import PackGenerator


def _pack(options: Namespace) -> bytes:
    doc = load(options.source, options)
    with naming(label(options.source)):
        if len(levels := levels_in(doc)) > 1:
            raise BadInputError(f"it is a pack of {len(levels)} levels; give one level or a set")
        source = doc if isinstance(doc, ShapeSetDoc) else levels[0]
        made = on_all_cores(PackGenerator(source, options.levels, options.pieces, options.seed))
        if made.shortfall:
            raise BadInputError(made.shortfall)
        readable(data := write_json(made.pack).encode())
    figures = [puzzle.difficulty for puzzle in made.puzzles]
    print(f"Made {len(figures)}. Difficulty: {', '.join(map(str, figures))}.", file=sys.stderr)
    return data


def generate(options: Namespace) -> int:
    if options.output in (None, "-"):
        sys.stdout.buffer.write(_pack(options))
        return 0
    with writing(options.output):
        path, target = Path(options.output), target_of(options.output)
        if target and is_source(path, options.source):
            raise BadInputError(
                "it is the source, which would be lost; name another file", options.output
            )
        write_to(options.output, target, _pack(options))
    return 0
