"""`blockfall playtest`."""

import json
from argparse import Namespace
from statistics import median

from game.cli.progress import on_all_cores
from game.cli.sources import grid_level, load
from game.engine.rules.level import Level
from game.jobs.fairness import GAMES, PIECES, FairnessRun
from game.jobs.playtests import Playtests
from game.search.playtest import game_steps
from game.search.playtest.fairness import TrialResults
from game.text import numbers, playtests

_GAMES, _PIECES = 10, 1000
_ROW = "{:>6} {:>8} {:>8} {:>14} {:>6}  {}"


def playtest(options: Namespace) -> int:
    level = grid_level(load(options.source, options), options.source)
    games, pieces = (GAMES, PIECES) if options.fairness else (_GAMES, _PIECES)
    seeds = range(options.seed, options.seed + (options.games or games))
    report = _report_fairness if options.fairness else _report_games
    report(level, seeds, options.pieces or pieces, options.json)
    return 0


def _report_games(level: Level, seeds: range, pieces: int, as_json: bool) -> None:
    games = on_all_cores(Playtests(game_steps, [level], seeds, pieces)).outcomes()
    if as_json:
        print(json.dumps({"games": [game._asdict() for game in games]}))
        return
    print(_ROW.format("seed", "pieces", "clears", "score", "chain", "end"))
    for seed, game in zip(seeds, games, strict=True):
        score = numbers.number(game.score, 10)
        print(_ROW.format(seed, game.pieces, game.rows, score, game.longest_chain, game.end))
    lost = sum(game.end == "lost" for game in games)
    print(f"Lost {lost} of {len(games)}; median {median(game.pieces for game in games):g} pieces.")


def _as_data(results: TrialResults) -> dict[str, object]:
    figures = {
        "games": len(results.trials),
        "lost": results.lost,
        "median_pieces": results.middle_game.pieces,
        "pieces_per_loss": results.pieces_per_loss,
        "holes_per_piece": results.holes_per_piece,
        "share_filled": results.fullness,
        "share_cleared": results.share_cleared,
    }
    return {name: value and round(value, 3) for name, value in figures.items()}


def _report_fairness(level: Level, seeds: range, pieces: int, as_json: bool) -> None:
    run = FairnessRun(level, seeds, pieces)
    while not run.done:
        on_all_cores(run.round)
        run.end_round()
    own, verdict, suggestion = run.own, run.verdict, run.suggestion
    assert verdict
    if as_json:
        unit = "holes_per_piece" if own.counts_holes else "cells_added_per_piece"
        data = {
            "verdict": verdict,
            "set": _as_data(own),
            "tetrominoes": run.yardstick and _as_data(run.yardstick),
            "suggested": suggestion and _as_data(suggestion.results),
            "suggested_weights": suggestion and suggestion.weights,
            "shapes": [{"name": name, unit: round(h.each, 3)} for name, h in own.harms().items()],
        }
        print(json.dumps(data))
        return
    print(f"{playtests.VERDICTS[verdict]}.")
    print(playtests.reason(level, verdict, own, run.yardstick), end="\n\n")
    _print_figures(run)
    _print_shapes(run)
    if advice := playtests.advice(level, own, run.yardstick, suggestion):
        print(f"\n{advice}")


def _print_figures(run: FairnessRun) -> None:
    suggested = run.suggestion.results if run.suggestion else None
    named = {"this set": run.own, "tetrominoes": run.yardstick, "suggested": suggested}
    columns = {name: results for name, results in named.items() if results}
    print(" " * 24 + "".join(f"{name:>15}" for name in columns))
    for label, figure in playtests.figures(run.own).items():
        print(f"{label:24}" + "".join(f"{figure(results):>15}" for results in columns.values()))


def _print_shapes(run: FairnessRun) -> None:
    weights = {shape.name: shape.weight for shape in run.level.shapes}
    print(f"\n{playtests.harm_heading(run.own)}:")
    for name, harm in run.own.harms().items():
        change = ""
        if run.suggestion and run.suggestion.weights[name] != weights[name]:
            change = f"  (weight {weights[name]}, suggested {run.suggestion.weights[name]})"
        print(f"{playtests.harm(run.own, harm.each):>7}  {name}{change}")
