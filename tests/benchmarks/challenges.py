"""How long the code of a 40-row sprint's challenge is, beside the same game only deflated.

Each length is the longest of five seeds. The players are simulated: a bot's placements are keyed
with uneven timing and needless keys.
"""

import json
import zlib
from statistics import mean

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.codecs import codes
from game.formats.documents import bundled_mode, write_json
from game.formats.sources import write_code
from game.replays.challenges import CHAT_LIMIT, challenge_of
from game.replays.review import Review
from tests.benchmarks.rows import Row
from tests.support.humans import played_by_hand

SEEDS = range(5)
HANDS = ((3, 0), (10, 0.5), (10, 1), (20, 2.5), (30, 4))
"""The longest wait between keys, and the second thoughts for each piece."""


def deflated_code(doc) -> str:
    data = json.loads(write_json(doc))
    return codes.wrap(zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9))


def hand_row(slowness: int, fumbles: float) -> Row:
    sprint = bundled_mode("sprint")
    games = [challenge_of(played_by_hand(sprint, seed, slowness, fumbles)) for seed in SEEDS]
    seconds = mean(Review(game).work().attempt.ticks for game in games) / TICKS_PER_SECOND
    ours, first = (max(len(write(game)) for game in games) for write in (write_code, deflated_code))
    return Row(
        f"A sprint of {seconds:.0f} s, needless keys a piece: {2 * fumbles:g}",
        f"{ours:,} characters",
        f"{first:,} if only deflated",
        f"{ours / first:.2f} times",
        f"{CHAT_LIMIT:,}",
        ours <= CHAT_LIMIT,
    )


def report() -> list[Row]:
    return [hand_row(*hand) for hand in HANDS]
