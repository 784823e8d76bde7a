import pickle
import plistlib
from datetime import date
from types import SimpleNamespace

import pytest

from game.language import (
    all_of,
    altered,
    as_a_sentence,
    capitalized,
    day,
    decimal,
    joined,
    number_in,
    percent,
    sentences,
    shown,
    tr,
    trn,
    whole,
    with_details,
    with_label,
)
from game.language.breaks import character_starts
from game.language.choice import language_for
from game.language.text import said_in, speak
from game.render import fonts
from game.systems.languages import system_languages
from game.text.numbers import clock
from game.ui.toolkit.box import Box
from game.ui.toolkit.text_fit import Typesetter
from tests.support.proofreading import in_catalogue


def said(tag, text):
    return said_in(language_for("", (tag,)), text)


def points(count):
    return trn("{count} point", "{count} points", count)


@pytest.mark.parametrize(
    ("variables", "setting", "code"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "", "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "es_AR.UTF-8@euro"}, "", "es"),
        ({"LANG": "ja_JP.UTF-8", "LANGUAGE": "xx:zh_CN:en"}, "", "zh_CN"),
        ({"LANG": "ja_JP.UTF-8", "LANGUAGE": "en_GB:es"}, "", "en"),
        ({"LANGUAGE": "zh-Hans-SG"}, "", "zh_CN"),
        ({"LANG": "zh_TW.UTF-8"}, "", "en"),
        ({"LANGUAGE": "zh-Hant-US:ja-US"}, "", "ja"),
        ({"LANG": "es_../x"}, "", "es"),
        ({"LANG": "C"}, "", "en"),
        ({}, "es", "es"),
        ({"LANG": "ja_JP.UTF-8"}, "en", "en"),
        ({"LANG": "ja_JP.UTF-8"}, "../gone", "ja"),
    ],
)
def test_the_setting_and_then_the_system_choose(monkeypatch, variables, setting, code):
    monkeypatch.setattr("game.systems.languages.sys", SimpleNamespace(platform="linux"))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language_for(setting, system_languages()).code == code


def test_a_mac_gives_its_list_of_preferred_languages(monkeypatch, tmp_path):
    monkeypatch.setattr("game.systems.languages.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.delenv("LANGUAGE")
    assert language_for("", system_languages()).code == "en"
    (file := tmp_path / "Library/Preferences/.GlobalPreferences.plist").parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["xx-DE", "es-419", "en"]}))
    assert language_for("", system_languages())[:2] == ("es", "es_419")


def test_each_language_has_its_own_plurals():
    assert [said("es", points(n)) for n in (0, 1, 2, 10**6)] == [
        *("0 puntos", "1 punto", "2 puntos", "1.000.000 puntos")
    ]
    assert [said("ja", points(n)) for n in (1, 2)] == ["1点", "2点"]


def test_a_sentence_stays_english_as_a_string_and_survives_a_worker():
    speak(language_for("ja", ()))
    text = pickle.loads(pickle.dumps(joined(" · ", [points(2), altered(tr("Close"), str.upper)])))
    assert (text, shown(str(ValueError(text)))) == ("2 points · CLOSE", "2点 · 閉じる")


@pytest.mark.parametrize("name", ["Close", "{name}", "{0.__class__}", "{", "%s %(name)s"])
def test_a_users_text_is_neither_translated_nor_a_pattern(name):
    pattern = language_for("es", ()).catalogue.gettext("{name} has left.")
    assert "has left" not in pattern
    sentence = in_catalogue("es", "{name} has left.").replace("{name}", name)
    assert said("es", tr("{name} has left.", name=name)) == sentence
    assert said("es", name) == name


def test_numbers_dates_and_lists_follow_the_language_and_the_country():
    texts = whole(1234567), decimal(2.5), percent(0.25), clock(3750), day(date(2026, 3, 9))
    assert texts == ("1,234,567", "2.5", "25%", "1:02.50", "2026-03-09")
    spanish = ["1.234.567", "2,5", "25\xa0%", "1:02,50", "9/3/2026"]
    assert [said("es_ES", text) for text in texts] == spanish
    assert [said("es_MX", text) for text in texts[:2]] == ["1,234,567", "2.5"]
    assert said("ja", texts[-1]) == "2026/3/9"
    assert [said(tag, all_of("ABC")) for tag in ("es", "zh")] == ["A, B y C", "A、B和C"]
    assert sentences("Gone.", "", "終わり。", "また。") == "Gone. 終わり。また。"
    assert capitalized("¿qué?") == "¿Qué?"


