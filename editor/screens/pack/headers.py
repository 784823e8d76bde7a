"""The panel over the levels: what the pack, or one chapter of it, says and looks like."""

from functools import cache, partial

from editor.model.pack.chapters import usual_medals, with_chapter_fields, with_medals
from editor.model.pack.session import PackSession
from editor.screens.parts.look_picker import LookPicker, draw_look
from game.engine.board.board import Board
from game.formats import limits
from game.formats.checks.chapters import medals_before
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import set_of
from game.formats.model.look import NO_LOOK, LookDoc
from game.language import tr, trn
from game.render import theme
from game.render.outlines import set_pictures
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
    (
        "story",
        tr("Story"),
        tr("Where are we, and what is there to do? Players read this on the map."),
    ),
    (
        "ending",
        tr("Ending"),
        tr("What happens then? Players read this after the chapter's last level."),
    ),
)
_EDITS = {
    "description": tr("Description"),
    "author": tr("Author"),
    "name": tr("The chapter's name"),
    "story": tr("The chapter's story"),
    "ending": tr("The chapter's ending"),
}
"""What Undo calls a change of each field."""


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
        session.change(tr("Look"), pack, gesture=self._gesture)

    def build(self, ui: Ui) -> None:
        session, pack = self._session, self._session.pack
        title, whose, around = tr("The look of the whole pack"), tr("The pack's"), NO_LOOK
        note = tr("A level with a look of its own keeps that.")
        if pack.chapters:
            title, whose = tr("The look of the whole campaign"), tr("The campaign's")
        if session.shows_chapter:
            title = tr("The look of {chapter}", chapter=chapter_name(pack, session.chapter))
            around = pack.look
        elif pack.chapters:
            note = tr("A chapter or a level with a look of its own keeps that.")
        row, body = dialog(ui, title, theme.DIALOG_XL, _PICKER_HEIGHT).cut_bottom(
            theme.BUTTON, theme.M
        )
        picker = LookPicker(self._own, self._change, around, whose, _sample_shapes())
        picker.build(ui, body, self.host.audio.why_silent)
        ui.p.text(note, row.cut_right(theme.BUTTON_L)[1], theme.MUTED, theme.SMALL)
        self.buttons(ui, row, Answer("done", tr("Done")))


def _build_look(host: Host, session: PackSession, box: Box) -> None:
    ui, look = host.ui, look_in_view(session)
    p, choose = ui.p, lambda: host.push(LookDialog(host, session))
    card(ui, box, "look", choose, tip=tr("Choose the backdrop, the cells and the music (L)"))
    ui.shortcuts["L"] = Shortcut(tr("Look and music"), choose)
    label, picture = box.inset(theme.SNUG).cut_bottom(theme.TEXT_LINE, theme.XS)
    draw_look(p, look, _sample_shapes(), picture)
    p.text(tr("Look and music"), label, size=theme.SMALL, align=CENTRE, icon="picture")


def build_pack_header(host: Host, session: PackSession, box: Box) -> Box:
    """Gives the room beside the author, for commands."""
    ui, pack = host.ui, session.pack
    look, rest = box.cut_left(theme.BUTTON_L, theme.ROOMY)
    _build_look(host, session, look)

    def write(field: str, text: str) -> None:
        session.change(_EDITS[field], session.pack.changed(**{field: text.strip()}))

    about, row = rest.centred(rest.w, 2 * theme.CONTROL + theme.ROOMY).rows(2, theme.ROOMY)
    author, free = row.cut_left(theme.FIELD_L, theme.S)
    hint = tr("What the campaign is about") if pack.chapters else tr("What the pack is about")
    text_field(ui, about, "description", pack.description, partial(write, "description"), hint)
    text_field(ui, author, "author", pack.author, partial(write, "author"), tr("Author"))
    return free


def _build_unlocking(ui: Ui, session: PackSession, box: Box) -> None:
    p, pack, number, row = ui.p, session.pack, session.chapter, Stack(box, theme.S)
    most = p.derived(pack, "medals", lambda: medals_before(pack))[number]
    if not most:
        why = (
            tr("No earlier level gives a medal, so it is open")
            if number
            else tr("Open from the start")
        )
        p.text(why, box, theme.MUTED, theme.SMALL)
        return

    def change(medals: int) -> None:
        session.change(
            tr("Medals"), with_medals(session.pack, number, medals), gesture=("medals", number)
        )

    def write(text: str) -> None:
        width = p.width_of(text, p.grown(theme.SMALL), exact=True) + theme.XS
        p.text(text, row.left(width), theme.MUTED, theme.SMALL)

    medals, usual = min(most, pack.chapters[number].medals), usual_medals(most)
    # Translators: this stands before a field for a number, and the next message after it.
    write(tr("Opens with"))
    tip = tr(
        "Each level that is won gives one medal. Unless you set this, it keeps up with the levels."
    )
    number_field(
        ui, row.left(theme.BUTTON_S), "medals", tr("Medals"), medals, change, 0, most, tip=tip
    )
    write(trn("of {count} medal", "of {count} medals", most))
    if medals != usual:
        tip = tr(
            "Go back to {number}, which lets a player skip about a third of the levels",
            number=usual,
        )
        button(
            ui,
            row.left(box.h),
            "usual-medals",
            tr("Reset"),
            partial(change, usual),
            "undo",
            tip=tip,
        )


def build_chapter_header(host: Host, session: PackSession, box: Box) -> Box:
    """Gives the place for the chapter's menu."""
    ui, number = host.ui, session.chapter
    chapter = session.pack.chapters[number]
    look, rest = box.cut_left(theme.BUTTON_L, theme.ROOMY)
    _build_look(host, session, look)

    def write(field: str, text: str) -> None:
        pack = with_chapter_fields(session.pack, number, **{field: text.strip()})
        session.change(_EDITS[field], pack)

    top, words = rest.cut_top(theme.CONTROL, theme.SNUG)
    row, hint = Stack(top, theme.ROOMY), tr("Name chapter {number}", number=number + 1)
    name, rename = row.left(_NAME_WIDTH), partial(write, "name")
    text_field(
        ui,
        name,
        "chapter-name",
        chapter.name,
        rename,
        hint,
        shortcut="F2",
        label=tr("Name the chapter"),
    )
    menu = row.right(theme.BUTTON_S)
    _build_unlocking(ui, session, row.rest)
    for (field, label, hint), area in zip(_WORDS, words.columns(2, theme.ROOMY), strict=True):
        value, commit = getattr(chapter, field), partial(write, field)
        text_area(ui, area, field, label, value, commit, hint, limits.STORY)
    return menu
