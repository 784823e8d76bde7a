"""Bytes become text, whichever editor saved them."""

import json

import pytest

from game.formats.model.json_data import to_data
from game.formats.problems import BadInputError
from game.formats.sources import read_bytes

UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"


def name_read(name, encoding, before=""):
    text = json.dumps({"shapes": [{"rows": ["##"]}], "name": name}, ensure_ascii=False)
    return to_data(read_bytes((before + text).encode(encoding)).document)["name"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("落ち物パズル", "cp932"),
        ("落ち物パズル", "euc_jp"),
        ("俄罗斯方块", "gb18030"),
        ("뿌요뿌요", "cp949"),
        ("Größe", "cp1252"),
        ("Zoë’s “T”", "cp1252"),
    ],
)
def test_a_name_in_a_code_page_of_windows(name, encoding):
    assert name_read(name, encoding) == name


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_never_taken_for_a_code_page(encoding):
    for name in "é", "Ã©", "😀", "落", "한", "+AGE-", "~{ab~}", "<meta charset=shift_jis>é":
        assert name_read(name, encoding) == name


def test_one_accent_at_the_end_of_a_large_file():
    assert name_read("Café", "utf-8", before=" " * 1_000_000) == "Café"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(range(256)), "it is not text"),
        (b'{"name": "\x81"}', "byte 10: .* Save it as UTF-8"),
    ],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(BadInputError, match=cause):
        read_bytes(data)
