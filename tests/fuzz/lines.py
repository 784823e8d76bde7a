"""Short texts that are typed, pasted or given by the system. None of them opens a socket."""

import json
import zlib
from contextlib import suppress
from datetime import date
from math import isfinite
from string import ascii_letters, digits

from editor.model.rules.speed_table import read_speed
from game.formats.codecs import json_text
from game.formats.codecs.chat_text import from_base62, to_base62
from game.formats.play.queue_patterns import queues_in
from game.formats.problems import BadInputError
from game.formats.settle import answer
from game.language import all_of, day, decimal, moment, number_in, percent, trn, whole
from game.language.choice import codes, language_for
from game.language.text import said_in, speak, spoken
from game.net.invitation import (
    PUBLIC_RELAY_URLS,
    Invitation,
    checked_relay,
    find_invitation,
    write_invitation,
)
from game.net.links import Address
from game.ui.toolkit.fields import _whole_number
from tests.fuzz.messages import check_problems
from tests.fuzz.mutation import drawing, mutate_bytes, mutate_value, odd_text

_RELAYS = "https://relay.example.org", "http://192.168.1.5:3340/", "[fd00::1]:80", "a.b:443/relay"
_SOCKETS = (("192.168.1.5", 4000), ("10.0.0.2", 9)), (("fd00::1", 4000),)
_TAGS = (
    *("es", "es_MX.UTF-8", "es-419", "es_ES@euro", "ja_JP.eucJP", "ja-Jpan-JP", "zh", "zh_CN"),
    *("zh-Hans-SG", "zh-Hant-HK", "zh_TW", "zh_MO", "en_US_POSIX", "C", "ca_ES@valencia", "es_ZZ"),
    *("ES_mx", "es_Latn", "es_Latn_US", "ja_JP_TRADITIONAL", "zh_Latn", "es-u-nu-arab", "root"),
)
_NUMBERS = "12", "-3", "1,5", "1.5", "1.000", "1,000.25", "1 000", "１２。５", "1e3", "٣", "0", "∞"
_PATTERNS = "*p3", "[IOT]!,S", "[^T]p2;I,O", '"T",[SZ]', "#Q=[O](T)SZ", "*,* # both"
_LOCALES = "en", "es", "es_MX", "ja", "zh_CN"


def _text(data):
    return data.decode(errors="surrogateescape")


def _typed(rng, good, alphabet):
    text = rng.choice(good)
    if rng.random() < 0.3:
        at = rng.randint(0, len(text))
        return (text[:at] + odd_text(rng) + text[at:]).encode(errors="replace")
    return (
        mutate_bytes(rng, text.encode(), alphabet.encode()) if rng.random() < 0.8 else text.encode()
    )


def _refusable(check, is_translated=True):
    def checked(data, *_):
        try:
            return check(_text(data))
        except BadInputError as refusal:
            check_problems(refusal.problems, False, is_translated)
            return False

    return checked


def _resealed(rng, line):
    """With its checksum put right, damage gets through to the address."""
    prefix, _, body = line.partition("-")
    data = from_base62(body[2:]).to_bytes(int(body[:2]))
    data = data[:44] + mutate_bytes(rng, data[44:-3])[:50]
    data += zlib.crc32(data).to_bytes(4)[:3]
    length = next(n for n in range(200) if 62**n >= 256 ** len(data))
    return f"{prefix}-{len(data)}{to_base62(int.from_bytes(data), length)}"


def _invitation_input(rng):
    relay = rng.choice(("", "", rng.choice(PUBLIC_RELAY_URLS), rng.choice(_RELAYS)))
    address = Address(key=rng.randbytes(32), relay=relay, sockets=rng.choice(_SOCKETS))
    line = write_invitation(Invitation(address, rng.randbytes(12)))
    if rng.random() < 0.6:
        return _resealed(rng, line).encode()
    return _typed(rng, [line, f"Join!\n> {line[:50]}\n> {line[50:]} ok"], ascii_letters + digits)


def _check_invitation(text):
    if found := find_invitation(text):
        assert len(line := write_invitation(found)) <= 120
        assert find_invitation(line).address.key == found.address.key
    return bool(found)


def _check_relay(text):
    relay = checked_relay(text)
    line = write_invitation(Invitation(Address(key=bytes(32), relay=relay, sockets=()), bytes(12)))
    assert len(line) <= 120 and find_invitation(line).address.relay == relay
    return True


def _check_number(text):
    before, numbers = spoken(), []
    try:
        for tag in _LOCALES:
            speak(language := language_for("", (tag,)))
            assert isinstance(_whole_number(text, "ms"), int | None)
            with suppress(ValueError):
                read_speed(text)
            if (number := number_in(text)) is not None:
                assert isfinite(number)
                again = number_in(said_in(language, decimal(number, ".17g")))
                assert again == number, f"{tag} reads what it shows as {again}"
                numbers.append(number)
    finally:
        speak(before)
    return bool(numbers)


def _language_input(rng):
    tags = (
        _typed(rng, _TAGS, "___--.@" + ascii_letters + digits) for _ in range(rng.randint(1, 3))
    )
    return b"\n".join((_typed(rng, ("", *codes()), "_-./a"), *tags))


def _check_language(text):
    """The first line is the setting, and the others are the system's."""
    setting, *system = text.split("\n")
    language = language_for(setting, tuple(system))
    assert language.code == setting or setting not in codes()
    figures = whole(12345), decimal(1.5), percent(0.25), day(date(2026, 1, 2), "MMMEd"), moment(0)
    assert said_in(language, all_of([*figures, trn("{count} row", "{count} rows", 2)]))
    return language.code != "en"


def _settle_input(rng):
    ask = {"rows": drawing(rng), "gravity": "sticky", "clear": "groups", "match": 3, "seconds": 1}
    ask |= {"legend": {"a": {"special": "s"}}, "specials": ["s"], "hidden_rows": 1, "pieces": 2}
    ask["reactions"] = [{"when": "rest", "find": ["##"], "make": ["x?"]}]
    ask["rows"] = rng.choice((ask["rows"], ["AAa.", "..BB", "A.B."]))
    return json.dumps(mutate_value(rng, ask)).encode()


def _check_settle(text):
    return bool(json.dumps(answer(json_text.parse(text))[0]))


READERS = {
    "invitation": (_invitation_input, _refusable(_check_invitation)),
    "relay": (lambda rng: _typed(rng, _RELAYS, "a0f9x.:[]/-@"), _refusable(_check_relay)),
    "number": (lambda rng: _typed(rng, _NUMBERS, digits + ",,.. -+e_"), _refusable(_check_number)),
    "language": (_language_input, _refusable(_check_language)),
    "pattern": (
        lambda rng: _typed(rng, _PATTERNS, "IOTSZ*[]^p12!,;\"' #"),
        _refusable(lambda text: bool(queues_in(text, [*"IOTSZ"])), is_translated=False),
    ),
    "settle": (_settle_input, _refusable(_check_settle, is_translated=False)),
}
