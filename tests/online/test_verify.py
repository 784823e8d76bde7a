"""`blockfall verify` on stored online matches."""

import json
from pathlib import Path

import pytest

from game.net.availability import missing_reason
from tests.support.command import blockfall

STORED = Path(__file__).parents[1] / "compatibility" / "version-3"
BATTLE = STORED / "replays" / "online-battle.json"

pytestmark = pytest.mark.skipif(bool(missing_reason()), reason="iroh checks the signatures")


def test_a_battle_is_verified_with_its_ranking_and_every_signature():
    status, output, _ = blockfall("verify", "--json", BATTLE)
    found = json.loads(output)
    assert (status, found["signed"], found["reported"]) == (0, [0, 1, 2, 3], False)
    assert (sorted(found["ranking"]), found["ranking"][-1]) == ([0, 1, 2, 3], 3)


@pytest.mark.parametrize("field", ["name", "inputs", "cues"])
def test_a_change_to_anothers_log_is_found(field):
    replay = json.loads(BATTLE.read_bytes())
    replay["players"][3][field] += {"name": "!", "inputs": " -up", "cues": " wait"}[field]
    status, _, errors = blockfall("verify", "-", given=json.dumps(replay))
    assert (status, "players[3]" in errors, "signed" in errors) == (1, True, True)


def test_a_race_of_towers_is_called_reported():
    status, output, _ = blockfall("verify", STORED / "tower-race.json")
    assert (status, "reported, not verified" in output) == (0, True)
