"""The checks that scripts/lint runs on the whole game, tried here on small cases."""

from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog

from game.language import choice, tr
from game.language.choice import codes, language_for, own_name
from game.language.compiling import compiled
from game.language.text import said_in
from game.render import fonts
from scripts.catalogues import upkeep
from scripts.catalogues.bypasses import bypasses

ROWS = "{count} row by {name}", "{count} rows by {name}"


def template(*messages):
    made = Catalog()
    for message in messages:
        made.add(message)
    return made


def russian(tmp_path, *forms):
    file = tmp_path / "ru.po"
    catalogue = upkeep.updated(file, template(ROWS))
    catalogue[ROWS[0]].string = forms
    upkeep.write(file, catalogue)
    return file


def test_a_new_language_is_one_file_with_its_own_plurals(tmp_path):
    file = russian(tmp_path, *(f"{{name}}: {{count}} {word}" for word in ("ряд", "ряда", "рядов")))
    assert not [*upkeep.faults(upkeep.read(file), template(ROWS))]
    words = GNUTranslations(BytesIO(compiled(file)))
    found = [words.ngettext(*ROWS, count).split()[-1] for count in (21, 3, 11)]
    assert found == ["ряд", "ряда", "рядов"]


@pytest.mark.parametrize(
    ("last", "fault"),
    [
        ("{count}", "the place {name} is missing"),
        ("{name}", "the place {count} is missing"),
        ("{count} {имя}", "it has no place {имя}"),
        ("{count} {name} {name.upper}", "it has no place {name.upper}"),
        ("{count} {name", "it has a stray brace"),
        ("", "it is not translated"),
    ],
)
def test_a_faulty_translation_is_reported_and_never_shown(tmp_path, last, fault):
    file = russian(tmp_path, "{count} {name}", "{count} {name}", last)
    assert [*upkeep.faults(upkeep.read(file), template(ROWS))] == [f"{ROWS[0]!r}: {fault}"]
    assert GNUTranslations(BytesIO(compiled(file))).ngettext(*ROWS, 5) == ROWS[1]


def test_a_stale_catalogue_is_reported(tmp_path):
    catalogue = upkeep.read(russian(tmp_path, *["{count} {name}"] * 3))
    assert [*upkeep.faults(catalogue, template("New"))] == [
        "'New': it is not in the catalogue",
        f"{ROWS[0]!r}: the game no longer says this",
    ]


@pytest.mark.parametrize(
    "code",
    [
        'button(ui, box, "play", "Play", do)',
        'TIPS = {"a": "drops the piece"}',
        'p.text("or", box)',
        'host.tell(f"{name} has left.")',
        'label = f"{one} {other}"',
        'label = f"{score:,}"',
        'label = " ".join(parts)',
        'label = tr("Play") + more',
        'label = tr("Play").lower()',
        'label = tr(f"Play {name}")',
        'label = tr("Play {name}")',
        'label = tr("Clear {what}", what="rows")',
        'label = tr("Clear the ")',
        'raise BadInputError("it is empty")',
    ],
)
def test_a_sentence_that_bypasses_the_catalogue_is_reported(code):
    assert [*bypasses("game/ui/new.py", code)]


def test_messages_ids_and_keys_are_no_bypass():
    code = """
button(ui, box, f"row:{number}", trc("a verb", "Clear"), do, shortcut="Delete")
label = joined(" · ", [trn("{count} row", "{count} rows", rows), name])
query = "SELECT name FROM games"  # not shown
"""
    assert not [*bypasses("game/ui/new.py", code)]


@pytest.mark.parametrize("code", codes()[1:])
def test_the_games_own_fonts_have_every_character_of_a_language(code):
    characters = {*"".join(language_for(code, ()).catalogue._catalog.values()), *own_name(code)}
    assert [char for char in characters if not (char.isspace() or fonts.is_bundled(char))] == []
    assert not fonts.is_bundled("\u0e01")


def test_a_file_from_notepad_for_an_unknown_language_is_spoken(tmp_path, monkeypatch):
    lines = 'msgid ""', 'msgstr ""', "", "a slip", "", 'msgid "{count} up"', 'msgstr "↑{count}"'
    (tmp_path / "qq.po").write_text("\r\n".join(lines), encoding="utf-8-sig", newline="")
    monkeypatch.setattr(choice, "CATALOGUES", tmp_path)
    monkeypatch.setattr(choice, "codes", lambda: ("en", "qq"))
    language = language_for("", ("qq_QQ.UTF-8",))
    assert (own_name("qq"), said_in(language, tr("{count} up", count=1000))) == ("qq", "↑1,000")
