"""Made puzzles keep their promises, whatever they are made from."""

from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

from game.engine.play.play import Play
from game.engine.rules.chain import resolve
from game.formats.building import to_level
from game.formats.documents import bundled_mode, write_json
from game.formats.model import bundled
from game.formats.play.solutions import recording_of, why_unproven
from game.formats.problems import BadInputError
from game.formats.sources import read_text
from game.puzzles import selection
from game.puzzles.briefs import Brief, Tier
from game.puzzles.candidates import canonical_form
from game.puzzles.generator import (
    PuzzleGenerator,
    pack_doc,
    pack_generator,
    single_generator,
    variant_generator,
)
from game.puzzles.templates import template_of
from game.search.difficulty import finished, rating_of
from game.search.ideas import Motif, ideas_in
from game.search.prover import prove
from game.search.prover.solutions import moves_in
from game.text.puzzle_titles import named, title
from tests.support.boards import level_doc
from tests.support.command import blockfall
from tests.support.documents import bundled_packs
from tests.support.greedy_player import share_won
from tests.support.plain_search import solutions

COLORS = {"gravity": "block", "clear": "groups", "match": 3}
STILL = {"gravity": "none", "entry": "place"}
SMALL = ["#. ##", "###", "#.#", "## ##"]
BLAST = {"name": "Blast", "when": "clear", "find": ["???", "?B?", "???"], "make": ["xxx"] * 3}
BOMBS = {
    "specials": [{"name": "bomb"}],
    "sprinkle": [{"special": "bomb", "every": 3}],
    "reactions": [BLAST | {"tests": {"B": {"special": "bomb", "clearing": True}}}],
}
SOURCES = {
    "a set": bundled.shape_set("islands"),
    "walls": level_doc(SMALL, "=.... =...=", (5, 7), goal={"kind": "clear-board"}),
    "sticky and fast": level_doc(SMALL, size=(5, 7), gravity="sticky", start_level=20),
    "chain": level_doc(SMALL, size=(5, 8), goal={"kind": "chain", "count": 2}),
    "fifty rows": level_doc(SMALL, size=(5, 7), goal={"kind": "rows", "count": 50}),
    "anchors": level_doc(SMALL, size=(5, 7), goal={"kind": "clear-anchored"}),
    "bombs": level_doc(SMALL, size=(5, 8), **BOMBS),
    "pairs": level_doc("pairs", size=(4, 8), goal={"kind": "chain", "count": 3}, **COLORS),
    "a colour": level_doc(
        "pairs", size=(4, 7), goal={"kind": "clear-board", "color": "#e05252"}, **COLORS
    ),
    "lines": level_doc(SMALL, size=(4, 4), clear="lines", **STILL),
    "tiling": level_doc(SMALL, size=(4, 4), goal={"kind": "fill"}, clear="none", tray=2, **STILL),
}


@pytest.fixture
def hurried(monkeypatch):
    """Less work gives less polish, and must break no promise."""
    monkeypatch.setattr(selection, "_STEPS_A_PIECE", 10)


def loaded(source, made):
    pack, warnings, _ = read_text(write_json(pack_doc(source, named(made.puzzles))))
    assert warnings == []
    return pack.levels


@pytest.mark.parametrize("kind", SOURCES)
def test_each_puzzle_keeps_every_promise(kind, hurried):
    source = SOURCES[kind]
    made, kept = pack_generator(source, 2, (2, 2), seed=1).run(), to_level(template_of(source))
    levels = [to_level(doc) for doc in loaded(source, made)]
    assert len(set(map(canonical_form, levels))) == 2
    for level, puzzle in zip(levels, made.puzzles, strict=True):
        board, wins = level.board, solutions(Play(level))
        assert (len(wins), {len(win) for win in wins}) == (puzzle.solutions, {2})
        assert why_unproven(level, puzzle.doc.solution) == ""
        assert resolve(board, level.rules).steps == []
        assert level.rules.hovers or board.grid.top(board.filled) <= board.grid.height - 3
        assert (level.rules.gravity, level.rules.clear) == (kept.rules.gravity, kept.rules.clear)
        assert kind == "tiling" or board.walls == kept.board.walls
        assert kept.goals[0].empties_board or kept.goals[0].kind in {g.kind for g in level.goals}
        # The hint and the lists work these out again.
        moves = moves_in(level, recording_of(puzzle.doc.solution))
        assert ideas_in(level, moves)[0] == puzzle.idea
        assert finished(rating_of(level, moves)) == puzzle.rating


def test_a_pack_teaches_and_then_tests(monkeypatch):
    monkeypatch.setattr(selection, "_STEPS_A_PIECE", 50)
    source = level_doc(["#.# ###", "#. ##", ".#. ###", "##", "#.. ###"], size=(6, 10))
    made = pack_generator(source, 6, (2, 4), seed=1).run()
    docs = loaded(source, made)
    levels = [to_level(doc) for doc in docs]
    assert [len(level.queue) for level in levels] == [2, 2, 3, 3, 4, 4]
    assert mean(map(share_won, levels[:2])) >= 0.5
    assert mean(map(share_won, levels[4:])) < 0.1
    assert len({puzzle.idea.motif for puzzle in made.puzzles}) >= 4
    assert docs[0].name == title(made.puzzles[0].idea)
    assert len({doc.name for doc in docs}) == 6
    places = Counter(entry.shape.name for level in levels for entry in level.queue)
    assert min(places[name] for name in "ABCDE") >= places.total() / 5 / 2


