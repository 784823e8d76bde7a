"""What is seen and heard of a game."""

from random import Random

import pytest
from PIL import ImageChops

from game.engine.play.play import Play
from game.engine.rules.gravity import GRAVITIES
from game.render import tiles
from game.render.ghost import ghost_of
from game.render.outlines import matchable, outlines, tether_dots
from game.storage.effects import Effects
from game.ui.screens.screen import Screen
from game.ui.toolkit.damage import Damage
from game.ui.toolkit.quads import QUAD, Batch
from game.ui.views.attacks import FLIGHT_TICKS
from game.ui.views.celebration import Celebration
from game.ui.views.grid_scene import GridScene
from tests.support.boards import board, level
from tests.support.stage import NO_EFFECTS, Listener, Stage, drawn, picture

QUAD_DROP = "cw right right right right right drop"
TWO_QUADS = " ".join(["JJLLOOSSZ."] * 8)
COLORS = {"r": {"color": "#e05252"}, "g": {"color": "#6cc551"}}


def quads_level(rows=TWO_QUADS, **fields):
    return level(board=rows, queue="IIIII", **{"gravity": "row", "start_level": 0} | fields)


def test_a_quad_a_combo_and_an_all_clear_are_called_out_and_heard(user):
    stage = Stage(user, quads_level(scoring="modern"))
    stage.press(QUAD_DROP)
    stage.run(30)
    assert user.sees("Quad")
    assert stage.heard[-2:] == ["clear-1", "quad"]
    stage.press(QUAD_DROP)
    stage.run(5)
    assert user.sees("All clear Quad · Back to back · Combo 2")
    assert stage.heard[-4:] == ["clear-1", "quad", "combo-2", "all-clear"]


def test_a_single_is_plain(user):
    stage = Stage(user, quads_level("JJLLOOSSZ."))
    stage.press(QUAD_DROP)
    stage.run(5)
    assert (user.sees("Single"), stage.heard[-2:]) == (True, ["lock", "clear-1"])


def test_a_spin_is_named_by_its_shape(user):
    rows = "XX... X...X XX.XX"
    stage = Stage(user, level(board=rows, size=(5, 8), queue="TT", gravity="row", start_level=0))
    stage.press("cw" + " down" * 9 + " cw drop")
    stage.run(5)
    assert (user.sees("T-spin double"), stage.heard[-2:]) == (True, ["double", "spin"])


def test_a_long_chain_rises_and_is_counted(user):
    rows = "g... r... g... r... r... g... r... g..."
    shape = {"rows": ["#"], "color": "#ffffff"}
    rules = {"gravity": "block", "clear": "groups", "match": 2, "start_level": 0}
    stage = Stage(user, level([shape], rows, (4, 14), COLORS, **rules))
    stage.press("right drop")
    while stage.game.step:
        stage.run(1)
    assert user.sees("Chain ×4")
    assert stage.heard[-5:] == ["clear-1", "clear-2", "clear-3", "clear-4", "surge"]


def test_no_effect_hides_the_stack_or_the_ghost(user):
    """The middle of each cell is as it is without effects, through a quad in a crowded well."""
    rows = " ".join(["JJ.LO.SS.."] * 13 + ["JJLLOOSSZ."] * 4)
    stage = Stage(user, quads_level(rows, mode="versus", clear_delay=0, limits={"seconds": 1}))
    store, compared = user.app.library.settings, 0
    stage.press(QUAD_DROP)
    for _ in range(5):
        stage.run(5)
        store.set(effects=NO_EFFECTS)
        plain = picture(user)
        store.set(effects=Effects(flashes=0, backdrop=0))
        shown = picture(user)
        assert ImageChops.difference(plain, shown).getbbox()
        for well in stage.show.wells:
            grid = well.game.board.grid
            for cell in (well.frame.box(*at) for at in grid.points(well.game.board.filled)):
                assert plain.getpixel((cell.cx, cell.cy)) == shown.getpixel((cell.cx, cell.cy))
                compared += 1
            for cell in (well.frame.box(*at) for at in grid.points(well.ghost.filled)):
                edge = cell.cx, cell.bottom - 2
                assert max(shown.getpixel(edge)) > 0.9 * max(plain.getpixel(edge)) > 100
    assert compared > 500