@pytest.mark.parametrize(
    ("code", "typed", "number"),
    [
        ("es", "0,5", 0.5),
        ("es", "0.5", 0.5),
        ("es", "12.000", 12000),
        ("ja", " １２。５ ", 12.5),
        ("en", "12,000", 12000),
        ("en", "1,5", None),
        ("en", "nan", None),
        ("en", "1e999999999", None),
        ("es", "", None),
    ],
)
def test_a_typed_number_is_read_as_it_is_meant(code, typed, number):
    speak(language_for(code, ()))
    assert number_in(typed) == number


@pytest.mark.parametrize("width", range(70, 200, 9))
def test_japanese_wraps_anywhere_but_at_its_marks_and_within_a_latin_word(width):
    text = "「ちょっと」待って、BlockFallのピースを（ゆっくり）落とそう。できた！"
    lines = fonts.wrapped(text, 14, False, width, 20)
    assert "".join(lines) == text and any("BlockFall" in line for line in lines)
    assert not any(line[0] in "、。！」）ょっー" or line[-1] in "「（" for line in lines)
    assert all(fonts.text_width(line, 14) <= width for line in lines)
    assert len(lines) <= 2 * fonts.text_width(text, 14) / width + 1


@pytest.mark.parametrize(
    ("characters", "lines"),
    [
        (24, ("まだ何もありません。下にファイル名を入力して", "ください。")),
        (18, ("まだ何もありません。", "下にファイル名を入力してください。")),
        (15, ("まだ何もありません。下に", "ファイル名を入力してください。")),
        (14, ("まだ何もありません。下にファ", "イル名を入力してください。")),
    ],
)
def test_japanese_breaks_by_its_sense_where_that_takes_no_more_lines(characters, lines):
    assert fonts.wrapped("".join(lines), 14, False, 14 * characters + 1, 9) == lines


@pytest.mark.parametrize(
    "lines",
    [
        ("方块整体下落，", "被消除切开。"),
        ("每个方格都是连锁的", "一环。"),
        ("这里还有未保存的更改", "（10:58）"),
    ],
)
def test_chinese_breaks_after_a_clause_and_strands_no_character(lines):
    assert fonts.wrapped("".join(lines), 14, False, 14 * 11 + 1, 9) == lines


@pytest.mark.parametrize(
    ("characters", "lines"),
    [
        (19, ("目標を達成する前にピースが", "なくなりました。")),
        (11, ("40ラインの", "タイムアタック")),
        (17, ("ブロック：色や種類を", "問わないブロックです。")),
        (8, ("消除 2 个", "“桜もち”")),
    ],
)
def test_no_short_name_or_katakana_word_is_parted_and_no_ending_stranded(characters, lines):
    assert fonts.wrapped("".join(lines), 14, False, 14 * characters - 9, 9) == lines


def test_larger_text_grows_less_rather_than_break_badly():
    text, box = "カードをドロップします", Box(0, 0, 130, 48)
    found = Typesetter(1).paragraph(text, box, 16, 1.3)
    assert found.size > 16 and found.lines == ("カードを", "ドロップします")


def test_quotation_marks_are_wide_only_while_the_language_is_chinese():
    text = "点击“试玩”"
    for code in ("en", "zh_CN", "en"):
        speak(language_for(code, ()))
        is_wide = code == "zh_CN"
        assert (fonts.text_width(text, 20) == 120) == is_wide
        assert len(fonts.wrapped(text, 20, False, 110, 3)) == 1 + is_wide
        assert (fonts.shortened(text, 20, False, 110) != text) == is_wide


@pytest.mark.parametrize(("word", "is_raised"), [("中", True), ("a", False)])
def test_an_ellipsis_is_at_half_height_after_japanese_or_chinese(word, is_raised):
    mask = fonts.text_mask(word + "…", 40)
    dots = mask.crop((mask.width - 16, 0, mask.width, mask.height)).getbbox()
    assert (dots[3] < 36) == is_raised


def test_a_cut_never_falls_inside_a_character():
    text = "🇯🇵か\u3099" * 20
    for width in range(40, 90, 3):
        assert len(fonts.shortened(text, 14, False, width)) - 1 in character_starts(text)


def test_labels_details_and_stops_take_the_languages_own_signs():
    text = as_a_sentence(with_label("a", with_details("b", "c", "", "d")))
    assert (text, said("ja", text)) == ("A: b (c, d).", "a：b（c、d）。")
    assert with_label("", "b") == with_label("b", "") == with_details("b", "") == "b"
