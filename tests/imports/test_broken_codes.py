"""A link or code that chat or mail has broken is read whole, or refused."""

from random import Random

import pytest

from game.formats.importers.fumen.finding import find_pages
from game.formats.problems import BadInputError
from tests.formats.test_fumen import QUIZZES, WRITTEN_BY_NPM, in_parts
from tests.support import foreign
from tests.support.foreign import opened, random_stack, refusal

SAID = [
    "",
    " is it",
    " lol",
    "\nthanks",
    " 2nd try, by Bob",
    "\n2. GTR",
    " so it is lost",
    " 12",
    " 19840",
]
FUMENS = [WRITTEN_BY_NPM["quiz"], *(case["text"] for case in QUIZZES)]


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_a_fumen_in_short_parts_keeps_all_its_pages(size):
    for text in FUMENS:
        for after in SAID:
            assert find_pages(text[:5] + in_parts(text[5:], size, " ") + after) == find_pages(text)


@pytest.mark.parametrize(
    "text", ["v115@vhCAgHAgH", "v115@vhA AgH 9gF 8De", "v115@vhAAgH\n9g" + "F8De" * 6]
)
def test_a_fumen_that_goes_on_and_is_cut_is_refused(text):
    assert "cut" in refusal(text)


def codes(seed):
    """Each with the place from which it may be broken."""
    random = Random(seed)
    rows = random_stack(random, most=10)
    pairs = ["".join(random.choices("RGBY", k=2)) for _ in range(8)]
    bags = "".join(random.sample("iotszjl", 7) + random.sample("iotszjl", 7))
    yield foreign.puyop(rows, pairs), 25
    yield foreign.ishikawa(rows, pairs), 40
    yield foreign.ishikawa(rows, pairs).replace("pn.html", "ps.html").removesuffix("__u03"), 40
    yield foreign.pon2(rows, pairs), 50
    yield foreign.nexus(rows), 48
    yield foreign.tetrio(["XXXX..XXXX"], f"?{bags * 2}?t"), 380
    yield "Techmino SEQ:" + "".join(random.choices("abcdefg", k=30)), 15
    yield foreign.quest(["XXXX..XXXX"], "abcdefgabc"), 16


def as_read(text):
    try:
        return opened(text)
    except BadInputError:
        return None


@pytest.mark.parametrize("seed", range(4))
def test_words_after_a_code_change_nothing(seed):
    for code, _ in codes(seed):
        clean = opened(code)
        assert [after for after in SAID if as_read(code + after) != clean] == [], code


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("gap", [" ", "\n", "\n> "])
def test_a_broken_code_is_whole_or_refused(seed, gap):
    for code, start in codes(seed):
        for size in 3, 100:
            text = code[:start] + gap + in_parts(code[start:], size, gap) + " thanks"
            assert as_read(text) in (None, opened(code)), text
