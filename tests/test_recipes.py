"""Each recipe of the architecture page, followed to the letter, gives a whole feature."""

import json

import pytest

from game.engine.board import bodies
from game.engine.rules.clears import CLEARS, ClearRule, color_rule
from game.engine.rules.goals import GOALS, GoalKind
from game.engine.rules.gravity import GRAVITIES, body_gravity
from game.formats.building import to_level
from game.formats.documents import write_json
from game.formats.importers.imported import Imported
from game.formats.importers.registry import IMPORTERS, Importer
from game.formats.problems import BadInputError
from game.formats.sources import read_text, write_code
from game.jobs import task
from game.render.card import card_png
from game.search.playtest import play_out
from game.search.prover import prove
from game.text.goals import GOAL, GoalWording
from game.text.rules import CLEAR, GRAVITY, ClearWording, Wording
from tests.support.boards import level_doc, settle
from tests.support.new_clears import blast, squares


@pytest.fixture(autouse=True)
def without_workers(monkeypatch):
    """A worker would load the tables from the source, where the new rows are not."""
    monkeypatch.setattr(task.Task, "_ask", lambda _, call: task._answer(call))


def works_without_a_window(doc):
    level = to_level(doc)
    assert read_text(write_code(doc)).document == doc
    assert read_text(write_json(doc)).document == doc
    assert card_png(doc)
    assert prove(level, lambda: True).result == "solved"
    assert play_out(level, 0, 10).end == "won"


def test_a_new_goal(monkeypatch, user):
    monkeypatch.setitem(GOALS, "clear-inert", GoalKind(to_clear=lambda board: board.inert))
    wording = GoalWording("Clear the inert cells", "Clear every inert cell", "Inert")
    monkeypatch.setitem(GOAL, "clear-inert", wording)

    user.app.edit(level_doc(board="T......... XXX....XXX", queue="II", start_level=0))
    user.click("tab:goal", "goal-kind", "goal:clear-inert")
    doc = user.screen.document()
    assert json.loads(write_json(doc))["goal"] == {"kind": "clear-inert"}
    works_without_a_window(doc)
    user.keys("F5")
    assert user.sees("Clear every inert cell")
    assert user.sees("INERT 6")
    user.keys("Space")
    user.wait(2)
    assert user.sees("Solved")


def test_a_new_goal_with_a_count(monkeypatch, user):
    monkeypatch.setitem(GOALS, "pieces", GoalKind(count=lambda goal, facts: [1]))
    wording = GoalWording(
        "Play pieces", lambda terms: f"Play {terms.target} pieces", "Played", first_count=2
    )
    monkeypatch.setitem(GOAL, "pieces", wording)

    user.app.edit(level_doc(queue="III", start_level=0))
    user.click("tab:goal", "goal-kind", "goal:pieces")
    works_without_a_window(user.screen.document())
    user.keys("F5", "Space")
    assert user.sees("Play 2 pieces")
    assert user.sees("PLAYED 1 / 2")


def by_pillar(board):
    return bodies.Bonds(up=board.filled & board.filled >> board.grid.stride)


def test_a_new_gravity(monkeypatch, user):
    monkeypatch.setitem(GRAVITIES, "pillar", body_gravity(by_pillar))
    monkeypatch.setitem(GRAVITY, "pillar", Wording("Pillar", "Upright runs fall as one."))

    assert settle("AA  A.  ..", gravity="pillar", clear="none") == "..  A.  AA"
    user.app.edit(level_doc(board="XXX.X.XXXX", queue="T", goal={"kind": "rows", "count": 1}))
    user.click("tab:rules", "gravity:pillar")
    assert user.sees("Upright runs fall as one.")
    works_without_a_window(user.screen.document())
    user.click("tab:board", "gravity-preview", "view:all", "gravity:pillar")
    assert user.sees("Pillar gravity")


def test_a_new_clear_rule(monkeypatch, user):
    monkeypatch.setitem(CLEARS, "blast", ClearRule(blast))
    monkeypatch.setitem(CLEAR, "blast", ClearWording("Blast", "A full row blasts its neighbours"))

    assert settle("A.  BB  C.  D.", gravity="none", clear="blast") == "..  ..  ..  D."
    user.app.edit(level_doc(board="X......... XXX....XXX", queue="I", goal={"kind": "clear-board"}))
    assert prove(to_level(user.screen.document()), lambda: True).result == "impossible"
    user.click("tab:rules", "clear:blast")
    works_without_a_window(user.screen.document())
    user.keys("F5")
    user.wait(4)
    user.keys("Space")
    user.wait(2)
    assert user.sees("Solved")


def test_a_new_colour_rule(monkeypatch):
    monkeypatch.setitem(CLEARS, "squares", color_rule(squares))
    monkeypatch.setitem(CLEAR, "squares", ClearWording("Squares", "Two by two of one colour clear"))

    rules = {"clear": "squares", "colors": ["red"], "gravity": "block", "start_level": 0}
    goal = {"kind": "rows", "count": 2}
    works_without_a_window(level_doc(["?? ??"], queue="AA", goal=goal, seed=1, **rules))


def read_slashes(text):
    rows = text.removeprefix("slashes:").split("/")
    return [Imported({"name": "Slashes", "board": {"rows": rows}})]


@pytest.fixture
def slashes():
    IMPORTERS.append(Importer("a slashed board", read_slashes, r"slashes:\S+", suffixes=(".sl",)))
    yield
    IMPORTERS.pop()


def test_a_new_import_format(slashes, user, tmp_path, capsys):
    from game.cli.main import main

    assert main(["convert", "slashes:T/TT", "--to", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["board"]["rows"] == ["T.........", "TT........"]
    with pytest.raises(BadInputError, match=r"a fumen, .* or a slashed board"):
        read_text("something else")

    user.click("library", "search")
    user.window.set_clipboard_text("Try slashes:XX/X tonight")
    user.keys("Ctrl+V")
    assert user.sees("Slashes")
    user.click("close", "import")
    (tmp_path / "board.sl").write_text("slashes:X")
    user.enter("folder", tmp_path)
    assert user.sees("board.sl")
