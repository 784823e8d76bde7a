"""The limits that no command on a file reaches. Rooms are on links in memory."""

import json
from base64 import b64encode
from bisect import bisect_left
from functools import wraps
from io import BytesIO
from math import ceil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from game.engine.cues import MOST_PLAYERS
from game.engine.inputs import Action
from game.formats import limits as of
from game.formats.building import to_level
from game.formats.codecs import card_code
from game.formats.fumen_levels import to_fumen
from game.formats.importers.fumen import pages
from game.formats.model.level import LevelDoc
from game.formats.model.validation import validate
from game.formats.play.queue_patterns import queues_in
from game.formats.problems import BadInputError
from game.formats.sources import _compact, read_bytes, write_card_code, write_code
from game.net import peer
from game.net.invitation import LONGEST_RELAY_NAME, checked_relay
from game.net.level_code import _LONGEST_CODE
from game.net.links import GUEST_MESSAGE_BYTES
from game.net.messages import MOST_WATCHERS
from game.net.timing import AWAY_AFTER, GONE_AFTER
from game.puzzles.generator import pack_generator
from game.render.card import card_png
from game.replays import human_pace
from game.storage import music
from game.storage.settings import MOST_BOTS, MOST_ROUNDS, Settings
from tests.limits.limit import Limit
from tests.support.rooms import DUEL, Party

_DROPS, _KEYS = human_pace.HARD_DROPS, human_pace.KEY_PRESSES
_LOG = b'{"kind":"log"}'


def _refusal_of(read):
    def attempt(size):
        try:
            read(size)
        except BadInputError as refusal:
            return str(refusal)
        return ""

    return attempt


def _in_a_room(attempt):
    @wraps(attempt)
    def hosted(size):
        with TemporaryDirectory() as folder:
            party = Party(Path(folder))
            party.open(DUEL)
            attempt(party, size)
            return "".join(
                f"{room.farewell.reason}: {room.failure}" for room in party.rooms if room.farewell
            )

    return hosted


@_in_a_room
def _players(party, count):
    for _ in range(count - 1):
        party.join()


@_in_a_room
def _watchers(party, count):
    for _ in range(count):
        party.join(watches=True)


def _sending(party, seconds, count, size):
    """A guest says only this, `count` times each second."""
    guest = party.join()
    party.frozen.add(guest)
    (link,) = guest.machine.links
    for _ in range(seconds):
        for _ in range(count):
            link.send(_LOG.ljust(size))
        party.internet.now += 1
        party.frame()
        party.internet.now -= 1 / 60
    party.frozen.clear()
    party.run(1)


@_in_a_room
def _silence(party, seconds):
    guest = party.join()
    party.start()
    party.frozen.add(guest)
    party.run(seconds - 0.2)
    party.frozen.clear()
    party.run(5)


def _delay(seconds):
    with TemporaryDirectory() as folder:
        party = Party(Path(folder))
        party.open(DUEL)
        guest = party.join()
        party.start()
        guest.machine.delay = (seconds - 0.1) / 2
        party.run(15)
        return "waits" * bool(guest.round.match.clocks[1].waited)


@_refusal_of
def _level_in_a_room(size):
    """Its code is up to 80 characters shorter than `size`."""
    letters, count = b64encode(Random(0).randbytes(size)).decode(), size
    for _ in range(3):
        doc = DUEL.changed(description=letters[:count])
        count = count * (size - 40) // len(write_code(doc))
    assert size - 80 <= len(write_code(doc)) <= size
    with TemporaryDirectory() as folder:
        party = Party(Path(folder))
        party.open(doc)
        assert party.join().level


def _track(size):
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "track.wav")).open("wb") as file:
            file.truncate(size)
        music.track_bytes(path)


def _queues(count):
    """Patterns of four pieces, out of sets that multiply and add up to `count`."""
    names = [f"n{n}" for n in range(50)]

    def some(count):
        return f"[{' '.join(names[:count])}]"

    whole, rest = divmod(count, 10_000)
    queues_in(f"{some(whole)},*,{some(20)},{some(10)}" + ";n1,n1,n1,n1" * rest, names)


def _presses(action, ticks, clock=10**6):
    """The most that may come at once, and the others spread over `ticks`."""
    burst = (_DROPS if action is Action.DROP else _KEYS).burst

    def attempt(count):
        later = [ceil(n * ticks / (count - burst)) for n in range(1, count - burst + 1)]
        log = [(tick, (action, True)) for tick in [0] * min(count, burst) + later]
        return human_pace.why_too_fast(to_level(LevelDoc()), log, 0, clock, False)

    return attempt


