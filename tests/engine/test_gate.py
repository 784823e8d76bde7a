"""A field or a value that a shortcut does not know turns it off."""

from dataclasses import dataclass, replace

import pytest

from game.engine.board.board import Board
from game.engine.rules.gate import STANDARD, WITH_REACTIONS, Known
from game.engine.rules.relevance import Relevance
from game.engine.rules.rules import Rules
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model import bundled
from tests.support.boards import level
from tests.support.small_levels import LEGEND, later_level


def not_knowing(kind, name):
    known = {key: values for key, values in STANDARD.fields[kind].items() if key != name}
    return Known({**STANDARD.fields, kind: known})


def test_every_bundled_mode_and_random_level_has_its_shortcuts():
    levels = [to_level(bundled_mode(name)) for name in bundled.names("modes")]
    for one in levels + [later_level("rows", seed) for seed in range(30)]:
        is_plain = not any(part.rules.specials or part.rules.reactions for part in one.parts)
        assert WITH_REACTIONS.admits(one)
        assert STANDARD.admits(one) == (is_plain and not any(part.fails for part in one.parts))


def test_an_unknown_field_passes_only_at_its_default():
    known = not_knowing(Rules, "fade")
    assert (known.admits(level()), known.admits(level(fade=100))) == (True, False)
    assert not known.admits(level(stages=[{}, {"rules": {"fade": 100}}]))


@pytest.mark.parametrize("kind", STANDARD.fields, ids=lambda kind: kind.__name__)
def test_every_part_of_a_level_is_looked_at(kind):
    stage = {"queue": ["T"], "garbage": {"start": 1}, "goal": {"kind": "rows", "count": 1}}
    subject = level(stages=[stage], scoring="modern", attack="modern")
    assert STANDARD.admits(subject)
    assert not STANDARD.where(kind, **{next(iter(STANDARD.fields[kind])): []}).admits(subject)


def test_a_new_value_of_a_known_field_does_not_pass():
    subject = level()
    assert not STANDARD.admits(replace(subject, rules=replace(subject.rules, entry="side")))


def test_the_board_of_a_game_in_progress_counts_too():
    known, tough = not_knowing(Board, "tough"), level(board="H...", legend=LEGEND, clear="groups")
    assert (known.admits(level()), known.admits(level(), tough.board)) == (True, False)


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="gravty"):
        STANDARD.where(Rules, gravty=["block"])


def test_colours_and_pieces_matter_under_rules_that_are_not_known():
    @dataclass(frozen=True)
    class Later(Rules):
        magnets: tuple = ()

    subject = level(gravity="row")
    assert Relevance.of(subject) == (False, False)
    assert Relevance.of(replace(subject, rules=Later(gravity="row"))) == (True, True)


@pytest.mark.parametrize(
    "kind", sorted(WITH_REACTIONS.fields.keys() - STANDARD.fields.keys(), key=str), ids=str
)
def test_every_part_of_a_reaction_is_looked_at(kind):
    also = {"in": "row", "find": "#", "make": "x"}
    reactions = [{"when": "lock", "find": ["#"], "make": ["x"], "also": also}]
    sprinkle = [{"special": "ice", "every": 2}]
    subject = level(specials=[{"name": "ice"}], sprinkle=sprinkle, reactions=reactions)
    assert WITH_REACTIONS.admits(subject)
    field = next(iter(WITH_REACTIONS.fields[kind]))
    assert not WITH_REACTIONS.where(kind, **{field: []}).admits(subject)


@pytest.mark.parametrize(
    ("fields", "matter"),
    [
        ({"find": ["#"], "make": ["x"]}, False),
        ({"find": ["."], "make": ["N"], "changes": {"N": {"new": True, "color": "red"}}}, False),
        ({"find": ["#"], "make": ["N"], "changes": {"N": {"color": "red"}}}, True),
        ({"find": ["aa"], "make": ["xx"]}, True),
        ({"find": ["T"], "make": ["x"], "tests": {"T": {"color": "red"}}}, True),
        ({"find": ["T"], "make": ["x"], "tests": {"T": {"inert": False}}}, True),
        (
            {"find": ["#"], "make": ["?"], "tests": {"T": {"color": "red"}}}
            | {"also": {"in": "row", "find": "T", "make": "x"}},
            True,
        ),
    ],
)
def test_colours_matter_to_a_reaction_that_reads_them(fields, matter):
    assert Relevance.of(level(reactions=[{"when": "lock", **fields}])).colors == matter


def test_a_board_stays_whole_where_reactions_can_make_cells_without_end():
    grow = {"find": ["."], "make": ["N"], "changes": {"N": {"new": True, "color": "red"}}}
    levels = (level(gravity="row", reactions=[grow | {"when": when}]) for when in ("turn", "rest"))
    assert list(map(Relevance.of, levels)) == [(False, False), (True, True)]
