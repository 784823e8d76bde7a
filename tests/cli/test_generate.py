"""The options and the report of `blockfall generate`."""

import json

import pytest

from game.cli.generate import generate
from game.cli.main import _options
from tests.support.hasty_puzzles import make_in_haste


@pytest.mark.parametrize(
    ("words", "pieces"),
    [
        ([], (4, 4)),
        (["--pieces", "3"], (3, 3)),
        (["--pieces=2-6"], (2, 6)),
        *((["--pieces", text], (2, 6)) for text in ("2-6", "2..6", "2–6", " 2 - 6 ", "2 to 6")),
        *((["--pieces", *text.split()], (2, 6)) for text in ("2 - 6", "2 -6", "2- 6", "2 to 6")),
    ],
)
def test_ranges_are_read_on_either_side_of_the_source(words, pieces):
    for source in ("tetrominoes", "-"):
        for arguments in ([source, *words], [*words, source]):
            options = _options(["generate", *arguments])
            assert (options.pieces, options.source) == (pieces, source)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6-2", "give the smaller number first: 2-6"),
        ("0-3", "at least 1 piece"),
        ("0", "at least 1 piece"),
        *((text, "a range such as 2-6") for text in ("2-", "-3", "2.5", "2,6", "2 6", "2-4-6", "")),
    ],
)
def test_other_ranges_are_refused_with_the_cause(text, cause, capsys):
    with pytest.raises(SystemExit) as stop:
        _options(["generate", "tetrominoes", "--pieces", text])
    assert (stop.value.code, cause in capsys.readouterr().err) == (2, True)


def test_it_tells_what_it_made(monkeypatch, capsys):
    make_in_haste(monkeypatch)
    status = generate(_options(["generate", "tetrominoes", "--levels", "2", "--pieces", "1..2"]))
    out, err = capsys.readouterr()
    heading, *lines = err.splitlines()
    assert (status, heading) == (0, "Made 2 puzzles. The difficulty is simulated.")
    levels = json.loads(out)["levels"]
    assert [len(level["queue"]) for level in levels] == [1, 2]
    for line, level, pieces in zip(lines, levels, ("1 piece ", "2 pieces"), strict=True):
        assert (level["name"] in line, pieces in line) == (True, True)