def _card(size):
    """A description that packs badly, as long as gives a code of that size."""
    letters = "".join(Random(0).choices("abcdefghijklmnop", k=3 * size))

    def length(count):
        return len(card_code.pack(_compact(LevelDoc(description=letters[:count]))))

    near = bisect_left(range(3 * size), size, key=length)
    count = next(n for n in range(near - 20, near + 20) if length(n) == size)
    doc = LevelDoc(description=letters[:count])
    Image.open(BytesIO(card_png(doc))).save(pixels := BytesIO(), "PNG", compress_level=1)
    if not write_card_code(doc):
        return "no code"
    assert read_bytes(pixels.getvalue()).document.description == doc.description
    return ""


def _fumen(rows):
    level = {"well": {"height": 30}, "board": {"rows": ["#########."] * rows}}
    to_fumen(read_bytes(json.dumps(level).encode()).document)


def _setting(name):
    return _refusal_of(lambda n: validate(Settings, {name: n}))


def _limit(page, last, says, attempt, **more):
    return Limit(last, says, attempt, page=page, command=None, **more)


_PACE = "no hand reaches"

LIMITS = {
    "seats": _limit("online", MOST_PLAYERS, "has {} seats", _players, cause="full"),
    "watchers": _limit("online", MOST_WATCHERS, "{} more places", _watchers, cause="to_watch"),
    "a relay's name": _limit(
        "online",
        LONGEST_RELAY_NAME,
        "may have {} characters",
        _refusal_of(lambda n: checked_relay(".org:3340".rjust(n, "a"))),
    ),
    "a room's level": _limit(
        "online", _LONGEST_CODE, "of at most {} characters", _level_in_a_room, step=100
    ),
    "delay": _limit("online", int(AWAY_AFTER), "is under {} s", _delay, step=0.5, cause="waits"),
    "silence": _limit(
        "online", int(GONE_AFTER), "A guest is silent for {} s", _silence, step=0.5, cause="silent"
    ),
    "a message": _limit(
        "architecture",
        GUEST_MESSAGE_BYTES,
        "a message over {} KiB",
        _in_a_room(lambda party, size: _sending(party, 1, 1, size)),
        unit=1024,
        cause="flood",
    ),
    "messages a second": _limit(
        "architecture",
        peer._MESSAGES[0],
        "at over {} messages",
        _in_a_room(lambda party, count: _sending(party, 1200, count, 0)),
        cause="flood",
    ),
    "bytes a second": _limit(
        "architecture",
        peer._BYTES[0],
        "or {} kB a second",
        _in_a_room(lambda party, size: _sending(party, 1200, 1, size)),
        step=500,
        unit=1000,
        cause="flood",
    ),
    "music": _limit(
        "playing", music._LARGEST_MIB << 20, "up to {} MiB", _refusal_of(_track), unit=1 << 20
    ),
    "rounds to win": _limit("playing", MOST_ROUNDS, "match, up to {}.", _setting("first_to")),
    "bots": _limit("playing", MOST_BOTS, "or more, up to {},", _setting("bots")),
    "pieces of an ordered puzzle": _limit(
        "file-format",
        of.PUZZLE_PIECES,
        "| Pieces in a generated puzzle | {} |",
        _refusal_of(lambda n: pack_generator(LevelDoc(), 1, (n, n), 0)),
    ),
    "queues of a pattern": _limit(
        "puzzles", of.PATTERN_QUEUES, "most {} queues", _refusal_of(_queues)
    ),
    "pieces of a pattern": _limit(
        "puzzles",
        of.PATTERN_LENGTH,
        "each of at most {} pieces",
        _refusal_of(lambda n: queues_in("T" * n, ["T"])),
    ),
    "drops at once": _limit(
        "sharing", _DROPS.burst, "| {}, plus", _presses(Action.DROP, 0), cause=_PACE
    ),
    "drops in two seconds": _limit(
        "sharing",
        _DROPS.burst + 2 * _DROPS.a_second,
        "up to {} hard drops",
        _presses(Action.DROP, 120),
        cause=_PACE,
    ),
    "drops in a game": _limit(
        "sharing",
        human_pace.SPARE_DROPS,
        "puzzle | {}, plus",
        _presses(Action.DROP, 0, clock=0),
        cause=_PACE,
    ),
    "presses at once": _limit(
        "sharing", _KEYS.burst, "| {}, plus", _presses(Action.LEFT, 0), cause=_PACE
    ),
    "presses a second": _limit(
        "sharing",
        _KEYS.a_second,
        "plus {} for each second",
        lambda n: _presses(Action.LEFT, 60)(_KEYS.burst + n),
        cause=_PACE,
    ),
    "rows of a fumen": _limit("sharing", pages.HEIGHT, "at most {} high", _refusal_of(_fumen)),
    "bytes of a card's code": _limit(
        "file-format", card_code.MOST_BYTES, "{} bytes gets no code", _card, cause="no code"
    ),
}
