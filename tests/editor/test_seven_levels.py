"""Seven kinds of level, each built from a blank one by the controls alone, shared and won."""

import re

import pytest

from game.engine.board.palette import MATCH_COLORS
from game.ui.screens.browse.shape_sets import bundled_choices
from tests.support.player import win_by_proof, win_like_the_bot


@pytest.fixture
def designer(user):
    user.click("editor", "file", "new", "level")
    return user


def size(user, width, height):
    user.click("tab:board")
    user.enter("width", width)
    user.enter("height", height)


def paint(user, text, char="#"):
    """Each run of that character is one stroke."""
    for y, row in enumerate(reversed(text.split())):
        for run in re.finditer(f"{re.escape(char)}+", row):
            user.app.build()
            frame = user.screen.board.canvas.view.frame
            user.drag(frame.box(run.start(), y), frame.box(run.end() - 1, y))


def choose_goal(user, kind, count=None):
    user.click("tab:goal", "goal-kind", f"goal:{kind}")
    if count:
        user.enter("count", count)


def queue(user, *shapes):
    user.click("tab:goal")
    for index in shapes:
        user.app.build()
        user.screen.focus = "shapes-to-queue"
        user.keys("Home", *["Right"] * index, "Enter")


def use_set(user, name):
    user.click("tab:shapes", "ready-made")
    user.screen.selected = [choice.source for choice in bundled_choices()].index(name)
    user.click("replace-my-set")


def untimed(user, *gravity):
    user.click("tab:rules", *gravity)
    user.enter("start_level", 0)


def share_and_open(user):
    """As the friend who gets the code."""
    user.wait(0.3)
    assert user.sees("No problems")
    user.click("share", "ok", "copy-the-code", "close", "back", "discard")
    user.keys("Ctrl+V")
    user.click("play")


def test_a_tiling_in_a_heart(designer):
    use_set(designer, "medley")
    size(designer, 7, 5)
    designer.click("material:wall")
    paint(designer, "#..#..#  .......  #.....#  ##...##  ###.###")
    designer.click("tab:rules", "page:more", "flip")
    designer.enter("tray", 14)
    choose_goal(designer, "fill")
    designer.click("one-of-each")
    share_and_open(designer)
    assert designer.sees("EMPTY 20")
    designer.click("tray:7")
    assert designer.screen.play.piece.form.shape.name == "T"
    designer.keys("1")
    win_by_proof(designer)


def test_a_digging_race(designer):
    designer.click("tab:rules", "gravity:row", "page:garbage")
    designer.enter("keep", 3)
    designer.enter("total", 6)
    choose_goal(designer, "garbage", 6)
    share_and_open(designer)
    assert designer.sees("Dig out 6 garbage rows")
    win_like_the_bot(designer)
    assert designer.app.library.records.history[0].ranked_by == "time"


def test_a_mode_whose_shapes_change(designer):
    choose_goal(designer, "rows", 2)
    designer.click("tab:stages", "add-a-stage", "add-a-stage")
    use_set(designer, "gentle")
    share_and_open(designer)
    assert [len(part.shapes) for part in designer.screen.level.parts] == [7, 5]
    win_like_the_bot(designer)


def test_a_spin_drill(designer):
    untimed(designer, "gravity:row")
    designer.click("tab:stages", "add-a-stage", "on_fail", "tab:board", "material:inert")
    paint(designer, "####......  ###...####  ####.#####")
    choose_goal(designer, "spins")
    designer.enter("rows", 2)
    queue(designer, 2)
    share_and_open(designer)
    designer.keys("Space")
    designer.wait(0.2)
    assert designer.sees("Again")
    designer.wait(1)
    win_by_proof(designer)


def test_a_tutorial(designer):
    size(designer, 4, 8)
    untimed(designer)
    for number, words in enumerate(["Drop it.", "And again."]):
        designer.click("tab:stages", "add-a-stage", "own-board")
        designer.enter("line:1", words)
        designer.enter("line:2", "Fill the outline.")
        designer.click("tab:board", "layer:cells")
        paint(designer, ["##..", "..##"][number])
        designer.click("layer:outline")
        paint(designer, ["..##  ..##", "##..  ##.."][number])
        queue(designer, 1)
    share_and_open(designer)
    assert designer.sees("Drop it. Fill the outline.")
    play = designer.screen.play
    assert play.outline == play.board.grid.box(2, 0, 2, 2)
    win_like_the_bot(designer)


def test_a_chain_of_exactly_three_and_no_red_left(designer):
    use_set(designer, "pairs")
    size(designer, 6, 8)
    untimed(designer, "gravity:block", "clear:groups")
    designer.click("tab:board")
    for char, color in zip("rgb", MATCH_COLORS, strict=False):
        designer.click(f"colour:{color}")
        paint(designer, ".gb...  .rgb..  .rgb..  .rgb..", char)
    choose_goal(designer, "chain", 3)
    designer.click("exact", "add-condition", "goal:clear-board", "color:more")
    queue(designer, 0)
    designer.app.build()
    designer.screen.focus = "wild-cells"
    designer.keys("Enter")
    share_and_open(designer)
    assert designer.sees("Make a chain of 3 (exactly) + Leave no red cells")
    win_by_proof(designer)


def test_a_tower_with_obstacles(designer):
    designer.click("tab:rules", "mode:tower", "tab:board", "material:wall")
    paint(designer, "##......##  ..........  ..........")
    designer.click("tab:goal")
    designer.enter("count", 3)
    designer.enter("lives", 1)
    queue(designer, 1, 1)
    share_and_open(designer)
    assert (designer.screen.tower.base.walls.bit_count(), designer.screen.level.lives) == (4, 1)
    for _ in range(2):
        designer.wait(2)
        designer.keys("Space")
    designer.wait(6)
    assert designer.sees("You win")
