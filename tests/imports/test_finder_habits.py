"""Fumens and patterns mean what they mean to solution-finder."""

import json

import pytest

from game.formats.importers.fumen.finding import find_pages
from game.formats.importers.fumen.options import pattern_in
from game.formats.importers.fumen.writing import write_page
from game.formats.play.queue_patterns import queues_in
from tests.formats.test_fumen import WRITTEN_BY_NPM
from tests.support.command import blockfall
from tests.support.foreign import notes_on, opened, rows_in

WITH_A_PIECE = "v115@RhF8DeF8Ne2RJ"
TWO_ROWS = ["XXXXXX....", "XXXXXX...."]
NAMES = list("IOTSZJL")


def tried(*arguments):
    status, out, _ = blockfall("solve", *arguments, "--json")
    assert status == 0
    return json.loads(out)["solved"], json.loads(out)["queues"]


def test_the_piece_of_a_page_lies_on_the_board():
    assert rows_in(WITH_A_PIECE, "without-piece") == " ".join(TWO_ROWS)
    assert rows_in(WITH_A_PIECE).count("J") == 4
    assert tried(WITH_A_PIECE, "--queues", "*") == (1, 7)


def test_the_answer_to_a_quiz_is_not_given_away():
    quiz = WRITTEN_BY_NPM["quiz"]
    assert (rows_in(quiz), rows_in(quiz, "with-piece")) == ("", "IIII......")


def test_a_piece_that_does_not_lock_is_only_shown():
    [locking], [shown] = find_pages("v115@vhATLJ"), find_pages("v115@vhATLn")
    assert locking.with_piece == shown.with_piece
    assert (rows_in("v115@vhATLJ"), rows_in("v115@vhATLn")) == ("....OO.... ....OO....", "")


@pytest.mark.parametrize("comment", ["4", "4 --patterns *p4", "-p *p4 -c 4", "--clear-line=4"])
def test_a_comment_gives_the_rows_to_clear(comment):
    goal = opened(write_page(TWO_ROWS, comment))["goal"]
    assert [(one["kind"], one.get("count")) for one in goal] == [("clear-board", None), ("rows", 4)]


@pytest.mark.parametrize("comment", ["4 ways to win", "1", "3", "100", "easy -p is all", "-o x"])
def test_other_comments_only_describe(comment):
    level = opened(write_page(TWO_ROWS, comment))
    assert (level["goal"]["kind"], level["description"], pattern_in(comment)) == (
        "endless",
        comment,
        "",
    )


def test_the_pattern_of_a_comment_is_tried_unless_another_is_given():
    # Two of I, O, J or L fill 2 by 4, and hold lets the first piece be passed over.
    assert tried(fumen := write_page(TWO_ROWS, "2 --patterns *,*")) == (4, 49)
    assert tried(fumen, "--queues", "T,O,O") == (1, 1)
    assert tried(write_page(TWO_ROWS, "2 -H avoid -p T,O,O O,O,T")) == (1, 2)


def test_an_option_that_is_not_followed_is_named():
    assert "--drop harddrop" in notes_on(write_page(TWO_ROWS, "2 -d harddrop"))
    assert notes_on(write_page(TWO_ROWS, "2 -d softdrop -fc 10")) == ""


@pytest.mark.parametrize("text", ["'T,*; I,*'", '"T,*; I,*"', "‘T,*; I,*’", "'T,*'; 'I,*'"])
def test_quotes_around_a_pattern_mean_nothing(text):
    assert queues_in(text, NAMES) == [(first, second) for first in "TI" for second in NAMES]


def test_a_quoted_name_and_a_quiz_are_patterns():
    assert queues_in('"a,b"', ["a", "b", "a,b"]) == [("a,b",)]
    assert queues_in("#Q=[O](T)SZ", NAMES) == [("O", "T", "S", "Z")]


def test_a_file_of_patterns(tmp_path):
    (file := tmp_path / "patterns.txt").write_bytes("# 二つ\r\nO,O\r\nT,O\r\n".encode("utf-16"))
    assert tried(write_page(TWO_ROWS, ""), "--queues", file) == (1, 2)
