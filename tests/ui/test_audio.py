import io
import wave
from array import array

import pytest

from game.formats.documents import read_data
from game.storage.music import Loop
from game.ui.screens.browse.launch import play_document
from tests.support.boards import SAMPLE
from tests.support.desktop import wait_for
from tests.support.stage import Listener


@pytest.fixture
def heard(user):
    user.app.audio.speaker = Listener()
    return user.app.audio.speaker


def wav(samples):
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(array("h", samples).tobytes())
    return data.getvalue()


def test_music_loops_without_a_sample_lost_or_added():
    samples = list(range(1, 1001))
    loop = Loop(wav(samples))
    played = array("h", b"".join(loop.read(frames) for frames in (700, 20_000, 300)))
    assert list(played[::2]) == samples * 21


def test_play_is_heard_and_phases_rise(user, heard):
    play_document(user.app, read_data(SAMPLE).document)
    user.keys("X", *["Right"] * 5, "Space")
    user.wait(5)
    chain = ["clear-1", "quad", "clear-2", "clear-3"]
    assert heard.effects == ["turn", "move", "lock", *chain, "won"]


def test_each_volume_is_its_own_and_a_new_track_soon_starts(user, heard):
    user.click("settings")
    user.wait(0.1)
    loud = heard.volume
    user.screen.focus = "music_volume"
    user.keys("Left")
    assert (len(heard.music), heard.volume < loud, heard.effects) == (1, True, [])
    user.click("track:more")
    user.wait(0.6)
    assert heard.music[0].read(9999) != heard.music[1].read(9999)


def test_a_levels_music_plays_until_it_is_left_but_not_over_ones_own_file(user, heard, tmp_path):
    def opening_bars():
        user.wait(0.6)
        return heard.music[-1].read(9999)

    usual, doc = opening_bars(), read_data(SAMPLE | {"look": {"music": "slow-orbit"}}).document
    play_document(user.app, doc)
    assert opening_bars() != usual
    user.screen.close()
    assert opening_bars() == usual
    (song := tmp_path / "song.wav").write_bytes(wav([5] * 100))
    user.app.receive(song)
    user.click("add")
    play_document(user.app, doc)
    assert set(array("h", opening_bars())) == {5}


def test_one_track_fades_out_before_the_next_and_goes_on_if_it_is_wanted_again(user, heard):
    def volumes(track, frames):
        for _ in range(frames):
            user.app.ui.time += 0.05
            user.app.audio.keep_up(track)
            yield heard.volume

    user.wait(0.1)
    full, usual = heard.volume, user.app.audio.track
    assert 0 < min(volumes("fuse", 3)) < full
    assert ([*volumes(usual, 10)][-1], len(heard.music)) == (full, 1)
    out = list(volumes("fuse", 7))
    assert (out, len(heard.music)) == (sorted(set(out), reverse=True), 1)
    wait_for(lambda: [*volumes("fuse", 1)] and heard.music[1:], "the next track")
    rising = [heard.volume, *volumes("fuse", 11)]
    assert (rising, rising[0], rising[-1], len(heard.music)) == (sorted(rising), 0, full, 2)


def test_dropped_music_is_kept_and_played(user, heard, tmp_path):
    (song := tmp_path / "Песня.WAV").write_bytes(wav([5] * 100))
    user.app.receive(song)
    user.click("add")
    song.unlink()
    user.wait(0.6)
    assert list(array("h", heard.music[-1].read(1))) == [5, 5]


@pytest.mark.parametrize("content", [b"", b"not music", wav([]), wav([1] * 9)[:30]])
def test_a_bad_music_file_is_refused_or_skipped(user, heard, home, tmp_path, content):
    (song := tmp_path / "song.mp3").write_bytes(content)
    user.app.receive(song)
    user.click("add")
    assert user.sees("song.mp3 cannot be added")
    (home / "music").mkdir(parents=True)
    song.rename(home / "music/song.mp3")
    user.app.library.settings.set(track="song.mp3")
    user.click("settings")
    user.wait(0.6)
    assert user.sees("song.mp3 cannot be played")


def test_a_device_that_fails_does_not_stop_the_game(user, heard):
    heard.play_effect = lambda *_: 1 / 0
    game = user.play()
    user.keys("Space")
    user.wait(0.2)
    assert (game.play.tally.pieces, user.sees("Sound is off")) == (1, True)


def test_the_settings_lead_to_the_users_music(user, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "Music").mkdir()
    (tmp_path / "Music/song.wav").write_bytes(wav([5] * 100))
    user.click("settings", "add-a-music-file")
    assert user.sees("song.wav")
