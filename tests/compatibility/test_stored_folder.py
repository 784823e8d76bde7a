"""A data folder that the third release was played in, and what was shared from it.

Its first two records came from the first release's `scores.json`. The paths in its settings and
its unsaved work were rewritten to begin with `/home/player`, so they lead nowhere.
"""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from editor.screens.launch import offer_recovered
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import bundled_mode, bundled_pack, write_json
from game.formats.model.replay import ResultDoc
from game.formats.play.solutions import why_unproven
from game.formats.sources import read_file
from game.replays.review import Review
from game.session.campaign import CampaignProgress
from game.session.daily_challenge import days_in_a_row
from game.session.medals import BRONZE, GOLD, SILVER, medal_case
from game.storage.daily import kept_puzzle
from game.storage.folder import Library
from game.storage.music import Loop, own_tracks
from game.storage.opponents import record_key
from game.storage.ratings import KeptRatings
from tests.compatibility.test_stored import data_in, holds
from tests.support.boards import stack
from tests.support.desktop import wait_for

STORED = Path(__file__).parent / "version-3/data-folder"
SHARED = STORED.with_name("shared")
LAST_DAY = date(2026, 12, 31)


def stored(pattern):
    [path] = STORED.glob(pattern)
    return read_file(path).document


def key_of(mode, opponent=""):
    return record_key(bundled_mode(mode), opponent)


@pytest.fixture
def library(home):
    shutil.copytree(STORED, home)
    opened = Library(home, pytest.fail)
    yield opened
    opened.close()


@pytest.fixture
def player(window, library):
    from tests.support.user import User

    library.settings.set(full_screen=False, window=(1280, 720))  # The tests share one window.
    library.close()
    user = User(window, library.root)
    yield user
    user.app.shut_down()


def test_each_document_opens_whole_and_each_game_gives_its_result():
    paths = [path for path in STORED.glob("*/*.json") if path.parent.name != "recovery"]
    assert len(paths) == 33
    for path in paths:
        doc = read_file(path).document
        assert holds(json.loads(write_json(doc)), data_in(path)), path.name
        # Physics is exact only on one kind of computer.
        if doc.format == "blockfall-replay" and doc.level.mode_traits.has_grid:
            played = Playback(to_level(doc.level), doc.recording()).run()
            assert ResultDoc.of(played, doc.own) == doc.result, path.name


def test_the_codes_and_the_card_give_what_was_shared():
    for name, pattern in {
        "set.txt": "shapes/がれき.json",
        "level.txt": "levels/爆弾の谷.json",
        "pack.txt": "packs/月への道.json",
        "replay.txt": "replays/*Powder Keg.json",
    }.items():
        assert read_file(SHARED / name).document == stored(pattern), name
    challenge = read_file(SHARED / "challenge.txt").document
    assert read_file(SHARED / "challenge.png").document == challenge
    assert (challenge.challenge, challenge.author, challenge.result.score) == (True, "さくら", 8414)
    assert Review(challenge).work().false_claims == []


def test_each_game_is_in_the_history_with_its_replay_and_counts_once(library):
    records = library.records
    assert [(one.name, one.points, one.is_a_win) for one in records.history][::-1] == [
        ("Tower", 0, True),
        ("Levels", 1220, True),
        ("一段目", 10, True),
        ("爆弾の谷", 140, True),
        ("爆弾の谷", 70, False),
        ("Sprint", 8414, True),
        ("Powder Keg", 3780, False),
        ("Tower", 0, False),
        ("Endless tower", 0, False),
        ("Chain Duel, easy bot", 980, True),
        ("Spin Duel, 3 easy bots", 420, False),
        ("Pairs Duel, medium bot", 100, False),
        ("Sprint", 1126, False),
        ("Daily challenge 2026-12-30", 9898, True),
        ("Daily challenge 2026-12-31", 290, True),
        ("Thursday 2026-12-31", 0, True),
        ("Chain Duel, online", 0, False),
        ("Chain Duel, online", 0, False),
        ("Sprint, online", 886, True),
        ("Ground Floor", 20, True),
        ("Narrow Alleys", 90, True),
        ("Timber", 3250, True),
    ]
    replays = {path.name for path in STORED.glob("replays/*")}
    assert replays < {one.replay for one in records.everything()}
    totals = {"games": 20, "wins": 11, "ticks": 9962, "pieces": 493, "rows": 179, "keys": 2078}
    assert holds(records.totals.model_dump(), totals | {"spins": 2, "all_clears": 4})


