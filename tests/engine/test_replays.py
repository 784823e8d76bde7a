import json
from io import BytesIO

import pytest
from PIL import Image

from game.engine.inputs import Handling
from game.engine.match import Match
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import bundled_mode, read_data, read_json, write_json
from game.formats.model.replay import ReplayDoc, ResultDoc
from game.formats.problems import BadInputError
from game.render.clip import clip_gif
from game.search.bot.registry import VERSUS_BOTS
from tests.formats.oversize import replay as replay_text
from tests.support.bots import play_in_real_time
from tests.support.command import blockfall


def recorded(mode, players=1, ticks=4000):
    doc = bundled_mode(mode)
    match = Match(to_level(doc), 11, [Handling(7, 0, 40)] * players, countdown=90)
    play_in_real_time(match, [VERSUS_BOTS["hard"], VERSUS_BOTS["medium"]][:players], ticks)
    return match, read_json(write_json(ReplayDoc.of(match, doc))).document


def state(match):
    return [
        (game.board, game.score, game.play.spot, game.waiting_garbage, game.end)
        for game in match.games
    ]


@pytest.mark.parametrize(
    ("mode", "players"), [("levels", 1), ("overhead", 1), ("pairs", 1), ("versus", 2)]
)
def test_watching_twice_or_seeking_ends_in_the_state_that_was_played(mode, players):
    match, replay = recorded(mode, players)
    playback = Playback(to_level(replay.level), replay.recording())
    for tick in (match.ticks, 100, 3000, 1801, 0, match.ticks):
        playback.seek(tick)
    assert state(playback.match) == state(match)
    assert ResultDoc.of(playback.match) == replay.result


def test_verify_recomputes_the_result_and_catches_a_false_claim():
    match, replay = recorded("levels", ticks=900)
    data = json.loads(write_json(replay))
    status, out, _ = blockfall("verify", "-", "--json", given=json.dumps(data))
    verified = json.loads(out)
    assert verified.pop("stats")["keys"] == sum(pressed for _, (_, pressed) in match.logs[0])
    assert (status, verified) == (0, data["result"])
    assert data["result"]["score"] == match.games[0].play.tally.score > 0
    data["result"]["score"] += 10
    status, _, err = blockfall("verify", "-", given=json.dumps(data))
    assert (status, "the file claims score" in err) == (1, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": [{"inputs": "drop 99999999999"}]}, "longer than the limit"),
        ({"players": [{"inputs": "left jump"}]}, 'word 2, "jump"'),
        ({"players": [{}, {}]}, "a solo level has 1"),
        ({"rules_version": 3}, "needs a newer BlockFall"),
    ],
)
def test_a_faulty_replay_is_refused(change, cause):
    with pytest.raises(BadInputError, match=cause):
        read_data(json.loads(write_json(recorded("levels", ticks=1)[1])) | change)


def test_a_clip_is_an_animated_gif_of_the_right_length():
    _, replay = recorded("versus", 2, ticks=400)
    clip = Image.open(BytesIO(clip_gif(to_level(replay.level), replay.recording(), 200, 320)))
    durations = [clip.seek(n) or clip.info["duration"] for n in range(clip.n_frames)]
    assert (clip.format, sum(durations), len(durations) > 10) == ("GIF", 2000 + 1200, True)


@pytest.mark.parametrize("limits", [{}, {"seconds": 20}])
def test_skipping_the_thinking_time_changes_nothing(limits):
    inputs = "400 left drop 300 +right 200 -right 100 drop 500 cw drop 77"
    replay = read_data(json.loads(replay_text(inputs, limits=limits))).document
    skipped, stepped = (Playback(to_level(replay.level), replay.recording()) for _ in range(2))
    skipped.run()
    stepped.seek(stepped.length)
    assert state(skipped.match) == state(stepped.match)
    assert skipped.match.games[0].clock == stepped.match.games[0].clock > 1000