@pytest.mark.parametrize(
    "name", ["backdrop", "trails", "flashes", "debris", "callouts", "warnings", "attacks"]
)
def test_each_effect_can_be_turned_down_and_off(user, name):
    frames = []
    for percent in (0, 50, 100):
        user.app.library.settings.set(effects=NO_EFFECTS.changed(**{name: percent}))
        stage = Stage(user, quads_level(mode="versus", limits={"seconds": 1}))
        stage.press(QUAD_DROP)
        stage.run(4)
        frames.append(drawn(user))
    assert frames[0] != frames[1] != frames[2] != frames[0]


def test_with_all_effects_off_only_the_plain_sounds_are_left(user):
    user.app.library.settings.set(effects=NO_EFFECTS)
    stage = Stage(user, quads_level(mode="versus", limits={"seconds": 1}))
    stage.press(QUAD_DROP)
    stage.run(40)
    assert (stage.heard, user.sees("Quad")) == (["turn", "move", "lock", "clear-1"], False)


def test_with_reduced_motion_a_crowded_game_stands_still_but_still_warns(user):
    user.app.library.settings.set(reduced_motion=True)
    stage = Stage(user, quads_level(" ".join(["JJLLOOSSZ."] * 17)))
    stage.run(60)
    first = drawn(user)
    stage.run(100)
    assert drawn(user) == first
    user.app.library.settings.set(effects=Effects(warnings=0))
    assert drawn(user) != first


def test_a_high_stack_sounds_the_alarm_until_it_is_cleared(user):
    stage = Stage(
        user, quads_level(" ".join(["JJLLOOSS.."] * 13 + ["JJLLOOSSZ."] * 4), start_level=1)
    )
    stage.run(2)
    assert (stage.well.alarm.is_critical, stage.heard) == (True, ["danger"])
    stage.press(QUAD_DROP)
    stage.run(200)
    assert (stage.well.alarm.is_critical, stage.heard.count("danger")) == (False, 1)


def test_the_last_seconds_are_counted(user):
    stage = Stage(user, level(start_level=0, limits={"seconds": 15}))
    stage.run(9 * 60)
    assert (stage.heard, user.sees("5")) == ([], False)
    stage.run(90)
    assert user.sees("5")
    stage.run(300)
    assert stage.heard == ["tick"] * 2 + ["last-tick"] * 3


def test_an_attack_flies_to_the_other_well(user):
    user.app.library.settings.set(effects=NO_EFFECTS.changed(attacks=100))
    stage = Stage(user, quads_level("JJLLOOSSZ. " * 4, mode="versus"))
    stage.press(QUAD_DROP)
    heads = []
    for _ in range(FLIGHT_TICKS - 1):
        stage.run(1)
        p = user.app.ui.p
        p.begin(1280, 720)
        stage.show.draw_over(p)
        heads += [QUAD.unpack(head)[0] for head in p.quads[-1:]]
    own, other = (well.box for well in stage.show.wells)
    assert heads[-1] == pytest.approx(other.x, abs=80)
    assert any(own.right < x < other.x - 100 for x in heads)
    assert "attack" in stage.heard


def test_a_show_made_in_mid_game_starts_with_its_levels_colours(user):
    stage = Stage(user, level(start_level=9))
    stage.run(100)
    assert GridScene(user.app, stage.match).wells[0].palette == stage.well.palette


def test_touching_cells_of_a_colour_are_linked_only_under_colour_rules():
    def necks(**rules):
        one = level(
            "pairs", board="rg.. rr..", size=(4, 4), legend=COLORS, gravity="block", **rules
        )
        found = outlines(one.board, "block", matchable(one.board.grid, one.rules)).tiles
        return {
            at: links >> tiles.NECK
            for links, _, cells in found
            for at in one.board.grid.points(cells)
        }

    assert necks(clear="groups") == {
        (0, 0): tiles.N | tiles.E,
        (1, 0): tiles.W,
        (0, 1): tiles.S,
        (1, 1): 0,
    }
    assert not any(necks(clear="rows").values())


