import json
import re
import textwrap
import zlib
from io import BytesIO

import jsonschema
import pytest
from hypothesis import given, settings
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from game.formats.building import to_level
from game.formats.codecs import codes
from game.formats.documents import read_data, read_json, write_json
from game.formats.model import bundled
from game.formats.model.kinds import KINDS
from game.formats.model.replay import ReplayDoc
from game.formats.play.solutions import why_unproven
from game.formats.problems import BadInputError
from game.formats.schemas import schemas
from game.formats.sources import read_bytes, read_text, write_code
from game.render.card import card_png
from game.replays.review import Review
from tests.support.boards import SAMPLE
from tests.support.command import blockfall
from tests.support.documents import bundled_packs, documents

LEVEL = read_data(SAMPLE).document
CODE = write_code(LEVEL)


@settings(max_examples=60)
@given(documents)
def test_a_document_comes_back_byte_for_byte_through_json_code_and_card(doc):
    canonical = write_json(doc)
    for carrier in (canonical.encode(), write_code(doc).encode(), card_png(doc)):
        assert write_json(read_bytes(carrier).document) == canonical


@pytest.mark.parametrize(
    "message",
    [
        f"try {{this}} one: {CODE} and tell me",
        f"```\n{CODE}\n```",
        f"<https://example.org/#{CODE}>.",
        "\r\n".join(textwrap.wrap(CODE, 7)) + "\r\nthanks",
        textwrap.indent(textwrap.fill(CODE, 70), "> "),
        f"{CODE[:50]} oops, again: {CODE}",
    ],
    ids=range(6),
)
def test_a_code_is_found_inside_a_message(message):
    assert read_text(message).document == LEVEL


def test_any_cut_or_altered_character_is_reported():
    for at in range(len(codes.PREFIX), len(CODE)):
        with pytest.raises(BadInputError, match="cut"):
            read_text(CODE[:at])
        if at > len(codes.PREFIX):
            with pytest.raises(BadInputError, match="altered"):
                read_text(CODE[:at] + "ab"[CODE[at] == "a"] + CODE[at + 1 :])


def test_a_document_that_quotes_a_code_is_still_itself():
    assert (
        read_text(json.dumps(SAMPLE | {"name": "Mine", "description": CODE})).document.name
        == "Mine"
    )


def test_every_bundled_puzzle_fits_a_chat_message():
    for level in (level for pack in bundled_packs() for level in pack.levels):
        assert re.fullmatch(r"[A-Za-z0-9-]{1,2000}", write_code(level)), level.name


def test_a_code_that_unpacks_to_too_much_is_refused():
    with pytest.raises(BadInputError, match="unpacked, it is larger"):
        read_text(codes.pack(b" " * (17 << 20)))


@pytest.mark.parametrize("add", [PngInfo.add_text, PngInfo.add_itxt])
def test_a_card_whose_text_was_recompressed_still_opens(add):
    add(data := PngInfo(), "blockfall", CODE, zip=True)
    Image.new("RGB", (1, 1)).save(file := BytesIO(), "PNG", pnginfo=data)
    assert zlib.compress(CODE.encode())[:20] in file.getvalue()
    assert read_bytes(file.getvalue()).document == LEVEL


def test_convert_goes_round_through_every_form(tmp_path):
    _, code, _ = blockfall("convert", "-", "--to", "code", given=json.dumps(SAMPLE))
    assert blockfall("convert", code.strip(), "--to", "png", "-o", tmp_path / "card.png")[0] == 0
    assert blockfall("convert", tmp_path / "card.png", "--to", "json") == (0, write_json(LEVEL), "")
    status, text, notes = blockfall("convert", tmp_path / "card.png", "--to", "fumen")
    assert (status, text[:5], "the goal" in notes) == (0, "v115@", True)
    assert blockfall("convert", text.strip(), "--to", "json", "--page", 2)[0] == 1


def test_the_published_schemas_are_current_and_accept_the_bundled_files():
    validators = {}
    for name, text in schemas().items():
        assert bundled.text("schemas", name.removesuffix(".json")) == text
        jsonschema.Draft202012Validator.check_schema(json.loads(text))
        validators[name.partition(".")[0]] = jsonschema.Draft202012Validator(json.loads(text))
    for folder in ("shapes", "modes", "packs"):
        for name in bundled.names(folder):
            data = json.loads(bundled.text(folder, name))
            validators[data["format"]].validate(data)
    validators["blockfall-level"].validate(SAMPLE)
    faults = [{"well": {"width": 41}}, {"rules": {"gravity": "up"}}, {"queue": 5}]
    faults += [{"goal": [{"kind": "win"}]}, {"rules": {"scoring": {"clears": [-1]}}}]
    faults += [{"stages": [{"rules": rules}]} for rules in ({"gravity": "up"}, {"tray": 99})]
    assert [one for one in faults if validators["blockfall-level"].is_valid(SAMPLE | one)] == []


def test_the_examples_in_the_format_page_load_without_warnings(request):
    page = (request.config.rootpath / "docs/file-format.md").read_text(encoding="utf-8")
    examples = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    docs, warnings, _ = zip(*map(read_json, examples), strict=True)
    assert ({type(doc) for doc in docs}, any(warnings)) == ({*KINDS.values()}, False)
    for doc in docs:
        if isinstance(doc, ReplayDoc):
            assert Review(doc).work().false_claims == []
        elif solution := getattr(doc, "solution", None):
            assert why_unproven(to_level(doc), solution) == ""
