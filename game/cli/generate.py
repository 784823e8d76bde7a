"""`blockfall generate`."""

import sys
from argparse import Namespace
from functools import partial

from game.cli.output import write_output
from game.cli.progress import on_all_cores
from game.cli.sources import label, load
from game.formats.documents import levels_in, write_json
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.formats.sources import naming, readable
from game.puzzles.generator import pack_doc, pack_generator
from game.text.ideas import named


def _pack(options: Namespace, replaces_source: bool) -> bytes:
    if replaces_source:
        cause = "it is the source, which would be lost; name another file"
        raise BadInputError(cause, options.output)
    doc = load(options.source, options)
    with naming(label(options.source)):
        if len(levels := levels_in(doc)) > 1:
            raise BadInputError(f"it is a pack of {len(levels)} levels; give one level or a set")
        source = doc if isinstance(doc, ShapeSetDoc) else levels[0]
        made = on_all_cores(pack_generator(source, options.levels, options.pieces, options.seed))
        if made.shortfall:
            raise BadInputError(made.shortfall)
        readable(data := write_json(pack_doc(source, named(made.puzzles))).encode())
    figures = [puzzle.rating.difficulty for puzzle in made.puzzles]
    print(
        f"Made {len(figures)}. Simulated difficulty: {', '.join(map(str, figures))}.",
        file=sys.stderr,
    )
    return data


def generate(options: Namespace) -> int:
    write_output(options, partial(_pack, options))
    return 0
