"""A race of towers in a room."""

from game.engine.inputs import Action, taps
from game.formats.sources import read_file
from game.replays.review import Review
from tests.support.boards import level_doc
from tests.support.rooms import Party
from tests.support.tower_races import outcome

SHORT = level_doc(["## ##"], mode="tower", goal={"kind": "height", "count": 4}, start_level=0)


def test_every_machine_and_its_replay_agree_on_a_race_of_towers(tmp_path):
    party = Party(tmp_path)
    host = party.open(SHORT)
    party.join(bot="master", delay=0.1)
    party.join(watches=True, delay=0.05)
    party.start()
    for _ in range(2):
        party.run(1.5)
        for one in taps(Action.DROP):
            host.round.apply(host.round.own, *one)
    party.finish()
    assert [game.end.reason for game in host.round.match.games] == ["goal", "goal"]
    assert host.round.match.places == [2, 1]
    for room in party.rooms:
        assert outcome(room.round.match) == outcome(host.round.match)
    review = Review(read_file(host.round.replay_path).document).work()
    assert outcome(review.playback.match) == outcome(host.round.match)
    assert (review.false_claims, review.doc.is_reported) == ([], True)