def test_a_seed_gives_one_pack_in_any_order_of_work(tmp_path):
    path, order = tmp_path / "pack.json", ("--levels", 2, "--pieces", "2-3", "--seed", 3)
    assert blockfall("generate", "classic", *order, "-o", path, PYTHONHASHSEED="5")[0] == 0
    made = pack_generator(source := bundled_mode("classic"), 2, (2, 3), 3)
    for task in (1, 0):
        for _ in made.steps_of(task):
            pass
    assert write_json(pack_doc(source, named(made.puzzles))) == path.read_text(encoding="utf-8")


def one_of(mode, pieces=3):
    [puzzle] = single_generator(bundled_mode(mode), pieces, 1, seed=1).run().puzzles
    level = to_level(puzzle.doc)
    assert why_unproven(level, puzzle.doc.solution) == ""
    return puzzle, level


@pytest.mark.parametrize(
    ("mode", "kind", "most"),
    [("hourglass", "rows", 3), ("quarry", "garbage", 5), ("chimney", "combo", 3)],
)
def test_a_long_goal_is_fitted_to_the_pieces(mode, kind, most, hurried):
    goal = one_of(mode)[1].goals[0]
    assert goal.kind == kind
    assert 1 < goal.target <= most


def test_a_spin_drill_gives_spin_puzzles(hurried):
    puzzle, level = one_of("twist")
    assert (puzzle.idea.motif, level.goals[0].kind) == (Motif.SPIN, "spins")


def test_a_rule_that_goes_by_the_clock_counts_locks(hurried):
    level = one_of("downbeat", 2)[1]
    assert not (level.rules.goes_by_clock or level.time_limit)
    assert [one.every for one in level.rules.reactions] == [1, 2]


def test_a_reaction_is_used_and_one_that_is_not_is_left_out(monkeypatch):
    monkeypatch.setattr(selection, "_STEPS_A_PIECE", 40)
    source = SOURCES["bombs"]
    [twice] = single_generator(source, 3, 1, seed=1, motif=Motif.TWICE).run().puzzles
    assert (twice.idea.motif, twice.idea.reaction) == (Motif.TWICE, "Blast")
    [plain] = PuzzleGenerator(source, [Brief(2, Tier.EASY, 0, Motif.COMBO)], 1).run().puzzles
    assert (plain.doc.rules.specials, plain.doc.rules.reactions) == ((), ())


def test_a_variant_is_new_and_goes_the_way_that_was_asked(hurried):
    source = bundled_mode("classic")
    [first] = single_generator(source, 3, 1.2, seed=1).run().puzzles
    easier, alike, harder = (
        variant_generator(source, first, step, 2, []).run().puzzles[0] for step in (-1, 0, 1)
    )
    assert easier.rating.difficulty < first.rating.difficulty < harder.rating.difficulty
    assert alike.idea.motif == first.idea.motif
    assert alike.canonical_form != first.canonical_form


def test_a_puzzle_about_holding_can_be_shortened_to_one_piece(hurried):
    made = single_generator(bundled_mode("classic"), 1, 0, seed=1, motif=Motif.HOLD).run()
    assert [(len(one.doc.queue), one.doc.rules.hold) for one in made.puzzles] == [(1, False)]


def test_it_gives_up_by_work_and_says_why(monkeypatch):
    monkeypatch.setattr(selection, "_STEPS_A_PIECE", 1)
    no_spins = level_doc(["#"], size=(4, 7), goal={"kind": "spins", "count": 1})
    assert "no board was found" in pack_generator(no_spins, 9, (1, 1), 0).run().shortfall
    few_boards = level_doc([{"rows": ["###"], "turn": "none"}], size=(4, 7), gravity="row")
    assert pack_generator(few_boards, 6, (1, 1), 0).run().shortfall.startswith("Only ")


@pytest.mark.parametrize(
    ("mode", "pieces", "cause"),
    [("tower", (2, 2), "no grid"), ("classic", (2, 99), "1 to 24"), ("classic", (6, 2), "2-6")],
)
def test_what_cannot_be_made_is_refused_at_once(mode, pieces, cause):
    with pytest.raises(BadInputError, match=cause):
        pack_generator(bundled_mode(mode), 5, pieces, 0)


def test_the_source_is_never_overwritten(tmp_path):
    (source := tmp_path / "level.json").write_text(text := write_json(SOURCES["walls"]))
    status, _, err = blockfall("generate", source, "-o", source)
    assert (status, "it is the source" in err, source.read_text()) == (1, True, text)


@pytest.mark.parametrize("name", ["Corkscrew", "Capstone", "Wet Paint"])
def test_a_mended_puzzle_needs_its_gravity(name):
    [level] = (to_level(one) for pack in bundled_packs() for one in pack.levels if one.name == name)
    for gravity in {"row", "none", "piece" if level.rules.gravity == "row" else "row"} - {
        level.rules.gravity
    }:
        other = replace(level, rules=replace(level.rules, gravity=gravity))
        assert prove(other, lambda: True).result == "impossible"
