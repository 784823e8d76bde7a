"""Matches of several on screen: small wells, aiming, watching, and their replays."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from game.engine.cues import QUIT, WAIT, Cue
from game.engine.places import OUTLASTED
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model.replay import ReplayDoc
from game.render.clip import clip_gif
from game.session.options import PlayOptions
from game.session.session import Session
from game.storage.settings import Settings
from game.text.summaries import is_a_win, listed_players
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.screens.play.replay_screen import ReplayScreen
from game.ui.screens.screen import Screen
from game.ui.views.hud import Panel
from game.ui.views.scenes import scene_of
from tests.support.boards import level_doc
from tests.support.crowds import NAMES, drop, give_cues, match_for

STILL = {"start_level": 0, "clear_delay": 0}
POSTS = level_doc(["# #"], size=(4, 6), mode="versus", **STILL)
RACE = level_doc(["####"], size=(4, 6), goal={"kind": "rows", "count": 2}, **STILL)


class Crowd(Screen):
    def __init__(self, user, match, own=0):
        super().__init__(user.app)
        self.scene, self.panels = scene_of(user.app, match, (), own), [*map(Panel, NAMES)]
        user.app.push(self)
        user.app.build()

    def build(self, ui):
        self.layout = self.scene.draw(ui.p, ui.p.canvas.inset(24, 16), self.panels)


def idle_bots(user, count):
    options = PlayOptions().against("+".join(["easy"] * count))
    user.app.push(screen := GridScreen(user.app, Session(user.app.library, POSTS, options)))
    user.wait(1.6)
    return screen


def overlap(one, other):
    shared = one.within(other)
    return shared.w > 0.01 and shared.h > 0.01


@pytest.mark.parametrize(
    "doc",
    [
        *map(bundled_mode, ("geode-duel", "heart", "blackout")),
        level_doc(["##"], size=(40, 4), mode="versus"),
        level_doc(["##"], size=(4, 80)),
        level_doc(["##"], size=(40, 80)),
    ],
    ids=lambda doc: doc.name or f"{doc.well.width}x{doc.well.height}",
)
def test_all_wells_are_in_view_and_apart_and_the_own_is_the_largest(user, doc):
    for count in (3, 6, 8):
        crowd = Crowd(user, match_for(doc, count, is_online=True), own=count - 2)
        scene, cards, canvas = crowd.scene, crowd.layout.cards, user.app.ui.p.canvas
        boxes = [scene.own_well.box, crowd.layout.under_next, *cards.values()]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        assert all(box.within(canvas) == pytest.approx(box) for box in boxes)
        for player, card in cards.items():
            well = scene.wells[player].box
            assert well.within(card) == pytest.approx(well) and well.w < scene.own_well.box.w
        assert all(map(user.sees, NAMES[:count]))
        crowd.close()


def test_a_duel_has_the_own_well_on_the_left_and_a_race_of_two_its_goal(user):
    first, own = Crowd(user, match_for(POSTS, 2, is_online=True), own=1).scene.boxes
    assert own.right < first.x and own.w == first.w
    Crowd(user, match_for(RACE, 2, is_online=True))
    assert user.sees("Clear 2 rows") and user.app.ui.p.texts.count("0 / 2") == 2


def test_a_card_tells_who_waits_who_left_and_what_the_caller_says(user):
    crowd = Crowd(user, match := match_for(RACE, 4, is_online=True))
    match.cue(1, Cue(WAIT)), match.cue(2, Cue(QUIT))
    crowd.panels[3] = Panel("Dagny", state="Reconnecting")
    crowd.scene.tick(match.tick())
    assert all(map(user.sees, ("Waiting", "Gave up", "Reconnecting"))) and not user.sees("4th")


def test_a_game_that_catches_up_shows_one_feat_and_an_overruled_end_no_collapse(user):
    slabs = level_doc(["#### ####"], size=(4, 12), mode="versus", **STILL)
    scene, events = Crowd(user, match := match_for(slabs, 2, is_online=True)).scene, []
    for _ in range(10):
        drop(match, 1)
        events += [event for _ in range(8) for event in match.tick_player(1)]
    scene.tick([[], events])
    assert len(scene.wells[1].feats) == 1
    scene = Crowd(user, match := match_for(POSTS, 2, is_online=True)).scene
    while not scene.ends_in_a_fall:
        drop(match, 0)
        scene.tick(match.tick())
    match.games[0].finish(OUTLASTED)
    scene.tick(match.tick())
    assert not scene.ends_in_a_fall


def test_the_key_and_a_click_aim_and_later_choose_whom_to_watch(user):
    screen = idle_bots(user, 3)
    user.keys("V")
    assert user.sees("Change target") and screen.match.targets[0] == 2
    user.click("aim:1")
    assert screen.match.targets[0] == 1
    while not screen.session.result:
        user.keys("Space")
        user.wait(0.1)
    user.wait(3)
    assert user.sees("You came 4th of 4")
    user.click("watch")
    user.wait(3)
    user.click("watch:3")
    assert (user.screen, screen.scene.large) == (screen, 3)
    user.keys("V")
    assert screen.scene.large == 1
    while not screen.match.over:
        drop(screen.match, 1, 2)
        user.wait(0.1)
    user.wait(2)
    assert user.screen_name == "Result" and user.sees("1st") and not user.sees("Watch the rest")


def test_a_duel_says_nothing_of_targets(user):
    idle_bots(user, 1)
    user.keys("V", "F1")
    assert user.sees("Move left") and not user.sees("Change target")


def test_the_aim_key_gives_way_to_one_that_the_player_has_bound():
    assert [*Settings().bindings("solo")["aim"]] == ["V"]
    assert [*Settings().with_keys("solo", "hold", ["V"]).bindings("solo")["aim"]] == []


def test_the_number_of_bots_is_chosen_and_remembered(user):
    user.go("versus")
    user.enter("bots", 2)
    user.click("play")
    assert [one.name for one in user.screen.session.players][1:] == ["Medium bot 1", "Medium bot 2"]
    user.restart()
    user.go("versus")
    assert user.sees("several bots") and user.app.settings.bots == 2


def finished_race():
    """Chidi, Ana and Bo finish in that order. It is Bo's replay."""
    match = match_for(RACE, 3, is_online=True)
    for player in (2, 2, 0, 0, 1, 1):
        drop(match, player)
        for _ in range(10):
            give_cues(match)
            match.tick()
    return ReplayDoc.of(match, RACE, NAMES[:3], own=1)


def test_an_online_replay_shows_everyone_and_offers_no_game(user):
    user.app.push(screen := ReplayScreen(user.app, finished_race()))
    assert screen.watched == 1 and all(map(user.sees, NAMES[:3]))
    assert not {"here", "race", "challenge"} & user.app.ui.controls.keys()
    user.click("watch:2")
    user.keys("End")
    assert screen.watched == 2 and all(map(user.sees, ("1st of 3", "2nd", "3rd")))
    user.keys("Home", "V")
    assert screen.watched == 0 and not user.sees("2nd")


def test_a_finished_race_is_not_called_a_win_and_its_clip_has_every_well():
    replay = finished_race()
    assert (replay.result.end, is_a_win(replay)) == ("won", False)
    assert listed_players(replay, [2, 3, 1]) == ["1st Chidi", "2nd Ana", "3rd Bo"]

    def last_frame(watched):
        gif = clip_gif(to_level(RACE), replay.recording(), 30, 30, names=NAMES, watched=watched)
        return Image.open(BytesIO(gif)).convert("RGB")

    assert last_frame(None) == last_frame(1) != last_frame(2)
