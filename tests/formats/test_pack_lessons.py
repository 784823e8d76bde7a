"""The bundled puzzles ask for no move before they have taught it."""

import re

from game.formats.documents import bundled_pack
from game.formats.model import bundled

LESSONS = "9-moves"


def goes_under_a_roof(level):
    """The prover lowers a falling piece only to slide or spin it."""
    return level.rules.entry == "drop" and "down" in level.solution.inputs.split()


def needing_a_lesson(packs):
    return [one for name in packs for one in bundled_pack(name).levels if goes_under_a_roof(one)]


def test_no_puzzle_before_the_lessons_needs_a_slide_or_a_spin():
    packs = bundled.puzzle_packs()
    assert [one.name for one in needing_a_lesson(packs[: packs.index(LESSONS)])] == []


def test_a_puzzle_that_needs_a_slide_or_a_spin_says_so():
    levels = needing_a_lesson(bundled.puzzle_packs())
    assert len(levels) > 20
    silent = [one.name for one in levels if not re.search("slide|spin", one.description.lower())]
    assert silent == []
