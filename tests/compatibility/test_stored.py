"""Each `version-*` folder is a data folder as a release wrote it. Never change one."""

import json
import os
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from editor.model.recovery import orphans, read_work
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import bundled_mode, write_json
from game.formats.model.replay import ResultDoc
from game.formats.play.record_keys import play_key
from game.formats.play.solutions import why_unproven
from game.formats.sources import read_file
from game.replays.review import Review
from game.session.daily_challenge import days_in_a_row
from game.storage.folder import Library
from tests.compatibility.fixed_facts import facts
from tests.support.desktop import wait_for
from tests.support.records import assert_holds_career, assert_holds_scores

HERE = Path(__file__).parent
FIRST, SECOND = HERE / "version-1", HERE / "version-2"
REPLAYS = [
    path
    for kind in ("replays", "unfinished")
    for path in sorted(HERE.glob(f"version-*/{kind}/*"))
    if path.parts[-3] != "version-2-towers"  # Physics is exact only on one kind of computer.
]
DESIGNS = [p for kind in ("shapes", "levels", "packs") for p in HERE.glob(f"version-*/{kind}/*")]
VERIFY_ALL = (
    "import sys; from game.cli.main import main; "
    "sys.exit(any(main(['verify', path]) for path in sys.argv[1:]))"
)


@pytest.fixture(params=[FIRST, SECOND], ids=lambda path: path.name)
def release(request):
    return request.param


def holds(now, stored):
    """Later versions may add fields, but must keep each stored one."""
    if isinstance(stored, dict):
        stored = stored | {"version": 3} if "format" in stored else stored
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def data_in(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted(DESIGNS) + REPLAYS, ids=lambda path: path.stem)
def test_a_stored_document_opens_whole(path):
    assert holds(json.loads(write_json(read_file(path).document)), data_in(path))


@pytest.mark.parametrize("name", ["code.txt", "card.png"])
def test_a_stored_code_or_card_gives_its_level(release, name):
    assert read_file(release / name).document == read_file(release / "levels/level.json").document


def test_a_stored_code_with_reactions_gives_its_level_and_key():
    doc, folder = read_file(HERE / "version-3/code.txt").document, HERE / "version-3"
    assert doc == read_file(folder / "levels/level.json").document
    assert play_key(to_level(doc)) == "613a4096012007e70699"


def test_stored_solutions_still_win(release):
    levels = read_file(release / "packs/pack.json").document.levels
    assert [why_unproven(to_level(level), level.solution) for level in levels] == [""] * 3


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_a_stored_replay_gives_its_result(path):
    replay = read_file(path).document
    played = Playback(to_level(replay.level), replay.recording()).run()
    assert ResultDoc.of(played, replay.own) == replay.result


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_replays_do_not_depend_on_the_hash_seed(hash_seed):
    command = [sys.executable, "-c", VERIFY_ALL, *REPLAYS]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_random_numbers_kicks_and_bundled_levels_are_unchanged(release):
    stored = (release / "facts.txt").read_text(encoding="utf-8").splitlines()
    assert set(stored) - set(facts().splitlines()) == set()


def test_settings_scores_and_unsaved_work_open_whole(release, home):
    shutil.copytree(release, home)
    library = Library(home, pytest.fail)
    assert holds(library.settings.value.model_dump(mode="json"), data_in(release / "settings.json"))
    assert_holds_scores(library.records, data_in(release / "scores.json"))
    assert library.records.table(play_key(to_level(bundled_mode("levels")))).best.won
    [backup] = orphans(home / "recovery")
    draft = read_work(backup.file).draft
    backup.release()
    assert holds(draft.model_dump(mode="json"), data_in(release / "recovery/draft.json")["draft"])


def test_a_stored_dense_code_gives_its_challenge():
    doc = read_file(SECOND / "challenge.txt").document
    assert (doc.challenge, doc.author, doc.result.rows) == (True, "Zoë", 40)
    assert Review(doc).work().false_claims == []


def test_a_stored_career_opens_whole(home):
    shutil.copytree(SECOND, home)
    records = Library(home, pytest.fail).records
    assert_holds_career(records, data_in(SECOND / "career.json"))
    assert days_in_a_row(records, date(2027, 1, 10)) == 7


def test_a_stored_unfinished_game_is_resumed(window, home):
    from tests.support.user import User

    shutil.copytree(SECOND, home)
    [stored] = map(data_in, home.glob("unfinished/*.json"))
    user = User(window, home)
    user.click("resume")
    wait_for(lambda: user.wait(0.05) or user.screen_name == "GridScreen", "the game")
    assert user.screen.match.games[0].play.tally.pieces == stored["result"]["pieces"] > 0
    user.app.shut_down()
