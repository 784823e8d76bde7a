"""`python -m tests.fuzz.peers --seconds 600` garbles one peer's messages in whole rooms.

Nothing may raise or hang, every replay must open and play as it claims, and a garbled guest must
not spoil the round of the others.
"""

import argparse
import json
import tempfile
import traceback
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from time import monotonic

from game.engine.cues import CUE_NUMBERS
from game.engine.inputs import Action
from game.formats.documents import bundled_mode
from game.formats.sources import read_file
from game.net.messages import FoulError, read_from_guest, read_from_host, read_hello
from game.replays.review import Review
from tests.fuzz.messages import check_translations
from tests.support.online_matches import outcome
from tests.support.rooms import DUEL, Party, tap

_NUMBERS = [0, 1, 2, 7, 8, -1, 299, 301, 10**5, 5 * 10**6, 2**48 - 1, 2**48, 10**30]
_VALUES = [*_NUMBERS, None, True, "", "x" * 300, "\ud800", "\0", 1.5, float("nan"), [], {}, [[]]]


def _word(random):
    cue, numbers = random.choice([*CUE_NUMBERS.items()])
    values = [random.choice([0, 1, 2, random.randint(-999, 9999)]) for _ in range(numbers)]
    keys = [sign + action for action in Action for sign in ("", "+", "-")]
    written = cue + ":" * bool(values) + ",".join(map(str, values))
    return {"cues": written, "keys": random.choice(keys)}


def _changed(value, random):
    """Mostly one small change, which is likelier to get past the reader."""
    if isinstance(value, dict) and "start" in value and "end" in value and random.random() < 0.7:
        field = random.choice(["keys", "cues"])
        return value | {field: f"{_word(random)[field]} {value.get(field, '')}"}
    if isinstance(value, dict) and value and random.random() < 0.95:
        key = random.choice([*value, *["excerpts"] * 4 * ("excerpts" in value)])
        rest = {name: one for name, one in value.items() if name != key}
        return rest if random.random() < 0.1 else rest | {key: _changed(value[key], random)}
    if isinstance(value, list) and value and random.random() < 0.95:
        at = random.randrange(len(value))
        new = random.choice([[], [value[at]] * 2, *[[_changed(value[at], random)]] * 5])
        return [*value[:at], *new, *value[at + 1 :]]
    if type(value) is int and random.random() < 0.8:
        return random.choice([value - 1, value + 1, random.choice(_NUMBERS)])
    return not value if isinstance(value, bool) else random.choice(_VALUES)


def garbled(data, earlier, random):
    """What is sent in place of a message."""
    match random.choices(["value", "bytes", "lost", "twice", "old"], (12, 1, 1, 1, 2))[0]:
        case "value":
            return [json.dumps(_changed(json.loads(data), random)).encode()]
        case "bytes":
            at = random.randrange(len(data))
            return [data[:at] + random.randbytes(random.randrange(3)) + data[at + 1 :]]
        case "old":
            return [random.choice(earlier), data]
        case "twice":
            return [data, data]
    return []


def _garble(machine, random, tally):
    earlier, begins = [], random.choice([0, 0, 30, 70, 100])

    def tamper(data):
        earlier.append(data)
        for one in garbled(data, earlier, random):  # The readers alone get many more.
            for read in (read_hello, read_from_guest, read_from_host):
                with suppress(FoulError):
                    read(one)
        is_usual = json.loads(data)["kind"] in ("echo", "log")
        if len(earlier) < begins or random.random() > (0.04 if is_usual else 0.15):
            return [data]
        tally.append(data)
        return garbled(data, earlier, random)

    machine.tamper = tamper


def fuzz_room(folder, seed):
    """Gives the number of messages that were garbled on a link."""
    random, party, tally = Random(seed), Party(folder, seed), []
    doc = random.choice([DUEL, DUEL, bundled_mode("sprint"), bundled_mode("tower")])
    host, friend = party.open(doc), party.join(delay=0.02)
    other = party.knock(watches=random.random() < 0.2, delay=0.02)
    culprit = random.choice([host, other])
    _garble(culprit.machine, random, tally)
    for frame in range(900):
        for room in party.present:
            if room.level and not (room.is_ready or room.round) and frame > 30:
                room.set_ready()
            if room.round and random.random() < 0.1:
                tap(room, random.choice([*Action, Action.DROP, Action.DROP]))
        if random.random() < 0.001:
            other.machine.change_address()
        party.frame()
    if culprit is other and host.round:
        other.close(), host.call_off()
        party.finish()
        assert (host.farewell, friend.farewell) == (None, None)
        assert outcome(host.round.match) == outcome(friend.round.match)
    for room in party.rooms:
        if room.failure:
            check_translations(room.failure)
        room.close()
        room.library.close()
    for path in folder.glob("*/replays/*.json"):
        assert Review(read_file(path).document).work().false_claims == [], path
    return len(tally)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz.peers")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0, help="of the first room")
    options = parser.parse_args()
    deadline, messages, findings = monotonic() + options.seconds, 0, 0
    for seed in count(options.seed):
        if monotonic() > deadline:
            break
        with tempfile.TemporaryDirectory() as folder:
            try:
                messages += fuzz_room(Path(folder), seed)
            except Exception:
                findings += 1
                print(f"seed {seed}: {traceback.format_exc()}", flush=True)
    print(f"{seed - options.seed} rooms, {messages} garbled messages, {findings} findings")
    return int(findings > 0)


if __name__ == "__main__":
    raise SystemExit(main())
