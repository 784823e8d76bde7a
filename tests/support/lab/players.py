"""The real commands `host` and `join` on the computers of a lab."""

import json
import sys
import time
from pathlib import Path
from tempfile import mkdtemp

from tests.support.desktop import COMMAND

PATIENCE = 120
_DRAWN = {
    "format": "blockfall-level",
    "version": 3,
    "name": "Hooks and mines",
    "shapes": [{"name": "Hook", "rows": ["###", "#.#"]}, {"name": "Plank", "rows": ["##"]}],
    "rules": {
        "specials": [{"name": "mine", "symbol": "bomb"}],
        "sprinkle": [{"special": "mine", "every": 2}],
        "reactions": [
            {
                "when": "clear",
                "find": ["?", "M"],
                "make": ["x", "x"],
                "tests": {"M": {"special": "mine", "clearing": True}},
            }
        ],
    },
}
BATTLE = _DRAWN | {
    "mode": "versus",
    "well": {"width": 5, "height": 6},
    "goal": {"kind": "outlast"},
    "limits": {"seconds": 6},
}


def race(seconds):
    """Its well is so high that nobody is out before the time is up."""
    return _DRAWN | {"well": {"width": 8, "height": 30}, "limits": {"seconds": seconds}}


class Player:
    """One process, with a data folder of its own."""

    def __init__(self, computer, folder, *arguments, bot="novice", altered=(), command=COMMAND):
        self.computer, self.home = computer, Path(mkdtemp(dir=folder))
        start = [sys.executable, "-m", "tests.support.lab.altered_game", *altered]
        self._paths = self.home / "out", self.home / "err"
        with self._paths[0].open("w") as stdout, self._paths[1].open("w") as stderr:
            self.process = computer.start(
                *(start if altered else [command]),
                *(*arguments, "--bot", bot),
                env={"BLOCKFALL_HOME": str(self.home)},
                stdout=stdout,
                stderr=stderr,
            )

    @property
    def lines(self):
        return self._paths[0].read_text().splitlines()

    @property
    def said(self):
        return self._paths[1].read_text()

    def _wait(self, is_reached):
        end = time.monotonic() + PATIENCE
        while True:
            has_ended = self.process.poll() is not None
            if is_reached():
                return
            assert not has_ended and time.monotonic() < end, self.said
            time.sleep(0.05)

    def hear(self, words):
        self._wait(lambda: words in self.said)

    @property
    def invitation(self):
        self._wait(lambda: self.lines)
        return self.lines[0]

    def end(self, status=0):
        """Gives the result of each round."""
        self._wait(lambda: self.process.poll() is not None)
        assert self.process.returncode == status, self.said
        assert not any(word in self.said for word in ("Traceback", "warning", "asyncio")), self.said
        return [json.loads(line) for line in self.lines if line.startswith("{")]


def hosting(computer, folder, level, *options, **named):
    path = Path(mkdtemp(dir=folder), "level.json")
    path.write_text(json.dumps(level))
    return Player(computer, folder, "host", path, *options, **named)


def logs_in(result):
    return json.loads(Path(result["replay"]).read_bytes())["players"]


def verify(player, result):
    check = player.computer.start(COMMAND, "verify", result["replay"])
    said = check.communicate(timeout=PATIENCE)
    assert check.returncode == 0, said


def agreed(players, rounds=1):
    """Waits for their ends, and gives the first one's results."""
    results = [player.end() for player in players]
    for of_round in zip(*results, strict=True):
        first, logs = of_round[0], logs_in(of_round[0])
        assert sorted(first["ranking"]) == list(range(len(logs)))
        for other in of_round:
            assert other["finished"] and other["ranking"] == first["ranking"]
            assert logs_in(other) == logs
    assert len(results[0]) == rounds
    verify(players[-1], results[-1][-1])
    return results[0]
