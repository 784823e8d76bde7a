"""`blockfall playtest`."""

import json
import time
from argparse import Namespace
from statistics import median

from tqdm import tqdm

from game.cli.reading import grid_level, load
from game.jobs.playtests import Playtests
from game.render import words

_ROW = "{:>6} {:>8} {:>8} {:>14} {:>6}  {}"
_BAR = "{l_bar}{bar}| {elapsed}<{remaining}"
_FIELDS = ("pieces", "rows", "score", "longest_chain", "end")


def playtest(options: Namespace) -> int:
    level = grid_level(load(options.source), options.source)
    run = Playtests(level, range(options.seed, options.seed + options.games), options.pieces)
    try:
        # `disable=None` shows the bar only on a terminal.
        with tqdm(total=100, bar_format=_BAR, leave=False, disable=None) as bar:
            while not run.done:
                time.sleep(0.003)
                run.poll()
                bar.update(int(100 * run.progress) - bar.n)
    finally:
        run.cancel()
    games = [outcome for outcome in run.outcomes if outcome]
    if options.json:
        print(json.dumps({"games": [{f: getattr(game, f) for f in _FIELDS} for game in games]}))
        return 0
    print(_ROW.format("seed", "pieces", "clears", "score", "chain", "end"))
    for seed, game in enumerate(games, options.seed):
        score = words.number(game.score, 10)
        print(_ROW.format(seed, game.pieces, game.rows, score, game.longest_chain, game.end))
    lost = sum(game.end == "lost" for game in games)
    print(f"Lost {lost} of {len(games)}; median {median(game.pieces for game in games):g} pieces.")
    return 0