def test_importing_the_old_scores_again_leaves_the_latest_table_first(library):
    assert library.records.table(library.records.keys()[0]).name == "Timber"


def test_bests_friends_places_and_tallies(library):
    records = library.records
    assert [one.height for one in records.table(key_of("tower")).records] == [18.4, 3.1]
    sprinters = records.friends(key_of("sprint")).records
    assert [(one.player, one.ticks) for one in sprinters] == [(None, 1836), ("ゆうき", 3295)]
    online = [(one.place, one.players, one.is_draw) for one in records.history if one.players]
    assert online == [(1, 2, False), (1, 3, True), (2, 3, False)]
    duels = [("versus", "easy"), ("versus", "online"), ("duel", "easy+easy+easy")]
    assert [records.duels(key_of(*one)) for one in duels] == [(1, 0), (0, 1), (0, 1)]


def test_medals_campaigns_and_dailies(library):
    modes = {"sprint": GOLD, "tower": SILVER, "versus": BRONZE, "powder-keg": 0}
    earned = {name: medal_case(library, bundled_mode(name), key_of(name)).earned for name in modes}
    assert earned == modes
    own = stored("packs/*")
    assert [why_unproven(to_level(one), one.solution) for one in own.levels] == [""] * 3
    for pack, medals in (bundled_pack("journey"), [GOLD, SILVER, GOLD, 0]), (own, [GOLD, 0, 0]):
        (progress := CampaignProgress(library, pack)).read(0, 4)
        assert progress.medals[:4] == medals
    assert days_in_a_row(library.records, LAST_DAY) == 2
    assert library.records.puzzle_medal(record_key(kept_puzzle(library, LAST_DAY))) == GOLD


def test_settings_music_and_ratings(library, monkeypatch):
    settings, ratings = library.settings.value, data_in(STORED / "ratings.json")
    assert holds(settings.model_dump(mode="json"), data_in(STORED / "settings.json"))
    assert [*settings.bindings("solo")["hold"]] == ["V"]
    [track] = own_tracks(library.root)
    assert track.name == settings.track and any(Loop(track.read_bytes()).read(20))
    # Another method of rating works them out again.
    monkeypatch.setattr("game.storage.ratings.method", lambda: ratings["method"])
    kept = KeptRatings(library.root)
    assert {key: [*kept.get(key)] for key in ratings["ratings"]} == ratings["ratings"]


def test_the_window_shows_the_records_in_the_stored_language(player):
    player.go("scores", "show:friends")
    assert all(map(player.sees, ("スプリント", "ゆうき", "0:54.91", "0:30.60")))
    assert player.app.ui.notices == []


def test_each_unfinished_game_goes_on_where_it_was_left(player, home):
    paths = {data_in(path)["name"]: path for path in home.glob("unfinished/*.json")}

    def resume(name):
        for screen in player.app.screens[1:2]:
            screen.close()
        for path in home.glob("unfinished/*.json"):
            path.unlink()
        shutil.copy(STORED / "unfinished" / paths[name].name, paths[name])
        player.app.screens[0].shown()
        player.wait(1 / 60)
        player.click("resume")

        def session():
            player.wait(1 / 60)
            return next((one.session for one in player.app.screens if hasattr(one, "session")), 0)

        return wait_for(session, name)

    match = resume("Pairs Duel")
    assert stack(match.game.play.board) == "....##  ....##  ..####"
    assert (match.series.first_to, [one.wins for one in match.series.figures]) == (2, [0, 1])
    staged = resume("爆弾の谷")
    assert stack(staged.game.play.board) == ".....#.#  .....###" and player.sees("2/2")
    puzzle = resume("Parcel Post")
    assert stack(puzzle.game.play.board).startswith("##..###.  ##...#..  ###.####  #..#####")
    assert (puzzle.options.place.number, puzzle.options.waiting.state.undos) == (4, 1)
    assert resume("Endless tower").game.play.tally.pieces == 2


def test_unsaved_work_comes_back_with_the_level_that_was_open(player):
    offer_recovered(player.app)
    player.click("restore")
    level = player.screen.session.whole
    assert level.name == "書きかけ" and level.board.rows
    pack = player.app.screens[-2].session.pack
    assert (pack.name, pack.chapters[1].story) == ("月への道・改", "森の奥へ進みます。")
