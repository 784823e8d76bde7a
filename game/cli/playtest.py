"""`blockfall playtest`."""

import json
import sys
from argparse import Namespace
from statistics import median
from textwrap import fill

from game.cli.output import write_output
from game.cli.progress import on_all_cores
from game.cli.sources import load, one_level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.documents import write_json
from game.formats.model.contest import without_opponent
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.jobs.playtest import summary
from game.jobs.playtest.run import GAMES, PIECES, PlaytestRun
from game.jobs.playtest.subjects import as_played
from game.jobs.playtests import Playtests
from game.replays.any_match import playback_of
from game.search.playtest import Outcome, game_steps, ticks_a_piece
from game.search.playtest.fairness import Fairness, TrialResults
from game.search.playtest.findings import Finding
from game.search.playtest.trials import Trial
from game.text import numbers, playtest_findings, playtests

_GAMES, _PIECES = 10, 1000
_ROW = "{:>6} {:>8} {:>8} {:>14} {:>6}  {}"
_LINE = 100


def playtest(options: Namespace) -> int:
    doc = one_level(load(options.source, options), options.source)
    games, pieces = (GAMES, PIECES) if options.fairness else (_GAMES, _PIECES)
    seeds, pieces = (
        range(options.seed, options.seed + (options.games or games)),
        options.pieces or pieces,
    )
    run = (
        PlaytestRun(doc, seeds, pieces)
        if options.fairness
        else PlaytestRun(doc, seeds[:0], min(pieces, PIECES))
    )
    while not run.done:
        on_all_cores(run.round)
        run.end_round()
    if options.fairness:
        _report_fairness(run, options.json)
    else:
        levels = [run.level] * doc.mode_traits.has_grid
        played = on_all_cores(Playtests(game_steps, levels, seeds, pieces)).outcomes()
        _report_games(run, seeds, played, options.json)
    _save(run, options)
    return 0


def _save(run: PlaytestRun, options: Namespace) -> None:
    def write(name: str, text: str) -> None:
        def make(replaces_source: bool) -> bytes:
            if replaces_source:
                raise BadInputError("it is the source; name another file", name)
            return text.encode()

        write_output(Namespace(output=name, source=options.source), make)

    if options.replay:
        game, stage = summary.proof(run)
        doc = without_opponent(as_played(run.doc, stage))
        match = playback_of(to_level(doc), game.recording).run()
        match.logs = [[*log] for log in game.recording.logs]  # A playback keeps none.
        name = playtest_findings.TESTERS[game.tester].capitalize()
        write(options.replay, write_json(ReplayDoc.of(match, doc, [name])))
    if options.changed and (changed := summary.changed_level(run)):
        write(options.changed, write_json(changed))
    elif options.changed:
        print(f"{options.changed}: not written, since no change is offered", file=sys.stderr)


def _game_as_data(game: Trial) -> dict[str, object]:
    seconds = round(game.ticks / TICKS_PER_SECOND, 1)
    return {"player": game.tester, "pieces": game.pieces, "seconds": seconds, "end": game.end}


def _finding_as_data(found: Finding) -> dict[str, object]:
    return {"verdict": found.judgement, "cause": found.cause, "certain": found.is_certain}


def _mode_as_data(run: PlaytestRun) -> dict[str, object]:
    found, whole, offer = run.finding, run.whole, summary.offer(run)
    assert found
    assert whole
    return {
        **_finding_as_data(found),
        "stage": None if found.stage is None else found.stage + 1,
        "title": playtest_findings.JUDGEMENTS[found.judgement],
        "reason": playtest_findings.reason(run.level, found),
        "proof": _game_as_data(summary.proof(run)[0]),
        "change": offer and {"text": offer[0], "result": offer[1]},
        "players": [_game_as_data(game) for game in whole.best_games],
        "stages": [_finding_as_data(one) for one in run.stages],
    }


