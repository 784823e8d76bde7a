"""How fast the bot chooses and how long it lasts, as `blockfall playtest` runs it, on one core.

The time is that of whole games: choosing, finding the inputs and playing them in the ticking game.
"""

from statistics import median
from time import process_time

from game.formats import bundled
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.search.playtest import play_out
from tests.benchmarks.rows import Row
from tests.support.boards import level

GAMES, PIECES = 10, 2000
GAMES_OF_A_MODE, PIECES_OF_A_MODE = 5, 500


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
    return [*tetromino_rows("row"), *tetromino_rows("piece"), *map(mode_row, grid_modes)]
