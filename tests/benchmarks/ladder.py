"""The Versus bots: what each sends, whether it beats the one below, and how long it thinks.

Each bot plays at its own pace, unopposed on five seeds for two minutes. Each pair of neighbours
plays ten matches of up to ten minutes. In `duel` only a T spins. Percentages are shares
of the bot's clears, and "each" is the processor time for one piece.

Games tick as in the window and count their own time, but a plan is ready as soon as it is asked
for. Only the last row waits for the real worker process, by the wall clock.
"""

from itertools import pairwise
from statistics import mean, median
from time import perf_counter, process_time, sleep

from game.engine.match import Match
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.search.bot.registry import VERSUS_BOTS
from game.session.bot_seat import BotSeat
from tests.benchmarks.rows import Row
from tests.support.sparring import MINUTE, Bout, spar, winner_of

SEEDS, MINUTES = range(5), 2
MATCHES = 10
GARBAGE_A_MINUTE = 100
*_, STRONGEST = VERSUS_BOTS


def mode(name):
    return to_level(bundled_mode(name))


def bouts_of(name: str, skill: str, garbage: int = 0) -> tuple[list[Bout], float]:
    """With the processor's seconds for each piece."""
    start = process_time()
    bouts = [spar(mode(name), VERSUS_BOTS[skill], seed, 60 * MINUTES, garbage) for seed in SEEDS]
    return bouts, (process_time() - start) / sum(len(bout.locks) for bout in bouts)


def speed(bouts: list[Bout]) -> float:
    return max(len(bout.locks) * TICKS_PER_SECOND / bout.match.ticks for bout in bouts)


def habits(bouts: list[Bout]) -> str:
    clears = [lock for bout in bouts for lock in bout.clears]
    shares = {
        "spins": mean(lock.is_spin for lock in clears),
        "back to back": mean(lock.tally.streak > 1 for lock in clears),
        "in a combo": mean(lock.tally.combo > 1 for lock in clears),
        "chains": mean(len(lock.chain.clears) > 1 for lock in clears),
    }
    return ", ".join(f"{share:.0%} {word}" for word, share in shares.items() if share >= 0.01)


def attack_rows(name: str, target: int = 0, unit: str = "rows") -> list[Row]:
    rows, below = [], 0.0
    for skill in VERSUS_BOTS:
        bouts, seconds = bouts_of(name, skill)
        rates = [bout.sent / MINUTES for bout in bouts]
        row = Row(
            f"`{skill}` unopposed in `{name}`",
            f"{mean(rates):.0f} {unit}/min ({min(rates):.0f} to {max(rates):.0f})",
            f"{mean(rates) / below:.1f} times the one below" if below else "",
            f"{speed(bouts):.2f} pieces/s, {seconds * 1000:.0f} ms each; {habits(bouts)}",
        )
        if target and skill == STRONGEST:
            met = min(rates) >= target and speed(bouts) <= 3
            row = row._replace(target=f"{target} at 3 pieces/s", met=met)
        rows.append(row)
        below = mean(rates)
    return rows


def chain_row(skill: str) -> Row:
    bouts, seconds = bouts_of("pairs", skill)
    longest = [max(bout.chains, default=0) for bout in bouts]
    row = Row(
        f"`{skill}` longest chain in `pairs`",
        f"{median(longest):g} ({min(longest)} to {max(longest)})",
        result=f"{speed(bouts):.2f} pieces/s, {seconds * 1000:.0f} ms each",
    )
    return row._replace(target="8", met=min(longest) >= 8) if skill == STRONGEST else row


def match_row(name: str, weaker: str, stronger: str) -> Row:
    """They change seats for each match."""
    winners = []
    for seed in range(MATCHES):
        skills = [VERSUS_BOTS[weaker]]
        skills.insert(seed % 2, VERSUS_BOTS[stronger])
        winner = winner_of(mode(name), skills, seed)
        winners.append(None if winner is None else winner == seed % 2)
    wins, losses, undecided = map(winners.count, (True, False, None))
    work = f"`{stronger}` beats `{weaker}` in `{name}`"
    rest = f"{losses} lost, {undecided} undecided"
    return Row(work, f"{wins} of {MATCHES}", result=rest, target="most", met=2 * wins > MATCHES)


def garbage_row() -> Row:
    bouts, _ = bouts_of("duel", STRONGEST, GARBAGE_A_MINUTE)
    alive = sum(not bout.match.over for bout in bouts)
    work = f"`{STRONGEST}` survives {GARBAGE_A_MINUTE} rows/min in `duel`"
    sent = f"sends or cancels {mean(bout.sent for bout in bouts) / MINUTES:.0f} rows/min"
    return Row(work, f"{alive} of {len(bouts)} games", result=sent)


def worker_row() -> Row:
    bout = Bout(Match(mode("duel"), 0))
    seat = BotSeat(bout.match.level, VERSUS_BOTS[STRONGEST], 0, print)
    seat.sit(bout.match, 0)
    start = perf_counter()
    for tick in range(MINUTE):
        sleep(max(0, start + tick / TICKS_PER_SECOND - perf_counter()))
        bout.tick(seat)
    seat.close()
    return Row(
        f"`{STRONGEST}` in `duel`, from its worker by the wall clock",
        f"{bout.sent} rows/min",
        result=f"{speed([bout]):.2f} pieces/s",
        target="100 at 3 pieces/s",
        met=bout.sent >= 100 and speed([bout]) <= 3,
    )


def report() -> list[Row]:
    rows = [*attack_rows("duel", target=100), *attack_rows("versus"), *map(chain_row, VERSUS_BOTS)]
    rows += attack_rows("geode-duel", unit="cells")
    for name in ("duel", "versus", "pairs-duel", "geode-duel"):
        rows += [match_row(name, *pair) for pair in pairwise(VERSUS_BOTS)]
    return [*rows, garbage_row(), worker_row()]
