"""`blockfall generate`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from game.cli.output import write_output
from game.cli.progress import on_all_cores
from game.cli.sources import label, load
from game.formats.documents import levels_in, write_json
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError, plain
from game.formats.sources import naming, readable
from game.language import trn
from game.puzzles.candidates import Puzzle
from game.puzzles.generator import pack_doc, pack_generator
from game.text import difficulty
from game.text.puzzle_titles import named


def _report(levels: Sequence[LevelDoc], puzzles: Sequence[Puzzle]) -> list[str]:
    names = [plain(level.name) for level in levels]
    digits, width = len(str(len(levels))), max(map(len, names))
    made = trn("{count} puzzle", "{count} puzzles", len(levels))
    lines = [f"Made {made}. The difficulty is simulated."]
    for number, (name, puzzle) in enumerate(zip(names, puzzles, strict=True), 1):
        pieces, rating = trn("{count} piece", "{count} pieces", puzzle.brief.pieces), puzzle.rating
        lines.append(
            f"  {number:>{digits}}. {name:<{width}}  {pieces:<9}  {difficulty.label(rating)}"
        )
    return lines


def _pack(options: Namespace, report: list[str], replaces_source: bool) -> bytes:
    if replaces_source:
        cause = "it is the source, which would be lost; name another file"
        raise BadInputError(cause, options.output)
    doc = load(options.source, options)
    with naming(label(options.source)):
        if len(given := levels_in(doc)) > 1:
            raise BadInputError(f"it is a pack of {len(given)} levels; give one level or a set")
        source = doc if isinstance(doc, ShapeSetDoc) else given[0]
        made = on_all_cores(pack_generator(source, options.levels, options.pieces, options.seed))
        if made.shortfall:
            raise BadInputError(made.shortfall)
        levels = named(made.puzzles)
        readable(data := write_json(pack_doc(source, levels)).encode())
    report += _report(levels, made.puzzles)
    return data


def generate(options: Namespace) -> int:
    report: list[str] = []
    write_output(options, partial(_pack, options, report))
    print(*report, sep="\n", file=sys.stderr)  # Only once the pack is written.
    return 0
