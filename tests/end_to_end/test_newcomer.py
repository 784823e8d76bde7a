"""The main job, with real keys and clicks. A twin window tells where the controls are."""

import json

from tests.support.desktop import wait_for


def test_draw_save_restart_and_clear_a_row_in_custom(launch, twin, home):
    play = twin.box("play")
    with launch() as program:
        program.keys("Escape")
        program.click(twin.box("editor"))
        twin.click("editor")
        program.drag(twin.canvas_cell(1, 5), twin.canvas_cell(5, 5))
        before = program.picture().getpixel((5, 5))
        program.keys("ctrl+s")
        wait_for(lambda: program.picture().getpixel((5, 5)) != before, "the dialog")
        program.keys("P", "l", "a", "n", "k", "Return")
        wait_for((home / "shapes/Plank.json").exists, "the saved set")
        wait_for((home / "settings.json").exists, "the settings")
        wait_for(lambda: not list(home.glob("recovery/*.json")), "the backup to go")
    assert json.loads((home / "shapes/Plank.json").read_text())["shapes"][0]["rows"] == ["#####"]

    twin.keys("Esc")
    twin.click("play")
    custom = twin.box("custom")
    twin.click("custom")
    sets = twin.box("shape-sets")
    with launch() as program:
        program.click(play)
        program.click(custom)
        program.click(sets._replace(w=100, h=100))
        program.click(twin.box("start_level:less"))
        program.click(twin.box("play"))
        program.keys("Left", "Left", "space", "Right", "Right", "Right", "space")

        def stack_up():
            program.keys("space")
            return list(home.glob("replays/*.json"))

        [replay] = wait_for(stack_up, "the end of the game")
    played = json.loads(replay.read_bytes())
    assert (played["level"]["name"][:5], played["result"]["rows"]) == ("Plank", 1)


def test_work_is_offered_back_after_a_crash(launch, twin, home):
    twin.click("editor")
    with launch("edit") as program:
        program.click(twin.canvas_cell(3, 3))
        wait_for(lambda: list(home.glob("recovery/*.json")), "the backup")
    with launch() as program:
        program.keys("Return", "ctrl+s")

        def save():
            program.keys("Return")
            return (home / "shapes/My shapes.json").exists()

        wait_for(save, "the saved set")
    assert json.loads((home / "shapes/My shapes.json").read_text())["shapes"][0]["rows"] == ["#"]
