import json

import pytest

from game.storage.folder import Library
from game.storage.settings import Settings

GOOD = {
    "effects_volume": 5,
    "handling": {"shift_delay": 3},
    "keys": {"solo": {"left": ["J"]}},
    "keys_known": ["a"],
}


def settings_of(home, text, encoding="utf-8"):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(text, encoding)
    return Library(home, (told := []).append).settings.value, told


@pytest.mark.parametrize(
    "bad",
    [
        {"music_volume": 101},
        {"Music Volume": float("nan")},
        {"version": 7, "vsync": "perhaps", "window": [0, 720]},
        {"handling": {"shift_delay": 3, "shift_repeat": -4}},
        {"keys": {"solo": {"left": ["J"], "right": {}}}},
        {"keys_known": [{}, "a", []]},
        {"custom": {"well": {"width": 4000}}},
    ],
    ids=json.dumps,
)
def test_one_bad_setting_resets_only_itself(home, bad):
    settings, told = settings_of(home, json.dumps(GOOD | bad))
    assert settings.model_dump() == Settings(**GOOD).model_dump() != Settings().model_dump()
    assert len(told) == 1 and "has its default again" in told[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ['{"player_name": "Zoë Müller"}', '{"player_name": "Zoë Müller",} // é']
)
def test_settings_are_read_as_an_editor_saves_them(home, text, encoding):
    assert settings_of(home, text, encoding) == (Settings(player_name="Zoë Müller"), [])


def test_a_bad_setting_is_told_of_once(home):
    settings_of(home, '{"music_volume": 101, "effects_volume": 5}')
    Library(home, lambda _: None).close()
    assert Library(home, pytest.fail).settings.value.effects_volume == 5


def test_damaged_settings_are_set_aside_and_not_overwritten(home):
    _, told = settings_of(home, "{oops")
    Library(home, pytest.fail).settings.update(lambda old: old.changed(vsync=False))
    assert (home / "settings damaged.json").read_text() == "{oops" and "set aside" in told[0]


def test_settings_that_could_not_be_saved_are_tried_again(home):
    library = Library(home, (told := []).append)
    library.settings.set(music_volume=1)
    (home / "settings.json").mkdir(parents=True)
    for now in range(10):
        library.keep_up(now)
    (home / "settings.json").rmdir()
    library.keep_up(20)
    assert (Library(home, pytest.fail).settings.value.music_volume, len(told)) == (1, 1)
