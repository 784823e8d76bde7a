import json

import pytest

from game.cli.main import main
from game.formats import limits
from game.formats.documents import write_json
from game.formats.importers.fumen.writing import write_page
from game.formats.sources import read_text
from tests.support.foreign import (
    ishikawa,
    notes_on,
    opened,
    png,
    pon2,
    puyop,
    quest,
    reading,
    refusal,
    rows_in,
    tetrio,
)

RED, GREEN = ishikawa(["RRR..."], ["RR"], "u01"), pon2(["GGG..."], ["GG"], "_0")
FUMEN, OTHER_FUMEN = write_page(["XXX......."], ""), write_page(["T........."], "")


def boards_in(text, *answers, **wishes):
    return [level["board"]["rows"][0] for level in opened(text, *answers, **wishes)["levels"]]


def test_links_and_codes_of_all_kinds_make_one_pack_in_their_order():
    text = f"{RED}, then\n{FUMEN} {quest(['LL........'])}\n{tetrio(['OO........'])}\n\n{GREEN}"
    assert boards_in(text) == ["RRR...", "XXX.......", "LL........", "OO........", "GGG..."]
    assert reading(text).format.startswith("an ishikawapuyo link, a fumen, a Techmino code")


def test_the_words_before_the_links_name_the_levels():
    named = opened(f"- Easy one: {RED}\n- [Green]({GREEN})")
    assert [level["name"] for level in named["levels"]] == ["Easy one", "Green"]
    for text in (
        f"Easy one\n{RED}\n\nGreen:\n{GREEN}",
        f'<a href="{RED}">Easy one</a><a href="{GREEN}">Green</a>',
    ):
        assert opened(text) == named
    numbered = opened(f"{RED},{GREEN}")
    assert [level["name"] for level in numbered["levels"]] == ["Puyo puzzle 1", "Puyo puzzle 2"]


def test_a_bad_link_is_named_by_its_line_and_keeps_no_other_out():
    text = f"{RED}\n\n{GREEN[:-8]}\n{GREEN}"
    assert boards_in(text) == ["RRR...", "GGG..."]
    assert "left out: line 3: it is a pon2 link, but it has been cut" in notes_on(text)
    assert "line 2: it is a pon2 link" in refusal(f"{RED[:-1]}\n{GREEN[:-8]}")


def test_fumens_are_a_pack_only_on_request_or_in_the_preview():
    text = f"{FUMEN}\nhttps://example.org/?{OTHER_FUMEN}"
    assert (rows_in(text), rows_in(text, page=2)) == ("XXX.......", "T.........")
    assert boards_in(text, "pack") == boards_in(text, guess=True) == ["XXX.......", "T........."]
    assert boards_in(FUMEN + "vhBAgHAgH", "pack") == ["XXX......."] * 3


def test_a_full_pack_says_where_the_next_begins(monkeypatch):
    monkeypatch.setattr(limits, "PACK_LEVELS", 3)
    text = f"{RED} {GREEN} " * 2
    assert "pages 4 to 4, as the pack is full; start another from page 4" in notes_on(text)
    assert boards_in(text, "pack", page=4) == ["GGG..."]


def test_a_pack_of_long_games_can_still_be_saved(monkeypatch):
    monkeypatch.setattr(limits, "OBJECTS", 700)
    text = " ".join(puyop([color * 6], ["RG"] * 100) for color in "RGBYPX")
    pack, warnings, _ = read_text(text)
    assert (len(pack.levels), "the pack is full" in warnings[0].cause) == (5, True)
    assert read_text(write_json(pack)).document == pack


def test_a_command_states_its_reading_and_takes_another(capsys, tmp_path):
    (path := tmp_path / "heart.png").write_bytes(png([".r.", "rrr"], 10))
    assert main(["convert", str(path), "--to", "text", "--width", "5"]) == 0
    out, err = capsys.readouterr()
    assert (out, "a picture, read as: board" in err, "--as shapes" in err) == (
        ".A...\nAAA..\n",
        True,
        True,
    )
    assert main(["convert", "##\n#.\n\n###", "--as", "shapes", "--to", "json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["shapes"]) == 2
    assert main(["convert", f"{RED} {GREEN}", "--page", "2", "--to", "text"]) == 0
    assert capsys.readouterr().out == "......\nGGG...\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([RED, "--as", "shapes"], 'it cannot be read as "shapes"'),
        (["#..#\n####", "--width", "3"], "it cannot be read 3 wide"),
        (["pairs", "--page", "2"], "it has no pages"),
        (["tools"], "it cannot be read: No such file"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(capsys, arguments, cause):
    assert main(["check", *arguments]) == 1
    assert cause in capsys.readouterr().err


def test_a_source_is_not_replaced_by_one_reading_of_it(capsys, tmp_path):
    (path := tmp_path / "links.txt").write_text(text := f"{RED} {GREEN}")
    assert main(["convert", str(path), "--to", "json", "-o", str(path)]) == 1
    assert (path.read_text(), "it is the source" in capsys.readouterr().err) == (text, True)
