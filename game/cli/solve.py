"""`blockfall solve`."""

import json
import sys
from argparse import Namespace
from time import monotonic

from game.cli.reading import label, load
from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError, plain
from game.search.prover import Verdict, prove, why_unprovable


def _verdict(doc: LevelDoc, name: str, seconds: float) -> Verdict:
    level = to_level(doc)
    if reason := why_unprovable(level):
        raise BadInputError(reason, name)
    deadline = monotonic() + seconds
    return prove(level, lambda: monotonic() < deadline, watchable=False)


def _report(verdict: Verdict, name: str, as_json: bool) -> None:
    if as_json:
        moves = [
            {"shape": m.shape, "hold": bool(m.hold), "state": m.spot.state, "cells": m.cells}
            | ({} if m.spin is None else {"spin": m.spin})
            for m in verdict.moves
        ]
        print(json.dumps({"result": verdict.result, "moves": moves}), flush=True)
    else:
        print(f"{plain(name)}: {verdict.result}", flush=True)
        for number, move in enumerate(verdict.moves, 1):
            cells = " ".join(f"{x},{y}" for x, y in move.cells)
            hold, spin = "hold, " * bool(move.hold), ", by a spin" * bool(move.spin)
            print(f"{number:>4}. {hold}{plain(move.shape)} at {cells}{spin}")
    if verdict.note:
        print(f"{plain(name)}: {verdict.note}", file=sys.stderr)


def _refuse(error: BadInputError, as_json: bool) -> None:
    print(error, file=sys.stderr)
    if as_json:  # The lines must still match the levels.
        print(json.dumps({"result": "unknown", "moves": [], "error": str(error)}), flush=True)


def _named_levels(source: str) -> list[tuple[str, LevelDoc]]:
    levels = levels_in(load(source))
    if len(levels) == 1:
        return [(label(source), levels[0])]
    return [(f"{label(source)}: {doc.name or f'levels[{n}]'}", doc) for n, doc in enumerate(levels)]


def solve(options: Namespace) -> int:
    status = 0
    for source in options.sources:
        try:
            levels = _named_levels(source)
        except BadInputError as error:
            _refuse(error, options.json)
            status, levels = 1, []
        for name, doc in levels:
            try:
                _report(_verdict(doc, name, options.seconds), name, options.json)
            except BadInputError as error:
                _refuse(error, options.json)
                status = 1
    return status