@pytest.mark.parametrize(
    ("rules", "cells"),
    [
        ({"gravity": "block"}, [(2, 0), (1, 2)]),
        ({"gravity": "block", "fall": "after-clear"}, [(1, 2), (2, 2)]),
        ({"gravity": "piece"}, [(1, 2), (2, 2)]),
    ],
)
def test_the_ghost_is_where_the_halves_end_up(rules, cells):
    play = Play(level(["##"], "rr.. gg..", (4, 6), COLORS, clear="none", **rules))
    ghost, before = ghost_of(play), play.board.filled
    play.lock()
    assert ghost.grid.points(ghost.filled) == cells
    assert ghost.filled == play.board.filled ^ before


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_under_every_gravity_the_ghost_is_free_and_true_unless_the_stack_moves(gravity):
    random, true = Random(1), 0
    play = Play(level(["#.# ... .##", "###"], size=(7, 40), gravity=gravity, clear="none"))
    for _ in range(12):
        for _ in range(random.randrange(4)):
            play.move(random.choice((-1, 1)) if random.random() < 0.3 else -1)
        ghost, before = ghost_of(play).filled, play.board.filled
        lock = play.hard_drop()
        assert not ghost & before
        assert ghost in (play.board.filled ^ before, lock.cells)
        true += ghost == play.board.filled ^ before
    assert true >= 10


def test_nothing_is_drawn_across_the_gap_of_a_garbage_row_and_other_tethers_are_dotted():
    garbage = Play(level(garbage={"start": 12})).board
    assert any(len(list(garbage.grid.regions(row))) > 1 for row in garbage.pieces)
    assert outlines(garbage, "piece").tethers == []
    apart = board("A.A")
    [tether] = outlines(apart._replace(pieces=(apart.filled,)), "piece").tethers
    assert [round(x, 1) for x, _ in tether_dots(*tether)] == [1.2, 1.5, 1.8]


@pytest.mark.parametrize("grand", [False, True])
def test_a_celebration_leaves_its_dialog_alone_and_comes_to_rest(user, grand):
    user.app.audio.speaker = heard = Listener()
    user.app.push(screen := Screen(user.app))
    screen.build = lambda ui: None
    bare, party = picture(user), Celebration(user.app, grand)
    screen.build = lambda ui: party.draw(ui, ui.p.canvas.centred(600, 400))
    resting = drawn(user)
    user.wait(0.8)
    change = ImageChops.difference(bare, picture(user))
    assert (drawn(user) != resting, change.crop((346, 166, 934, 554)).getbbox()) == (True, None)
    user.wait(party.seconds)
    assert (drawn(user), heard.effects) == (resting, ["finale" if grand else "best"])


def test_drawing_only_what_changed_gives_the_whole_picture(user):
    stage = Stage(user, quads_level(mode="versus"))
    for tick in range(72):
        stage.press({3: "left", 6: QUAD_DROP, 60: "left"}.get(tick, ""))
        stage.run(1)
        user.window.on_draw()
        user.window.flip()
        if tick % 12 == 11:
            stage.run(1)
            patched = picture(user)
            user.window.renderer.damage.forget()
            assert ImageChops.difference(patched, picture(user)).getbbox() is None


def test_the_damage_is_round_what_changed_and_everything_if_the_order_did():
    one, moved, other = (QUAD.pack(x, 10, 5, 5, -1, 0, 0, 0, b"1234", 0) for x in (10, 20, 70))
    damage = Damage()
    frames = [[one, other], [one, other], [moved, other], [other, moved]]
    areas = [damage.of([Batch(quads, None)], 100, 50, 0) for quads in frames]
    assert areas == [(0, 0, 100, 50), (0, 0, 0, 0), (9, 9, 17, 7), (0, 0, 100, 50)]
