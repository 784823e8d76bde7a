"""A card opens from its pixels alone, and says why when it cannot."""

import struct
import zlib
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
import zxingcpp
from PIL import Image, ImageFilter
from PIL.PngImagePlugin import PngInfo

from game.cli.main import main
from game.formats.codecs import card_code
from game.formats.documents import read_data, write_json
from game.formats.problems import BadInputError
from game.formats.sources import read_bytes, read_file, write_card_code, write_code
from game.render.card import card_of, card_png
from game.render.card_stub import code_picture
from game.replays.highlight import highlight_of
from tests.support.boards import SAMPLE
from tests.support.humans import recorded
from tests.support.posting import chat, pixels_of, posted, saved, scaled

STORED = Path(__file__).parents[1] / "compatibility"
LEVEL = read_data(SAMPLE).document


def with_noise(count):
    return read_data(SAMPLE | {"noise": Random(1).randbytes(count).hex()}).document


@cache
def card():
    return card_png(LEVEL)


def refusal(data):
    with pytest.raises(BadInputError) as caught:
        read_bytes(data)
    return caught.value.problems[0].cause


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_posted_card_opens(kind):
    assert read_bytes(posted(card(), kind=kind)).document == LEVEL


def test_the_largest_code_survives_the_crudest_filter():
    doc = with_noise(2400)
    assert 2810 < len(write_card_code(doc)) <= card_code.MOST_BYTES
    assert read_bytes(posted(card_png(doc), Image.Resampling.NEAREST)).document == doc


def test_a_code_of_the_most_bytes_can_be_drawn():
    code = Random(0).randbytes(card_code.MOST_BYTES)
    assert zxingcpp.read_barcode(code_picture(code)).bytes == code


def test_a_stored_posted_card_gives_its_level():
    folder = STORED / "version-3"
    assert (
        read_file(folder / "posted-card.jpg").document
        == read_file(folder / "posted-card.json").document
    )


def test_the_cards_of_a_screenshot_are_its_pages():
    other = LEVEL.changed(name="Other")
    small = scaled(code_picture(write_card_code(other)), 0.33)
    data = saved(chat((960, 480), scaled(pixels_of(card()), 0.5), small, ground="white"))
    first, second = read_bytes(data), read_bytes(data, 2)
    assert (first.pages, {first.document.name, second.document.name}) == (2, {LEVEL.name, "Other"})


def test_too_large_a_document_has_no_code_and_the_command_says_so(tmp_path, capsys):
    (source := tmp_path / "large.json").write_text(write_json(doc := with_noise(3000)))
    assert main(["convert", str(source), "--to", "png", "-o", str(tmp_path / "card.png")]) == 0
    assert "Send the file" in capsys.readouterr().err
    png = (tmp_path / "card.png").read_bytes()
    assert read_bytes(png).document == doc
    assert not zxingcpp.read_barcodes(pixels_of(png), zxingcpp.QRCode, return_errors=True)
    assert "stripped" in refusal(saved(scaled(pixels_of(png), 0.3)))
    assert card_of(LEVEL).survives_posting


@pytest.mark.parametrize("release", ["version-1", "version-2"])
def test_a_released_card_that_was_stripped_says_so(release):
    picture = scaled(pixels_of((STORED / release / "card.png").read_bytes()), 0.15)
    assert "earlier release" in refusal(saved(picture))


def test_an_unreadable_code_is_named_as_the_cause():
    blurred = scaled(pixels_of(card()), 0.25).filter(ImageFilter.GaussianBlur(2))
    assert "code on this card is too small, blurred" in refusal(saved(blurred))
    covered = code_picture(write_card_code(LEVEL))
    covered.paste("#10131f", (60, 60, covered.width - 60, covered.height - 20))
    assert "code in this picture is too small" in refusal(saved(covered))


def test_a_card_whose_data_is_damaged_opens_from_its_pixels():
    (data := PngInfo()).add_text("blockfall", write_code(LEVEL)[:79])
    code_picture(write_card_code(LEVEL)).save(file := BytesIO(), "PNG", pnginfo=data)
    assert read_bytes(file.getvalue()).document == LEVEL


def test_another_qr_code_is_not_followed_even_to_a_share_code():
    assert "not that of a card" in refusal(saved(code_picture(write_code(LEVEL).encode())))


def test_no_change_of_a_byte_gives_a_document():
    code = write_card_code(LEVEL)
    for at in range(len(card_code.MARK), len(code)):
        for damaged in (code[:at], code[:at] + bytes([code[at] ^ 4]) + code[at + 1 :]):
            with pytest.raises(BadInputError):
                card_code.unpack(damaged)


@pytest.mark.parametrize("side", [7000, 60_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    png = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    huge = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    assert "limit of 40 million pixels" in refusal(huge)


def test_a_replay_is_shown_by_its_largest_clear_unless_it_is_a_puzzle():
    data = {"shapes": {"shapes": [{"name": "O", "rows": ["##", "##"]}]}, "well": {"width": 4}}
    level = read_data(data | {"board": {"rows": ["#..#"]}, "rules": {"gravity": "row"}}).document
    inputs = "drop 60 left drop 60 right drop 60"
    assert highlight_of(recorded(level.changed(queue=("O",) * 3), inputs)) is None
    inputs = "left drop 60 right drop 60 drop 60"
    moment = highlight_of(recorded(level, inputs))
    assert (moment.lit, moment.lock.tally.pieces) == (moment.board.grid.box(0, 1, 4, 2), 2)