def _print_mode(run: PlaytestRun) -> None:
    found, whole = run.finding, run.whole
    assert found
    assert whole
    title, place, basis, reason = summary.of_finding(run)
    print(f"{title}{f' ({place})' * bool(place)}. {basis}.")
    print(fill(reason, _LINE))
    if not summary.offers_weights(run) and (offer := summary.offer(run)):
        print(fill(f"Change that helps: {offer[0]}. {offer[1]}", _LINE))
    elif found.judgement.wants_change and not summary.offer(run):
        print(summary.without_offer(run))
    rows = [
        (playtest_findings.TESTERS[game.tester].capitalize(), playtest_findings.outcome(game))
        for game in whole.best_games
    ]
    rows += [
        (f"Stage {number}", playtest_findings.JUDGEMENTS[one.judgement].lower())
        for number, one in enumerate(run.stages, 1)
    ]
    print("".join(f"\n  {name:18}{text}" for name, text in rows), end="\n" * bool(rows))


def _report_games(run: PlaytestRun, seeds: range, games: list[Outcome], as_json: bool) -> None:
    if as_json:
        mode = _mode_as_data(run)
        print(
            json.dumps(
                {
                    "verdict": mode["verdict"],
                    "mode": mode,
                    "games": [game._asdict() for game in games],
                }
            )
        )
        return
    _print_mode(run)
    if not games:
        return
    seconds = ticks_a_piece(run.level) / TICKS_PER_SECOND
    pace = f"that takes {seconds:.2f} s for each piece" if seconds else "with no limit on its speed"
    print(f"\nGames of a bot {pace}:")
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


def _report_fairness(run: PlaytestRun, as_json: bool) -> None:
    own, suggestion = run.own, run.suggestion
    assert run.finding
    has_trouble = run.finding.judgement.wants_change
    if as_json:
        unit = "holes_per_piece" if own.counts_holes else "cells_added_per_piece"
        data = {
            "verdict": run.finding.judgement if has_trouble else run.fairness,
            "mode": _mode_as_data(run),
            "set": _as_data(own) if own.trials else None,
            "tetrominoes": run.yardstick and _as_data(run.yardstick),
            "suggested": suggestion and _as_data(suggestion.results),
            "suggested_weights": suggestion and suggestion.weights,
            "shapes": [{"name": name, unit: round(h.each, 3)} for name, h in own.harms().items()],
        }
        print(json.dumps(data))
    elif not own.trials:
        _print_mode(run)
    else:
        mode_leads = has_trouble or run.is_harsh_by_design
        first, second = (_print_mode, _print_comparison)[:: 1 if mode_leads else -1]
        first(run)
        print()
        second(run)


def _print_comparison(run: PlaytestRun) -> None:
    is_compared = run.fairness is not Fairness.UNCOMPARED
    if is_compared or not run.yardstick:
        print(f"{playtests.COMPARISONS[run.fairness]}.")
        print(playtests.reason(run.level, run.fairness, run.own, run.yardstick), end="\n\n")
    _print_figures(run)
    _print_shapes(run)
    if is_compared and (
        advice := playtests.advice(run.level, run.own, run.yardstick, run.suggestion)
    ):
        print(f"\n{advice}")


def _print_figures(run: PlaytestRun) -> None:
    suggested = run.suggestion.results if run.suggestion else None
    named = {"this set": run.own, "tetrominoes": run.yardstick, "suggested": suggested}
    columns = {name: results for name, results in named.items() if results}
    print(" " * 24 + "".join(f"{name:>15}" for name in columns))
    for label, figure in playtests.figures(run.own).items():
        print(f"{label:24}" + "".join(f"{figure(results):>15}" for results in columns.values()))


def _print_shapes(run: PlaytestRun) -> None:
    weights = {shape.name: shape.weight for shape in run.level.shapes}
    print(f"\n{playtests.harm_heading(run.own)}:")
    for name, harm in run.own.harms().items():
        change = ""
        if run.suggestion and run.suggestion.weights[name] != weights[name]:
            change = f"  (weight {weights[name]}, suggested {run.suggestion.weights[name]})"
        print(f"{playtests.harm(run.own, harm.each):>7}  {name}{change}")
