"""How fast the bot chooses and how long it lasts, as `blockfall playtest` runs it, on one core.

The time is that of whole games: choosing, finding the inputs and playing them in the ticking game.
Each mode without a queue gets five games of up to 500 pieces. The rows that compare the colour
modes with `classic` take the best of three times for each game.

A mode with reactions is timed beside itself without them, the two taking turns, and is played
beside a bot that places each piece at random, on the same seeds.

Suggested weights are judged beside the set as it is, on 24 other seeds than those that chose them.
Their time is that of the whole fairness report, on all cores.
"""

from dataclasses import replace
from itertools import product
from statistics import mean, median
from time import perf_counter, process_time, sleep

from game.engine.rules.reactions.reaction_set import NO_REACTIONS
from game.formats.building import to_level
from game.formats.documents import bundled_mode, levels_in
from game.formats.model import bundled
from game.formats.sources import read_bundled
from game.jobs.playtest.run import PIECES as PIECES_OF_A_TRIAL
from game.jobs.playtest.run import PlaytestRun
from game.search.bot.aimless_bots import RandomBot
from game.search.bot.interface import Skill
from game.search.playtest import play_out
from game.search.playtest.fairness import TrialResults, with_weights
from game.search.playtest.trials import with_each_part
from tests.benchmarks.rows import Row
from tests.support.boards import level
from tests.support.bots import play_trial

GAMES, PIECES = 10, 2000
GAMES_OF_A_MODE, PIECES_OF_A_MODE = 5, 500
COLOUR_MODES = ("pairs", "capsules", "jewels", "squeeze")
PIECES_TIMED = 60
"""Without its reactions, a mode may soon be lost."""
HARSH_SETS = ("pentominoes",)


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


def without_reactions(part):
    return replace(part, rules=replace(part.rules, reactions=NO_REACTIONS))


def reaction_speed_row(name: str) -> Row:
    """Each game counts with the best of three times."""
    mode = to_level(bundled_mode(name))
    levels, times = (mode, with_each_part(mode, without_reactions)), ({}, {})
    for _, seed, number in product(range(3), range(3), range(2)):
        start = process_time()
        pieces = play_out(levels[number], seed, PIECES_TIMED).pieces
        times[number].setdefault((seed, pieces), []).append(process_time() - start)
    ours, plain = (sum(n for _, n in own) / sum(map(min, own.values())) for own in times)
    return Row(
        f"Bot speed, `{name}`",
        f"{ours:,.0f} placements/s",
        f"{plain:,.0f} without reactions",
        f"{ours / plain:.2f} times",
        "a third",
        3 * ours >= plain,
    )


def chance_row(name: str) -> Row:
    def summary(games) -> str:
        won, lost = (sum(game.end == end for game in games) for end in ("won", "lost"))
        pieces, score = mean(game.pieces for game in games), mean(game.score for game in games)
        return f"{won} won, {lost} lost; {pieces:.0f} pieces, {score:,.0f} points"

    mode, seeds = to_level(bundled_mode(name)), range(GAMES_OF_A_MODE)
    ours = [play_out(mode, seed, PIECES_OF_A_MODE) for seed in seeds]
    chance = [play_out(mode, seed, PIECES_OF_A_MODE, Skill(RandomBot)) for seed in seeds]
    return Row(f"Bot against random play, `{name}`", summary(ours), summary(chance))


def weights_row(name: str) -> Row:
    """The weights are judged on other seeds than those that they were chosen on."""
    start = perf_counter()
    run = PlaytestRun(levels_in(read_bundled(name).document)[0])
    game = run.level
    while not run.done:
        sleep(0.01)
        run.poll()
    work = f"Suggested weights, `{name}`"
    took = f"{run.fairness}, in {perf_counter() - start:.0f} s"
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
    reacting = [name for name in grid_modes if levels[name].parts[0].rules.reactions]
    targets += [*map(reaction_speed_row, reacting), *map(chance_row, reacting)]
    others = (name for name in grid_modes if name not in reacting)
    return [*targets, *map(weights_row, HARSH_SETS), *map(mode_row, others)]
