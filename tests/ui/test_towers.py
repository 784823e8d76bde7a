from game.formats.sources import read_text, write_code
from game.ui.screens.play.launch import play_level
from tests.support.boards import level_doc


def test_a_tower_is_won_and_its_height_kept(user):
    play_level(user.app, level_doc(["## ##"], mode="tower", goal={"kind": "height", "count": 4}))
    for _ in range(2):
        user.wait(2)
        user.keys("Space")
    user.wait(6)
    [table] = map(user.app.library.records.table, user.app.library.records.keys())
    assert (user.screen_name, table.records[0].won, table.records[0].height) == ("Result", True, 4)


def test_custom_builds_a_tower_from_any_set(user):
    user.go("custom", "mode:tower")
    user.screen.focus = "shape-sets"
    user.keys("End")
    user.enter("tower_height", 7)
    doc = user.screen.doc
    user.click("play")
    assert (user.screen_name, user.screen.tower.goal.target) == ("TowerScreen", 7)
    assert read_text(write_code(doc)).document.mode == "tower"


def test_the_board_drawn_in_the_editor_is_the_base(user):
    user.app.edit(level_doc(["##"], "XX......XX", mode="tower", start_level=0))
    user.keys("F5")
    tower = user.screen.tower
    user.keys("Space")
    user.wait(4)
    assert tower.lost == 1
