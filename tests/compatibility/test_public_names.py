"""A program that uses each name and argument listed in docs/architecture.md."""

import json

import pytest

from game.engine.inputs import Action
from game.engine.match import Match
from game.formats.building import to_level
from game.formats.documents import Loaded, levels_in, read_data, write_json
from game.formats.fumen_levels import to_fumen
from game.formats.problems import BadInputError, Problem
from game.formats.sources import read_bundled, read_bytes, read_file, read_text, write_code
from game.render.card import card_png
from game.search.playtest import Outcome, play_out
from game.search.prover import Verdict, prove
from tests.support.boards import SAMPLE


def test_documents_pass_between_the_readers_and_writers(tmp_path):
    loaded = read_data(data=SAMPLE)
    doc, path = loaded.document, tmp_path / "level.json"
    path.write_text(write_json(doc=doc), encoding="utf-8")
    assert (isinstance(loaded, Loaded), loaded.warnings) == (True, [])
    assert read_file(path=path, page=1).document == doc
    assert read_text(text=write_code(doc=doc), page=1).document == doc
    assert read_bytes(data=card_png(doc=doc), page=1).document == doc
    fumen, left_out = to_fumen(doc=doc)
    assert left_out
    assert json.loads(write_json(read_text(fumen).document))["queue"] == ["I"]


def test_a_refusal_lists_its_problems():
    with pytest.raises(BadInputError) as refusal:
        read_data({"well": {"width": 41}})
    [problem] = refusal.value.problems
    assert isinstance(problem, Problem)
    assert (problem.place, "40" in problem.cause) == (("well", "width"), True)


def test_a_level_is_played_proven_and_playtested():
    level = to_level(doc=read_data(SAMPLE).document)
    match = Match(level=level, seed=0)
    for action in (Action.CLOCKWISE, *[Action.RIGHT] * 4, Action.DROP):
        match.apply(player=0, action=action, pressed=True)
        match.apply(player=0, action=action, pressed=False)
    for _ in range(600):
        match.tick()
    assert (match.over, match.games[0].score) == (True, 1050)
    verdict = prove(level=level, keep_going=lambda: True)
    assert (isinstance(verdict, Verdict), verdict.result, verdict.note) == (True, "solved", "")
    endless = to_level(levels_in(doc=read_bundled(name="pentominoes").document)[0])
    game = play_out(level=endless, seed=1, most_pieces=30)
    assert (isinstance(game, Outcome), game.pieces, game.end) == (True, 30, "stopped")
    assert min(game.rows, game.score, game.longest_chain) > 0
