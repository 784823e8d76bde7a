"""`python -m tests.fuzz --seconds 600 [READER]` fuzzes each reader in turn."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.fuzz.inputs import READERS
from tests.fuzz.runner import fuzz


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("reader", nargs="?", choices=READERS, help="default: all")
    parser.add_argument("--seconds", type=float, default=60, help="for each reader; default: 60")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=tempfile.gettempdir(), help="for findings")
    options = parser.parse_args()
    status = 0
    for reader in [options.reader] if options.reader else READERS:
        outcome = fuzz(reader, options.seed, options.seconds)
        print(
            f"{reader}: {outcome.processor_seconds:.0f} s of processor time, "
            f"{outcome.inputs} inputs, {outcome.accepted} accepted, "
            f"{len(outcome.findings)} findings",
            flush=True,
        )
        for number, (data, report) in enumerate(outcome.findings.values()):
            path = options.keep / f"fuzz-{reader}-{options.seed}-{number}.bin"
            path.write_bytes(data)
            print(f"{path}: {report}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
