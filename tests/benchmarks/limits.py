"""Input past the limits and at them, through the command under caps of 1 GiB and 120 s.

Each size runs once, and times are the processor's. The first rows include the start, and their
inputs are in `tests/formats/oversize.py`. The others try each limit that the docs state, from
`tests/limits`, in a fork that has loaded the readers. Rooms are on links in memory.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.rows import Row
from tests.formats.oversize import AT_THE_LIMITS, QUICK_TO_REFUSE, SLOW_TO_REFUSE
from tests.limits.stated import LIMITS, attempt
from tests.support.command import Run, capped

SHARE = 4


def run_on(content: bytes, command: str) -> Run:
    with TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_bytes(content)
        return capped(command, path)


def refusal_row() -> Row:
    runs = {}
    for name, (make, cause, command) in (QUICK_TO_REFUSE | SLOW_TO_REFUSE).items():
        runs[name] = run = run_on(make(), command)
        assert run.status == 1 and cause in run.output + run.messages, (name, run.messages[:300])
    slowest = max(runs, key=lambda name: runs[name].seconds)
    return Row(
        f"Refuse the slowest of {len(runs)} inputs past a limit",
        f"{runs[slowest].seconds:.1f} s",
        result=slowest,
        target="5 s",
        met=runs[slowest].seconds <= 5,
    )


def growth_row(name: str) -> Row:
    make, limit, command = AT_THE_LIMITS[name]
    full, part = (run_on(make(size), command) for size in (limit, limit // SHARE))
    assert full.status == part.status == 0, (name, full.messages[:300])
    time, memory = full.seconds / part.seconds, full.mebibytes / part.mebibytes
    return Row(
        f"`{command}` {limit:,} {name}",
        f"{full.seconds:.1f} s, {full.mebibytes:.0f} MiB",
        f"{part.seconds:.1f} s, {part.mebibytes:.0f} MiB for a quarter",
        f"{time:.1f} and {memory:.1f} times",
        f"about {SHARE} times or less",
        max(time, memory) <= SHARE * 1.15,
    )


def stated_row(name: str, is_past: bool) -> Row:
    limit = LIMITS[name]
    size = limit.past if is_past else limit.last
    run = attempt(limit, size)
    is_clear = limit.is_named_in(run.output) and run.seconds <= 5
    return Row(
        f"{'Past' if is_past else 'At'} the limit: {name}, {round(size, 3):,}",
        f"{run.seconds:.1f} s, {run.mebibytes:.0f} MiB",
        result={0: "accepted", 1: "refused"}.get(run.status, f"status {run.status}"),
        target="refused with its cause in 5 s" if is_past else "accepted",
        met=run.status == is_past and (is_clear or not is_past),
    )


def report() -> list[Row]:
    stated = (stated_row(name, is_past) for name in LIMITS for is_past in (False, True))
    return [refusal_row(), *map(growth_row, AT_THE_LIMITS), *stated]
