"""The long run: python -m tests.random_user [EVENTS] [SEED] [LANGUAGE]

With a language, it reports clipped, overlapping and untranslated text. `xx` is a made-up one.
"""

import faulthandler
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.random_user.monkey import rampage
from tests.support.desktop import own_window
from tests.support.proofreading import Proofreader, language_named

_EVENTS_A_START = 2500
_HANG_SECONDS = 300

if __name__ == "__main__":
    given = [int(word) for word in sys.argv[1:3]]
    events, first_seed = given + [100_000, 0][len(given) :]
    visited, findings = set(), set()
    with own_window() as window:
        for seed in range(first_seed, first_seed + -(-events // _EVENTS_A_START)):
            with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
                os.environ["BLOCKFALL_HOME"] = folder
                print(f"seed {seed}", flush=True)
                faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
                reader = Proofreader(patch, language_named(sys.argv[3])) if sys.argv[3:] else None
                visited |= rampage(
                    window, Path(folder), patch, seed, _EVENTS_A_START, False, reader
                )
                for finding in sorted({*reader.report()} - findings) if reader else ():
                    findings.add(finding)
                    print(finding, flush=True)
    if findings:
        sys.exit(f"The proofreader has {len(findings)} findings.")
    print(f"No fault on {len(visited)} kinds of screen: {', '.join(sorted(visited))}")
