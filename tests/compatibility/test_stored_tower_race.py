"""A race of towers is played from its reports, so it gives the same result on any computer."""

from pathlib import Path

from game.formats.sources import read_file
from game.replays.review import Review


def test_a_stored_race_of_towers_gives_its_places_ends_and_heights():
    review = Review(read_file(Path(__file__).parent / "version-3/tower-race.json").document).work()
    match = review.playback.match
    assert (match.over, match.places, review.false_claims) == (True, [1, 2, 3], [])
    assert [(one.end.reason, one.clock, one.attempt.height, one.lost) for one in match.games] == [
        ("goal", 465, 6, 0),
        ("beaten", 580, 4, 0),
        ("dropped", 207, 2, 2),
    ]
