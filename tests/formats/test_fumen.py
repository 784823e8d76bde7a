import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.fumen_levels import to_fumen
from game.formats.importers.fumen.finding import find_pages
from game.formats.importers.fumen.writing import write_page
from game.formats.problems import BadInputError
from game.formats.sources import read_text
from tests.support.boards import level_doc
from tests.support.foreign import reading

WRITTEN_BY_NPM = json.loads(
    (Path(__file__).parents[1] / "cases/fumen_written.json").read_text(encoding="utf-8")
)


def without_piece(text, page):
    return reading(text, "without-piece", "as-drawn", page=page).loaded


def test_published_strings_read_as_tetris_fumen_reads_them(outside_cases):
    for case in outside_cases("fumen.json"):
        first, last = (without_piece(case["text"], page) for page in (1, case["pages"]))
        found = (
            first.pages,
            list(first.document.board.rows),
            list(last.document.board.rows),
            first.document.description,
        )
        remark = "" if case["comment"].startswith("#Q=") else case["comment"]
        assert found == (case["pages"], case["rows"], case["last_rows"], remark), case["text"]
        assert first.document.rules.gravity == "row"


def test_we_write_what_the_npm_package_writes():
    for case in WRITTEN_BY_NPM["cases"]:
        assert write_page(case["rows"], case["comment"]) == case["text"]


@given(st.lists(st.text(".IOTSZJLX", min_size=10, max_size=10), max_size=22), st.text(max_size=30))
def test_what_is_written_reads_back(rows, comment):
    rows = ["....T.....", *rows]
    [page] = find_pages(write_page(rows, comment))
    assert (page.rows, page.comment) == (rows, comment)


def test_a_quiz_becomes_the_queue_and_the_queue_a_quiz():
    level = read_text(write_page([], "#Q=[O](T)SZ")).document
    assert level.queue == ("O", "T", "S", "Z")
    assert read_text(to_fumen(level.changed(queue=("I", "J")))[0]).document.queue == ("I", "J")


def test_a_quiz_moves_on_with_the_pages():
    pages = find_pages(WRITTEN_BY_NPM["quiz"])
    assert [page.queue for page in pages] == ["TIO", "TO", "O"]
    assert pages[2].rows == [".....T....", "IIIITTT..."]


def test_a_fumen_is_found_wrapped_in_a_message():
    text = write_page(["IOTSZJLX.."] * 5, "")
    assert (
        read_text(f"see\n{text[:30]}\n{text[30:]}\nthanks").document.board.rows
        == ("IOTSZJLX..",) * 5
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("v115@9gF8", "has been cut"), ("v115@", "has been cut"), ("v105@7eAA", "only v115 and v110")],
)
def test_a_bad_fumen_is_refused(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read_text(text)


def test_an_export_says_what_it_leaves_out_or_why_it_cannot_be_made():
    assert to_fumen(level_doc(board="IIX", gravity="row", start_level=0))[1] == []
    assert to_fumen(level_doc(["#"], "A", gravity="row", start_level=0))[1] == [
        "other colours, which become grey",
        "the shapes",
    ]
    with pytest.raises(BadInputError, match="this well is 7"):
        to_fumen(level_doc(size=(7, 20)))


QUIZZES = json.loads((Path(__file__).parents[1] / "cases/fumen_quizzes.json").read_text())


@pytest.mark.parametrize("case", QUIZZES, ids=lambda case: case["comments"][0])
def test_chained_quizzes_go_on_as_in_tetris_fumen(case):
    for page, comment in enumerate(case["comments"], 1):
        level = read_text(case["text"], page).document
        parts = [part for part in comment.split(";") if part != "#Q=[]()"] or [""]
        queue = [c for c in parts[0][3:] if c.isalpha()] if parts[0].startswith("#Q=") else []
        remark = "" if parts[-1].startswith("#Q=") else parts[-1]
        assert (list(level.queue or ()), level.description) == (queue, remark)


def in_parts(text, size, gap):
    return gap.join(text[at : at + size] for at in range(0, len(text), size))


MANGLED = {
    "spaces": lambda text: in_parts(text, 20, " "),
    "spaces for its marks": lambda text: text.replace("?", " "),
    "spaces for its pluses": lambda text: text.replace("+", " "),
    "CRLF": lambda text: in_parts(text, 30, "\r\n"),
    "quoted": lambda text: "| " + in_parts(text, 30, "\r\n| "),
}


@pytest.mark.parametrize("after", ["", " is a nice one I think", "\nthanks"])
@pytest.mark.parametrize("mangle", MANGLED.values(), ids=MANGLED)
def test_a_fumen_survives_chat_and_mail(mangle, after):
    texts = [case["text"] for case in (*WRITTEN_BY_NPM["cases"], *QUIZZES)]
    assert any("+" in text for text in texts)
    for text in texts:
        pages = read_text(text).pages
        assert read_text(mangle(text) + after, pages) == read_text(text, pages)


def test_a_cut_fumen_with_spaces_is_still_refused():
    text = write_page(["IOTSZJLX.."] * 5, "")
    with pytest.raises(BadInputError, match="the fumen cannot be read"):
        read_text(in_parts(text[:-9], 20, " "))


@pytest.mark.parametrize("size", range(6, 30))
def test_spaces_are_taken_for_pluses_only_where_that_reads_better(size):
    text = write_page(["XXXX..TTTX"], "hello there friend")
    assert find_pages(in_parts(text, size, " ") + " ok") == find_pages(text)
