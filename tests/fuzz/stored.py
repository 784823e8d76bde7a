"""Starts the game on damaged copies of a data folder: `python -m tests.fuzz.stored [STARTS]`."""

import json
import shutil
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from game.storage.folder import Library
from tests.fuzz.mutation import mutate_value
from tests.support.desktop import own_window

FOLDER = Path(__file__).parents[1] / "compatibility/version-2"
OWN_FILES = "*.json", "recovery/*.json", "unfinished/*.json"
VISITS = (
    ("scores", "show:friends", "show:history"),
    ("settings", "page:effects", "page:keys", "page:two", "page:pad"),
    *((name,) for name in ("modes", "versus", "custom", "tower", "editor", "sprint", "resume")),
)


def start_on_damage(window, home, seed):
    """Gives whether a file was set aside. Any exception is a finding."""
    from tests.support.user import User

    rng = Random(seed)
    shutil.copytree(FOLDER, home)
    for path in sorted(path for pattern in OWN_FILES for path in home.glob(pattern)):
        path.write_text(json.dumps(mutate_value(rng, json.loads(path.read_bytes()))))
    if seed % 2:  # Then they are in the database, which is damaged instead.
        Library(home, lambda _: None).records.everything()
        data = bytearray((home / "records.sqlite").read_bytes())
        written = [at for at, byte in enumerate(data) if byte]
        for at in rng.sample(written, rng.choice((1, 3, 30))):
            data[at] = rng.randrange(256)
        (home / "records.sqlite").write_bytes(data)
    user = User(window, home)
    try:
        if user.is_offered_work():
            user.keys("Enter")
        for names in VISITS:
            for screen in user.app.screens[1:2]:
                user.app.build()
                user.app.remove(screen)
            for name in names:
                user.app.build()
                if name in user.app.ui.controls:
                    user.click(name)
            user.wait(0.1)
    finally:
        user.app.shut_down()
    return any(home.glob("* damaged.*"))


def main(starts=300):
    with own_window() as window, TemporaryDirectory() as homes:
        set_aside = 0
        for seed in range(starts):
            try:
                set_aside += start_on_damage(window, Path(homes, str(seed)), seed)
            except Exception as error:
                error.add_note(f"with the seed {seed}")
                raise
    print(f"{starts} starts, {set_aside} with a file set aside, no findings")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
