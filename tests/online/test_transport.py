import pytest

from game.net.availability import missing_reason
from game.net.invitation import PUBLIC_RELAY_URLS

if missing_reason():
    pytest.skip(missing_reason(), allow_module_level=True)

import iroh

from game.net.network_thread import network_thread
from game.net.transport import IrohNetwork, is_signed
from tests.online.transport_trials import TRIALS


def test_a_signature_holds_only_for_its_data_and_key():
    one, other = IrohNetwork(), IrohNetwork()
    signature = one.sign(b"log")
    assert other.is_signed(b"log", signature, one.key)
    assert not is_signed(b"log!", signature, one.key)
    for key in other.key, b"", one.key[1:], b"\2" + bytes(31):
        assert not is_signed(b"log", signature, key)
    for wrong in b"", signature + b"\0", b"\xff" * 64:
        assert not is_signed(b"log", wrong, one.key)


def test_the_public_relays_are_the_librarys():
    assert set(iroh.RelayMode.default_mode().relay_map().urls()) == set(PUBLIC_RELAY_URLS)


def test_the_suite_cannot_open_an_endpoint_outside_a_lab():
    with pytest.raises(pytest.fail.Exception, match="only in a namespace"):
        network_thread()


def test_the_transport_in_a_lab(lab):
    """The trials mostly wait, so they run side by side."""
    lab.start_relay()
    runs = {
        trial.__name__: lab.computer().python(trial.__module__, trial.__name__) for trial in TRIALS
    }
    ends = {name: (run.communicate(timeout=90)[1], run.returncode) for name, run in runs.items()}
    faults = [f"{name}: {end[1]}\n{end[0]}" for name, end in ends.items() if end != ("", 0)]
    assert not faults, "\n".join(faults)
