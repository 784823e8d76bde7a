"""Made puzzles keep their promises, whatever they are made from."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.engine.play.play import Play
from game.engine.rules.chain import resolve
from game.formats.building import to_level
from game.formats.documents import write_json
from game.formats.model import bundled
from game.formats.model.board import to_rows
from game.formats.play.record_keys import play_key
from game.formats.play.solutions import why_unproven
from game.formats.sources import read_file, read_text
from game.puzzles import generator
from game.puzzles.daily import daily_generator, puzzle_of
from game.puzzles.generator import PackGenerator
from game.search.prover import prove
from game.search.prover.solution_count import SolutionCounter
from tests.support.boards import level_doc
from tests.support.command import blockfall
from tests.support.documents import bundled_packs
from tests.support.plain_search import solutions

UNTIMED = {"start_level": 0, "hold": False}
COLORS = {"gravity": "block", "clear": "groups", "match": 3, **UNTIMED}
STILL = {"gravity": "none", "entry": "place", **UNTIMED}
SMALL = ["#. ##", "###", "#.#", "## ##"]
SOURCES = {
    "a set": bundled.shape_set("islands"),
    "walls": level_doc(SMALL, "=.... =...=", (5, 6), goal={"kind": "clear-board"}, **UNTIMED),
    "hold and speed": level_doc(SMALL, size=(5, 6), gravity="sticky"),
    "chain": level_doc(SMALL, size=(5, 6), goal={"kind": "chain", "count": 2}, **UNTIMED),
    "rows": level_doc(SMALL, size=(5, 6), goal={"kind": "rows", "count": 3}, **UNTIMED),
    "anchors": level_doc(SMALL, size=(5, 6), goal={"kind": "clear-anchored"}, **UNTIMED),
    "pairs": level_doc("pairs", size=(4, 6), goal={"kind": "chain", "count": 3}, **COLORS),
    "a colour": level_doc(
        "pairs", size=(4, 6), goal={"kind": "clear-board", "color": "#e05252"}, **COLORS
    ),
    "colours at once": level_doc(
        "pairs", size=(4, 6), goal={"kind": "colors", "count": 2, "within": "phase"}, **COLORS
    ),
    "lines": level_doc(SMALL, size=(4, 4), clear="lines", **STILL),
    "tiling": level_doc(SMALL, size=(4, 4), goal={"kind": "fill"}, clear="none", tray=2, **STILL),
}


@pytest.mark.parametrize("kind", SOURCES)
def test_each_puzzle_keeps_every_promise(kind):
    source = SOURCES[kind]
    made = PackGenerator(source, 2, 2, seed=1, is_daily=True).run()
    pack, warnings, _ = read_text(write_json(made.pack))
    assert (len(pack.levels), warnings) == (2, [])
    drawings = set()
    for doc in pack.levels:
        level = to_level(doc)
        wins = solutions(Play(level))
        assert (1 <= len(wins) <= 3, {len(win) for win in wins}) == (True, {2})
        assert why_unproven(level, doc.solution) == ""
        assert resolve(level.board, level.rules).steps == []
        for alone in level.queue:
            assert prove(replace(level, queue=(alone,)), lambda: True).result == "impossible"
        rows = tuple(to_rows(level.board))
        assert rows not in drawings or not level.board.filled
        drawings |= {rows, tuple(row[::-1] for row in rows)}
        if kind != "a set":
            kept = to_level(source)
            assert (level.rules, level.board.walls) == (kept.rules, kept.board.walls)
            assert level.goals == kept.goals or kept.goals.is_open_ended


def test_a_seed_gives_one_rising_pack_that_needs_its_gravity(tmp_path):
    path, order = tmp_path / "pack.json", ("--levels", 5, "--pieces", 3, "--seed", 7)
    assert blockfall("generate", "tetrominoes", *order, "-o", path, PYTHONHASHSEED="5")[0] == 0
    made = PackGenerator(bundled.shape_set("tetrominoes"), 5, 3, 7)
    # Tries that come back in another order, as they do from other processes.
    for task in (number ^ 7 for number in range(10_000)):
        for _ in made.steps_of(task):
            pass
        if made.is_settled:
            break
    assert write_json(made.pack) == path.read_text(encoding="utf-8")
    levels = [to_level(doc) for doc in read_file(path).document.levels]
    odds = [SolutionCounter(level).run().findings.odds for level in levels]
    assert odds == sorted(odds) != [odds[0]] * 5
    for level in levels:
        by_rows = replace(level, rules=replace(level.rules, gravity="row"))
        assert prove(by_rows, lambda: True).result == "impossible"


def test_it_gives_up_by_work_and_says_why(monkeypatch):
    monkeypatch.setattr(generator, "_PATIENCE", 0.5)
    too_much = level_doc(["#"], size=(4, 4), goal={"kind": "rows", "count": 9})
    assert "no board was found" in PackGenerator(too_much, 1, 1, 0).run().shortfall
    few_boards = level_doc(["###"], size=(4, 4), gravity="row", **UNTIMED)
    assert PackGenerator(few_boards, 50, 1, 0).run().shortfall.startswith("Only ")


def test_what_cannot_be_made_is_refused_with_the_reason(tmp_path):
    source, out = tmp_path / "level.json", tmp_path / "pack.json"
    source.write_text(
        text := write_json(level_doc(["#"], size=(4, 4), goal={"kind": "rows", "count": 9}))
    )
    for arguments, cause in (
        ((source, "-o", source), "it is the source"),
        (("tower", "-o", out), "has no grid"),
        (("tetrominoes", "--pieces", 99, "-o", out), "from 1 to 24 pieces"),
    ):
        status, _, err = blockfall("generate", *arguments)
        assert (status, cause in err, out.exists(), source.read_text()) == (1, True, False, text)


def test_a_date_gives_the_puzzle_that_it_always_gave():
    days = [date(2027, 1, 4) + timedelta(number) for number in range(7)]
    keys = [play_key(to_level(puzzle_of(day, daily_generator(day).run()))) for day in days]
    stored = Path(__file__).parents[1] / "compatibility" / "daily.txt"
    assert [
        f"{day} {key}" for day, key in zip(days, keys, strict=True)
    ] == stored.read_text().splitlines()


@pytest.mark.parametrize("name", ["Corkscrew", "Capstone", "Wet Paint"])
def test_a_mended_puzzle_needs_its_gravity(name):
    [level] = (to_level(one) for pack in bundled_packs() for one in pack.levels if one.name == name)
    for gravity in {"row", "none", "piece" if level.rules.gravity == "row" else "row"} - {
        level.rules.gravity
    }:
        other = replace(level, rules=replace(level.rules, gravity=gravity))
        assert prove(other, lambda: True).result == "impossible"
