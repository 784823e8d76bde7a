import pytest

from game.net.invitation import PUBLIC_RELAY_URLS, SECRET_BYTES, Invitation, write_invitation
from game.net.links import Address
from tests.support.command import blockfall
from tests.support.lab import trials

INVITATION = write_invitation(
    Invitation(Address(bytes(32), PUBLIC_RELAY_URLS[0]), bytes(SECRET_BYTES))
)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["join", "hello"], 1, "not an invitation"),
        ([f"Come! {INVITATION[:-1]}"], 1, "has been cut"),
        (["join", "-", "--bot", "easy"], 1, "needs a newer BlockFall"),
        (["host", "sprint", "--relay", "ftp://a.org"], 1, "--relay: error"),
        (["host", "journey", "--lan", "--bot", "easy"], 1, "give one level"),
        (["host", "sprint", "--lan", "--relay", "a.org"], 2, "not allowed with"),
        (["host", "sprint", "--players", "9"], 2, "from 2 to 8"),
        (["host", "sprint", "--bot", "nobody"], 2, "one of quick"),
        (["join", INVITATION, "--rounds", "2"], 2, "needs --bot"),
    ],
)
def test_a_mistake_is_named_before_any_socket_opens(arguments, status, cause):
    got, output, said = blockfall(*arguments, given=INVITATION.replace("Room1", "Room2"))
    assert (got, output) == (status, "") and cause in said


def test_rooms_of_real_processes(lab):
    """The benchmark `trials` has the longer ones."""
    quick = [
        trials.three_players_and_a_rematch,
        trials.nats_that_allow_no_direct_path,
        trials.the_host_is_asked_to_end,
    ]
    for run in trials.side_by_side(quick):
        run.result()
