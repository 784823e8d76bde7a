from game.formats.sources import read_text
from tests.support.foreign import ishikawa, png, pon2
from tests.support.player import win_by_proof

LINK = ishikawa(["G.....", "RG....", "RRGX.."], ["RG", "GG"], "u02")


def paste(user, text):
    user.window.set_clipboard_text(text)
    user.keys("Ctrl+V")


def test_a_pasted_link_is_played_with_a_hint_then_edited_and_shared(user):
    paste(user, f"try {LINK}!")
    assert user.sees("Found an ishikawapuyo link.")
    user.click("play", "hint", "hint")
    user.waits_to_see("each colour on its sample")
    win_by_proof(user)
    user.app.remove(user.app.screens[1])
    user.keys("Ctrl+V")
    user.click("edit")
    user.keys("Ctrl+E", "Ctrl+C")
    assert read_text(user.window.get_clipboard_text()).document == read_text(LINK).document
    user.click("more-ways", "copy-as-drawing")
    assert user.window.get_clipboard_text() == "```\nG.....\nRG....\nRRGX..\n```"


def test_the_preview_offers_the_other_readings_of_a_drawing(user):
    paste(user, "🟥🟥⬛⬛\n⬛🟥🟥⬛\n\n🟩⬛⬛🟩\n🟩🟩🟩🟩")
    assert user.sees("A set of 2 shapes")
    play = user.box("play")
    user.click("read-as:board", "page:more", "width:more", "keep")
    assert user.screen.loaded.document.board.rows == ("S..S.", "SSSS.")
    assert (user.sees("Kept"), user.box("play")) == (True, play)
    user.click("read-as:pack")
    assert (user.sees("A pack of 2 levels"), user.sees("Keep")) == (True, True)


def test_many_links_are_a_pack_that_lists_what_it_left_out(user):
    watery = pon2(["RRR..."], ["RR"]).replace("=0_", "=3_")
    paste(user, "\n".join([LINK, watery, pon2(["GGG..."], ["GG"]), LINK[:-1]]))
    assert (user.sees("A pack of 2 levels"), user.sees("line 2: it is a pon2 link")) == (True, True)
    user.click("warnings")
    assert user.sees("cut in its goal")


def test_the_editor_previews_a_file_that_can_be_read_in_several_ways(user, tmp_path):
    (path := tmp_path / "sprite.png").write_bytes(png(["rr..g", "r...g"], 8))
    user.app.edit(None)
    user.keys("Ctrl+O")
    user.enter("folder", path)
    user.click("use")
    assert [shape.rows for shape in user.screen.document().shapes] == [("##", "#."), ("#", "#")]


def test_a_path_without_a_file_is_called_that(user, tmp_path):
    paste(user, str(tmp_path / "nothing.png"))
    assert user.sees("No such file")
