"""The panel over the levels: what the pack, or one chapter of it, says and looks like."""

from functools import cache, partial

from editor.model.pack.chapters import kind_of_pack, usual_medals, with_chapter_fields, with_medals
from editor.model.pack.session import PackSession
from editor.screens.parts.look_picker import LookPicker, draw_look
from game.engine.board.board import Board
from game.formats import limits
from game.formats.checks.chapters import medals_before
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import set_of
from game.formats.model.look import NO_LOOK, LookDoc
from game.render import theme
from game.render.outlines import set_pictures
from game.text import numbers
from game.text.campaigns import chapter_name
from game.ui.screens.dialogs.questions import Answer, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Shortcut
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.text_area import text_area
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, card, dialog

_PICKER_HEIGHT = 690
_USUAL_SHAPES, _SAMPLES = 7, slice(2, 4)
_NAME_WIDTH = 220
_WORDS = (
    ("story", "Story", "Where are we, and what is there to do? Players read this on the map."),
    ("ending", "Ending", "What happens then? Players read this after the chapter's last level."),
)


@cache
def _sample_shapes() -> list[Board]:
    return set_pictures(set_of(LevelDoc()), _USUAL_SHAPES)[_SAMPLES]


def look_in_view(session: PackSession) -> LookDoc:
    pack = session.pack
    return pack.look_around(session.selected) if session.shows_chapter else pack.look


class LookDialog(Dialog):
    """For the chapter in view, or else the pack. Each choice is made at once, as one undo step."""

    def __init__(self, host: Host, session: PackSession) -> None:
        super().__init__(host)
        self._session, self._gesture = session, object()
        self.focus = f"backdrop:{self._own.backdrop or 'none'}"

    @property
    def _own(self) -> LookDoc:
        session = self._session
        return (
            session.pack.chapters[session.chapter] if session.shows_chapter else session.pack
        ).look

    def _change(self, look: LookDoc) -> None:
        session = self._session
        if session.shows_chapter:
            pack = with_chapter_fields(session.pack, session.chapter, look=look)
        else:
            pack = session.pack.changed(look=look)
        session.change("Look", pack, gesture=self._gesture)

    def build(self, ui: Ui) -> None:
        session, pack = self._session, self._session.pack
        title, around = f"The look of the whole {kind_of_pack(pack)}", NO_LOOK
        note = "A chapter or a level" if pack.chapters else "A level"
        if session.shows_chapter:
            title, around = f"The look of {chapter_name(pack, session.chapter)}", pack.look
            note = "A level"
        row, body = dialog(ui, title, theme.DIALOG_XL, _PICKER_HEIGHT).cut_bottom(
            theme.BUTTON, theme.M
        )
        whose = f"The {kind_of_pack(pack)}'s"
        picker = LookPicker(self._own, self._change, around, whose, _sample_shapes())
        picker.build(ui, body, self.host.audio.why_silent)
        ui.p.text(
            f"{note} with a look of its own keeps that.",
            row.cut_right(theme.BUTTON_L)[1],
            theme.MUTED,
            theme.SMALL,
        )
        self.buttons(ui, row, Answer("done", "Done"))


def _build_look(host: Host, session: PackSession, box: Box) -> None:
    ui, look = host.ui, look_in_view(session)
    p, choose = ui.p, lambda: host.push(LookDialog(host, session))
    card(ui, box, "look", choose, tip="Choose the backdrop, the cells and the music (L)")
    ui.shortcuts["L"] = Shortcut("Look and music", choose)
    label, picture = box.inset(theme.SNUG).cut_bottom(theme.TEXT_LINE, theme.XS)
    draw_look(p, look, _sample_shapes(), picture)
    p.text("Look and music", label, size=theme.SMALL, align=CENTRE, icon="picture")


def build_pack_header(host: Host, session: PackSession, box: Box) -> Box:
    """Gives the room beside the author, for commands."""
    ui, pack = host.ui, session.pack
    look, rest = box.cut_left(theme.BUTTON_L, theme.ROOMY)
    _build_look(host, session, look)

    def write(field: str, text: str) -> None:
        session.change(field.capitalize(), session.pack.changed(**{field: text.strip()}))

    about, row = rest.centred(rest.w, 2 * theme.CONTROL + theme.ROOMY).rows(2, theme.ROOMY)
    author, free = row.cut_left(theme.FIELD_L, theme.S)
    hint = f"What the {kind_of_pack(pack)} is about"
    text_field(ui, about, "description", pack.description, partial(write, "description"), hint)
    text_field(ui, author, "author", pack.author, partial(write, "author"), "Author")
    return free


def _build_unlocking(ui: Ui, session: PackSession, box: Box) -> None:
    p, pack, number, row = ui.p, session.pack, session.chapter, Stack(box, theme.S)
    most = p.derived(pack, "medals before", lambda: medals_before(pack))[number]
    if not most:
        why = "No earlier level gives a medal, so it is open" if number else "Open from the start"
        p.text(why, box, theme.MUTED, theme.SMALL)
        return

    def change(medals: int) -> None:
        session.change(
            "Medals", with_medals(session.pack, number, medals), gesture=("medals", number)
        )

    def write(text: str) -> None:
        width = p.width_of(text, p.grown(theme.SMALL), exact=True) + theme.XS
        p.text(text, row.left(width), theme.MUTED, theme.SMALL)

    medals, usual = min(most, pack.chapters[number].medals), usual_medals(most)
    write("Opens with")
    tip = (
        "Each level that is won gives one medal. Unless you set this, it keeps up with the levels."
    )
    number_field(ui, row.left(theme.BUTTON_S), "medals", "Medals", medals, change, 0, most, tip=tip)
    write(f"of {numbers.counted(most, 'medal')}")
    if medals != usual:
        tip = f"Go back to {usual:,}, which lets a player skip about a third of the levels"
        button(
            ui, row.left(box.h), "usual-medals", "Reset", partial(change, usual), "undo", tip=tip
        )


def build_chapter_header(host: Host, session: PackSession, box: Box) -> Box:
    """Gives the place for the chapter's menu."""
    ui, number = host.ui, session.chapter
    chapter = session.pack.chapters[number]
    look, rest = box.cut_left(theme.BUTTON_L, theme.ROOMY)
    _build_look(host, session, look)

    def write(field: str, text: str) -> None:
        pack = with_chapter_fields(session.pack, number, **{field: text.strip()})
        session.change(f"The chapter's {field}", pack)

    top, words = rest.cut_top(theme.CONTROL, theme.SNUG)
    row, hint = Stack(top, theme.ROOMY), f"Name chapter {number + 1}"
    name, rename = row.left(_NAME_WIDTH), partial(write, "name")
    text_field(
        ui,
        name,
        "chapter-name",
        chapter.name,
        rename,
        hint,
        shortcut="F2",
        label="Name the chapter",
    )
    menu = row.right(theme.BUTTON_S)
    _build_unlocking(ui, session, row.rest)
    for (field, label, hint), area in zip(_WORDS, words.columns(2, theme.ROOMY), strict=True):
        value, commit = getattr(chapter, field), partial(write, field)
        text_area(ui, area, field, label, value, commit, hint, limits.STORY)
    return menu
