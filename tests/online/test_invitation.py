import random
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats.codecs import codes
from game.formats.problems import BadInputError
from game.net import invitation as module
from game.net.invitation import (
    LONGEST_RELAY_NAME,
    PUBLIC_RELAY_URLS,
    SECRET_BYTES,
    Invitation,
    checked_relay,
    find_invitation,
    has_invitation,
    private_relay,
    write_invitation,
)
from game.net.links import Address

KEY, SECRET = random.Random(1).randbytes(32), random.Random(2).randbytes(SECRET_BYTES)


def invited(relay="", ips=()):
    return Invitation(Address(KEY, relay, tuple((ip, 50123) for ip in ips)), SECRET)


PUBLIC = invited(PUBLIC_RELAY_URLS[2])
TEXT = write_invitation(PUBLIC)
names = st.text("abz09", min_size=1, max_size=LONGEST_RELAY_NAME - 10)
relays = st.builds("{}://{}.org:{}/".format, st.sampled_from(["http", "https"]), names, st.just(9))
sockets = st.tuples(st.ip_addresses(network="10.0.0.0/8").map(str), st.integers(1, 65535))
keys = st.binary(min_size=32, max_size=32)
addresses = st.builds(Address, keys, relays | st.sampled_from(PUBLIC_RELAY_URLS), st.just(()))
addresses |= st.builds(Address, keys, st.just(""), st.tuples(sockets))


@settings(max_examples=60)
@given(addresses, st.binary(min_size=SECRET_BYTES, max_size=SECRET_BYTES))
def test_it_is_short_plain_and_read_back(address, secret):
    text = write_invitation(Invitation(address, secret))
    assert re.fullmatch("BlockFallRoom1-[0-9A-Za-z]+", text) and len(text) <= 120
    assert find_invitation(text) == (address, secret)


def test_the_longest_relay_fits_and_a_longer_one_is_refused():
    longest = invited("https://" + "9" * (LONGEST_RELAY_NAME - 7) + "z:65535/")
    assert len(write_invitation(longest)) == 120
    assert find_invitation(write_invitation(longest)) == longest
    with pytest.raises(BadInputError, match="shorter name"):
        checked_relay(longest.address.relay.replace("z", "zz"))


@pytest.mark.parametrize(
    "message",
    [
        f"[20:14] Ana: come and play! {TEXT} see you",
        f"`{TEXT}`",
        f'"**{TEXT}**".',
        f"{TEXT}hurry",
        f"来て{TEXT}ね",
        TEXT.replace("-", "\u2013"),
        "\u200b".join(TEXT),
        "\r\n> > ".join(textwrap.wrap(TEXT, 9)),
        f"{write_invitation(invited(ips=['10.0.0.2']))} no, take this: {TEXT}",
        f"{TEXT[:40]}\n{TEXT}\n{TEXT[:50]}",
    ],
)
def test_it_is_found_in_a_message(message):
    assert has_invitation(message) and find_invitation(message) == PUBLIC


def test_share_codes_and_prose_are_something_else():
    assert not codes.has_code(TEXT) and codes.find(TEXT) is None
    for text in codes.pack(b"{}"), "BlockFall room 1 - who is in?", "":
        assert not has_invitation(text) and find_invitation(text) is None


def test_every_cut_and_every_changed_letter_is_noticed():
    start = TEXT.index("-") + 1
    for at in range(start, len(TEXT)):
        with pytest.raises(BadInputError, match="has been cut"):
            find_invitation(TEXT[:at])
        with pytest.raises(BadInputError, match="cut"):
            find_invitation(TEXT[:at] + ("2" if TEXT[at] == "1" else "1") + TEXT[at + 1 :])


def test_a_newer_one_says_so():
    with pytest.raises(BadInputError, match="newer BlockFall"):
        find_invitation(TEXT.replace("Room1", "Room2"))


def test_one_for_the_internet_holds_no_ip_address():
    assert write_invitation(invited(PUBLIC_RELAY_URLS[2], ["192.168.1.7"])) == TEXT


@pytest.mark.parametrize(
    ("ips", "kept"),
    [
        ("127.0.0.1 172.17.0.1 8.8.8.8 fd00::2 192.168.1.7", "192.168.1.7 172.17.0.1"),
        ("10.1.0.1 10.2.0.1 10.3.0.1 10.4.0.1 10.5.0.9", "10.5.0.9 10.1.0.1 10.2.0.1 10.3.0.1"),
        ("127.0.0.1 fe80::1 fd00::2 2a00::1", "fd00::2"),
        ("::1 127.0.0.1", "127.0.0.1"),
    ],
)
def test_a_local_one_holds_the_useful_addresses(ips, kept):
    text = write_invitation(invited(ips=ips.split()))
    assert len(text) <= 120 and find_invitation(text) == invited(ips=kept.split())


@pytest.mark.parametrize("ip", ["8.8.8.8", "224.0.0.1", "255.255.255.255", "::ffff:8.8.8.8"])
def test_a_local_one_that_leads_elsewhere_is_refused(ip, monkeypatch):
    monkeypatch.setattr(module, "useful_sockets", tuple)
    with pytest.raises(BadInputError, match="leads outside"):
        find_invitation(write_invitation(invited(ips=[ip])))


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" Relay.Example.org ", "https://relay.example.org/"),
        ("https://example.org:443/relay", "https://example.org/"),
        ("http://10.0.0.1:3340", "http://10.0.0.1:3340/"),
        ("http://[fd00::1]:3340/", "http://[fd00::1]:3340/"),
    ],
)
def test_a_relay_has_one_spelling(typed, url):
    assert checked_relay(typed) == url
    assert find_invitation(write_invitation(invited(url))) == invited(url)


@pytest.mark.parametrize(
    "url",
    ["", "ftp://a.org", "http://me:pw@a.org", "a.org/b", "a.org:0", "a.org:70000", "0x7f.1", "a b"],
)
def test_what_is_no_relay_is_refused(url):
    with pytest.raises(BadInputError, match="not a relay's address"):
        checked_relay(url)


def test_only_a_relay_that_the_host_chose_is_named():
    assert private_relay(Address(KEY, "http://a.org:81/")) == "a.org:81"
    assert private_relay(PUBLIC.address) == private_relay(Address(KEY)) == ""
