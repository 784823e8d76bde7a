"""How fast the bot chooses and how long it lasts, as `blockfall playtest` runs it, on one core.

The time is that of whole games: choosing, finding the inputs and playing them in the ticking game.
Each mode without a queue gets five games of up to 500 pieces. The rows that compare the colour
modes with `classic` take the best of three times for each game.

Suggested weights are judged beside the set as it is, on 24 other seeds than those that chose them.
Their time is that of the whole fairness report, on all cores.
"""

from itertools import product
from statistics import median
from time import perf_counter, process_time, sleep

from game.formats.building import to_level
from game.formats.documents import bundled_mode, levels_in
from game.formats.model import bundled
from game.formats.sources import read_bundled
from game.jobs.fairness import PIECES as PIECES_OF_A_TRIAL
from game.jobs.fairness import FairnessRun
from game.search.playtest import play_out
from game.search.playtest.fairness import TrialResults, with_weights
from tests.benchmarks.rows import Row
from tests.support.boards import level
from tests.support.bots import play_trial

GAMES, PIECES = 10, 2000
GAMES_OF_A_MODE, PIECES_OF_A_MODE = 5, 500
COLOUR_MODES = ("pairs", "capsules", "jewels", "squeeze")
HARSH_SETS = ("pentominoes", "three-up")


def play_games(mode, games: int, pieces: int):
    """The outcomes, and placements a second."""
    start = process_time()
    outcomes = [play_out(mode, seed, pieces) for seed in range(games)]
    return outcomes, sum(game.pieces for game in outcomes) / (process_time() - start)


def tetromino_rows(gravity: str) -> list[Row]:
    games, speed = play_games(level(gravity=gravity), GAMES, PIECES)
    survived = sum(game.end == "stopped" for game in games)
    work = f"tetrominoes, {gravity} gravity"
    return [
        Row(f"Bot speed, {work}", f"{speed:,.0f} placements/s", target="1,000", met=speed >= 1000),
        Row(
            f"Bot survives {PIECES:,} pieces, {work}",
            f"{survived} of {GAMES} games",
            target="9 of 10",
            met=survived >= 9,
        ),
    ]


def colour_rows() -> list[Row]:
    """The modes take turns, and each game counts with the best of three times."""
    modes = {name: to_level(bundled_mode(name)) for name in ("classic", *COLOUR_MODES)}
    times = {name: {} for name in modes}
    for _, seed, name in product(range(3), range(GAMES_OF_A_MODE), modes):
        start = process_time()
        pieces = play_out(modes[name], seed, PIECES_OF_A_MODE).pieces
        times[name].setdefault((seed, pieces), []).append(process_time() - start)
    speeds = {
        name: sum(pieces for _, pieces in own) / sum(map(min, own.values()))
        for name, own in times.items()
    }
    rows = [
        Row(
            f"Bot speed, `{name}`",
            f"{speeds[name]:,.0f} placements/s",
            f"{speeds['classic']:,.0f} in `classic`",
            f"{speeds[name] / speeds['classic']:.2f} times",
            "2,000",
            speeds[name] >= 2000,
        )
        for name in COLOUR_MODES
    ]
    alive = sum(game.end == "stopped" for game in play_games(modes["squeeze"], GAMES, 1000)[0])
    work = "Bot survives 1,000 pieces, `squeeze`"
    return [*rows, Row(work, f"{alive} of {GAMES} games", target="9 of 10", met=alive >= 9)]


def weights_row(name: str) -> Row:
    """The weights are judged on other seeds than those that they were chosen on."""
    game, start = to_level(levels_in(read_bundled(name).document)[0]), perf_counter()
    run = FairnessRun(game)
    while not run.done:
        sleep(0.01)
        run.poll()
    work, took = f"Suggested weights, `{name}`", f"{run.verdict}, in {perf_counter() - start:.0f} s"
    if not run.suggestion:
        return Row(work, "none", result=took)
    before, after = (
        TrialResults.of(one, [play_trial(one, seed, PIECES_OF_A_TRIAL) for seed in range(100, 124)])
        for one in (game, with_weights(game, run.suggestion.weights))
    )
    ours, baseline = (f"{one.lost} of 24 lost in {one.pieces:,} pieces" for one in (after, before))
    return Row(work, ours, baseline, took, "fewer losses", before.times_as_deadly_as(after) > 1)


def mode_row(name: str) -> Row:
    games, speed = play_games(to_level(bundled_mode(name)), GAMES_OF_A_MODE, PIECES_OF_A_MODE)
    ends = [game.end for game in games]
    words = {"won": "won", "stopped": f"alive at {PIECES_OF_A_MODE}", "lost": "lost"}
    results = ", ".join(f"{ends.count(end)} {word}" for end, word in words.items() if end in ends)
    pieces = median(game.pieces for game in games)
    chain = max(game.longest_chain for game in games)
    return Row(
        f"Bot alone in `{name}`",
        f"{speed:,.0f} placements/s",
        result=f"{results}; median {pieces:g} pieces; longest chain {chain}",
    )


def report() -> list[Row]:
    # Drills and tilings are for the prover.
    levels = {name: to_level(bundled_mode(name)) for name in bundled.names("modes")}
    grid_modes = [
        name for name, one in levels.items() if one.mode != "tower" and not one.parts[0].queue
    ]
    targets = [*tetromino_rows("row"), *tetromino_rows("piece"), *colour_rows()]
    return [*targets, *map(weights_row, HARSH_SETS), *map(mode_row, grid_modes)]
