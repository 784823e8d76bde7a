"""What the bundled journey promises."""

from game.engine.rules.gravity import GRAVITIES
from game.formats.building import to_level
from game.formats.documents import bundled_pack
from game.formats.play.solutions import why_unproven
from game.formats.sources import read_bundled
from game.render.tilings import is_tiling
from game.storage.opponents import record_key
from tests.support.documents import bundled_packs

JOURNEY = bundled_pack("journey")


def test_it_checks_without_a_warning_and_is_complete_as_stored():
    assert read_bundled("journey")[:2] == (JOURNEY, [])


def test_it_visits_everything():
    levels = [*map(to_level, JOURNEY.levels)]
    parts = [part for level in levels for part in level.parts]
    assert len(levels) >= 48
    assert {part.rules.gravity for part in parts if part.mode_traits.has_grid} == {*GRAVITIES}
    assert {level.mode for level in JOURNEY.levels} == {"solo", "versus", "tower"}
    assert sum(any(part.rules.reactions for part in level.parts) for level in levels) >= 12
    assert any(part.rules.matches_colors for part in parts)
    assert any(map(is_tiling, levels))


def test_every_puzzle_is_proven_and_every_level_is_its_own():
    for doc in JOURNEY.levels:
        if doc.is_puzzle or doc.solution:
            assert why_unproven(to_level(doc), doc.solution) == "", doc.name
    assert len({*map(record_key, JOURNEY.levels)}) == len(JOURNEY.levels)
    names = [level.name for pack in (JOURNEY, *bundled_packs()) for level in pack.levels]
    assert len({*names}) == len(names)


def test_each_chapter_is_a_place_of_its_own_and_lets_two_levels_be_left_out():
    chapters = JOURNEY.chapters
    for field in ("backdrop", "music"):
        assert len({getattr(one.look, field) for one in chapters} - {None}) == len(chapters)
    assert all(one.name and one.story and one.ending for one in chapters)
    assert all(level.gives_a_medal and level.description for level in JOURNEY.levels)
    for number, span in enumerate(JOURNEY.chapter_spans):
        assert chapters[number].medals == span.start - 2 * number


def test_the_keys_come_one_at_a_time():
    kinds = {"cw": "turn", "ccw": "turn", "half": "turn", "hold": "hold", "flip": "flip"}
    kinds["down"], known = "slide", []
    for number, doc in enumerate(JOURNEY.levels):
        words = (word.lstrip("+") for word in (doc.solution.inputs if doc.solution else "").split())
        by_mouse = {"slide", "hold"} if doc.rules.entry == "place" else set()
        new = {kinds[word] for word in words if word in kinds} - {*known} - by_mouse
        assert len(new) <= (number > 0), doc.name
        known += new
    assert known == ["turn", "hold", "slide", "flip"]
