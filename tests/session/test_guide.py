"""Hints that keep to one solution, and the reach that the key shows."""

import pytest

from game.engine.inputs import Action, taps
from game.engine.match import Match
from game.engine.playback import Recording
from game.formats.building import to_level
from game.formats.play.solutions import to_solution
from game.session import hints
from game.session.session import Session
from game.storage.folder import Library
from game.text.ideas import hint
from game.text.special_key import key_entries
from tests.support.boards import level_doc
from tests.support.desktop import wait_for
from tests.support.special_levels import bomb_level

LEFT, RIGHT, DOWN = Action.LEFT, Action.RIGHT, Action.DOWN
RULES = {"start_level": 0, "hold": False, "gravity": "row"}


def place(player, *actions):
    for action in (*actions, Action.DROP):
        for one in taps(action):
            player.apply(0, *one)
    for _ in range(90):
        player.tick()


def session_of(home, doc, *moves):
    match = Match(to_level(doc))
    for move in moves:
        place(match, *move)
    assert match.games[0].end.won
    return Session(
        Library(home, pytest.fail), doc.changed(solution=to_solution(Recording.of(match)))
    )


def ask(session):
    session.ask_for_hint()
    return wait_for(lambda: session.poll_hint() or session.hint.verdict, "the hint")


def test_on_the_stored_solution_hints_follow_it_without_a_search(home, monkeypatch):
    monkeypatch.delattr(hints, "ProofSearch")
    doc = level_doc(["##"], size=(4, 4), queue="AA", goal={"kind": "clear-board"}, **RULES)
    for first, second, cell in ((LEFT, RIGHT, (0, 0)), (RIGHT, LEFT, (2, 0))):
        session = session_of(home, doc, [first], [second])
        assert ask(session).moves[0].cells[0] == cell
        place(session, second)  # The same solution, in the other order.
        assert ask(session).moves[0].cells[0] == cell
        session.close()


def test_an_idea_moves_on_and_a_lost_player_is_led_back(home):
    goal = {"kind": "rows", "count": 1}
    doc = level_doc(["#"], "X...X ..X..", (5, 5), queue="AAAAA", goal=goal, **RULES)
    under_left, under_right = [LEFT, *[DOWN] * 6, LEFT], [RIGHT, *[DOWN] * 6, RIGHT]
    session = session_of(home, doc, under_left, [LEFT], under_right, [RIGHT])
    ask(session)
    said = hint(session.bearings.idea, True)
    assert ("lower piece 1" in said, said.endswith("goes for piece 3.")) == (True, True)
    place(session, *under_left)
    said = hint(session.bearings.idea, True)
    assert ("lower piece 3" in said, "goes for" in said) == (True, False)
    assert session.bearings.moves_before_idea == 1
    place(session)
    place(session)
    assert (ask(session).result, session.bearings.rest) == ("impossible", [])
    for left in (2, 1, 0):
        session.poll_hint()
        assert session.moves_to_undo == left
        if left:
            session.undo()
    for move in ([LEFT], under_right):
        place(session, *move)
    assert session.bearings.idea is None
    session.close()


def test_the_key_has_the_exact_reach_of_a_reaction():
    doc = bomb_level("b.....", queue=["I"])
    (blast,) = to_level(doc).rules.reactions
    reach = key_entries(to_level(doc))[0].reach
    columns, rows = reach.spans
    drawn = [[reach.covers(x, y) or not (x or y) for x in columns] for y in rows]
    assert drawn == [[bool(change) for change in row] for row in blast.make]
