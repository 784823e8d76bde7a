import pytest

from game.formats.documents import bundled_mode, bundled_pack
from game.render import theme
from game.ui.screens.browse.custom import CustomScreen
from game.ui.screens.browse.modes import ModesScreen
from game.ui.screens.screen import Screen
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Pointer
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.widgets import button
from tests.support.drawn_text import drawn_text, harm_of_larger_text

SENTENCE = "Every piece falls as far as it can, and then the full rows clear."


def show(user, build):
    screen = Screen(user.app)
    screen.build = build
    user.app.push(screen)


def tour(user):
    app = user.app
    yield "menu"
    for screen, pages in (
        (SettingsScreen, ("page:general", "page:handling", "page:effects", "page:two")),
        (ModesScreen, ("family:reactions",)),
        (CustomScreen, ("page:well", "page:goal")),
    ):
        app.push(screen(app))
        for page in pages:
            user.click(page)
            yield page
    app.edit(bundled_mode("first-steps"))
    for key in (*"123456", "F1"):
        user.keys(key)
        yield f"editor {key}"
    app.edit(bundled_pack("journey"))
    yield "pack editor"
    user.start(bundled_mode("powder-keg"))
    yield "briefing"
    user.play(size=(4, 4), description=SENTENCE, seed=1)
    yield "game"
    user.keys("Space", "Space", "Space", "Space", "Space")
    user.wait(3)
    assert user.screen_name == "Result"
    yield "result"


def test_the_largest_text_is_plainly_larger_and_harms_no_screen(user):
    user.app.size = 960, 540
    for name in tour(user):
        faults, growth = harm_of_larger_text(user.app)
        assert faults == [] and growth > 1.12, name


def test_each_size_is_larger_than_the_last_and_is_kept(user):
    show(user, lambda ui: ui.p.paragraph(SENTENCE, ui.p.canvas))
    assert [drawn_text(user.app, size)[0].points for size in (100, 115, 130)] == [17, 20, 22]
    user.app.push(SettingsScreen(user.app))
    user.click("text_size:115")
    user.restart()
    assert user.app.settings.text_size == 115


def test_two_lines_in_one_box_stop_short_of_each_other(user):
    def build(ui):
        ui.p.text("Pieces a second", Box(0, 0, 250, 40))
        ui.p.text("Keys a piece", Box(0, 0, 250, 40), align=RIGHT)

    show(user, build)
    faults, growth = harm_of_larger_text(user.app)
    assert faults == [] and 1 < growth < 1.2


@pytest.mark.parametrize(("height", "grows"), [(400, True), (96, False)])
def test_a_paragraph_grows_only_if_what_follows_keeps_its_room(user, height, grows):
    def build(ui):
        column = Stack(Box(0, 0, 270, height), 0)
        for text in (SENTENCE, SENTENCE.replace("Every", "Each")):
            column.top(ui.p.paragraph(text, column.rest))

    show(user, build)
    faults, growth = harm_of_larger_text(user.app)
    assert faults == [] and (growth > 1.25) == grows


@pytest.mark.parametrize("text_size", [100, 130])
def test_a_tooltip_and_a_notice_go_round_controls_and_wells(user, text_size):
    well, grid = Box(900, 0, 380, 720), Box(0, 0, 900, 600).grid(3, 3, theme.S)

    def build(ui):
        ui.p.keep_clear(well)
        for number, box in enumerate(grid):
            button(ui, box, str(number), "Tile", print, tip=SENTENCE)

    user.app.library.settings.set(text_size=text_size)
    show(user, build)
    user.app.mouse_move(Pointer(*user.box("4").centred(0, 0)[:2]))
    user.wait(1)
    user.app.tell("Saved.")
    assert user.sees("Saved.") and user.sees(SENTENCE)
    tip, notice = user.app.ui.floating
    assert not [box for box in (*grid, well) for one in (tip, notice) if min(box.within(one)[2:])]
    assert not min(tip.within(notice)[2:])


def test_a_notice_covers_something_rather_than_become_a_column(user):
    user.app.library.settings.set(text_size=130)
    show(user, lambda ui: button(ui, ui.p.canvas.cut_left(230)[1], "all", "All", print))
    user.app.tell(SENTENCE)
    user.app.build()
    assert all(box.w >= 2 * box.h for box in user.app.ui.floating) and user.sees(SENTENCE)


def test_long_labels_leave_room_for_the_search_and_get_it_in_a_row_of_buttons(user, home):
    (home / "levels").mkdir(parents=True, exist_ok=True)
    (home / "levels/mine.json").write_text('{"goal": {"kind": "rows", "count": 3}}')
    user.app.library.settings.set(text_size=130, language="es")
    user.click("library")
    assert user.box("search").w >= theme.FIELD_S
    user.app.library.settings.set(language="ja")
    user.waits_to_see("ルーム作成")
    assert user.box("host").w > 1.3 * user.box("edit").w
