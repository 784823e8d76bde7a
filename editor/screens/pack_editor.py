"""Gathering levels into a pack, in order, and giving it chapters."""

from functools import partial

from editor.model.own_words import with_own_words
from editor.model.pack import chapters
from editor.model.pack.edits import as_pack, duplicate, next_level
from editor.model.pack.first_draft import winnable_level
from editor.model.pack.session import PackSession
from editor.model.recovery import Work
from editor.screens.document_screen import DocumentScreen
from editor.screens.editor import Editor, PackLink
from editor.screens.pack.additions import Additions
from editor.screens.pack.cards import draw_pack_card
from editor.screens.pack.changes import apply
from editor.screens.pack.chapter_commands import ChapterCommands
from editor.screens.pack.chapter_list import ChapterChoice, ChapterList
from editor.screens.pack.headers import (
    LookDialog,
    build_chapter_header,
    build_pack_header,
    look_in_view,
)
from editor.screens.pack.level_row import build_level_row, level_row_width
from editor.screens.parts.file_menu import FileMenu
from editor.screens.parts.folds import keys_only
from editor.screens.parts.pack_proofs import PackProver
from editor.screens.puzzles.make_puzzles import MakePuzzles
from editor.screens.puzzles.pack_tools import build_pack_curve, variant_commands
from editor.screens.shared_shapes import offer_shapes_to_all
from game.formats import limits
from game.formats.model import bundled
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.look import NO_LOOK, LookDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.formats.stock_words import StockWords
from game.language import all_of, joined, sentences, tr, trn, whole
from game.render import theme
from game.session.options import PlaceInPack, PlayOptions
from game.storage.versioned import FileVersion
from game.text.campaigns import chapter_name
from game.ui.screens.campaign.map_screen import CampaignMap
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.surfaces import page_ground
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    button,
    caption,
    command_button,
    empty_state,
    work_bar,
)

_CARD_WIDTH, _CARD_HEIGHTS = 230, (170, 230)
_CHAPTERS_WIDTH = 250
_PACK_HEADER, _CHAPTER_HEADER = 128, 216
_DOUBTS_NAMED = 6
_USUAL_SHAPES = LevelDoc.model_fields["shapes"].default


def _doubt(status: str, numbers: list[str]) -> str:
    named = numbers[:_DOUBTS_NAMED]
    if more := len(numbers) - len(named):
        named.append(trn("{count} more", "{count} more", more))
    return trn(
        "{status}: level {numbers}.",
        "{status}: levels {numbers}.",
        len(numbers),
        status=status,
        numbers=all_of(named),
    )


def _whereabouts(pack: PackDoc, index: int) -> str:
    if not pack.chapters:
        return joined(" · ", (pack.name or tr("Your pack"), tr("Level {number}", number=index + 1)))
    number = chapters.chapter_at(pack, index)
    span = chapters.span_of(pack, number)
    parts = [pack.name or tr("Your campaign"), chapter_name(pack, number)]
    return joined(" · ", [*parts, tr("Finale")] if index == span[-1] > span[0] else parts)


class PackEditor(DocumentScreen):
    focus = "levels"
    _has_added = False

    def __init__(
        self, host: Host, pack: PackDoc, origin: FileVersion | None = None, saved: bool = True
    ) -> None:
        self.session = session = PackSession(pack, saved)
        super().__init__(host, session.history, origin, session.stock_words)
        self._open_level: tuple[int, Editor] | None = None
        self._untouched: tuple[PackDoc, Do] | None = None
        """The pack with a level that has just been started, and how to take that out again."""
        self._chapters = ChapterCommands(host, session)
        self._additions = Additions(host, session)
        self._chapter_list = ChapterList(session, self._chapters)
        self.prover = PackProver(host, self._store_solutions)

    @property
    def _levels(self) -> tuple[LevelDoc, ...]:
        return self.session.pack.levels

    @property
    def _add_label(self) -> str:
        return tr("Add to the campaign") if self.session.pack.chapters else tr("Add to the pack")

    @property
    def look(self) -> LookDoc:
        """The music is heard while it is being chosen."""
        is_choosing = isinstance(self.host.screens[-1], LookDialog)
        return LookDoc(music=look_in_view(self.session).music) if is_choosing else NO_LOOK

    def document(self) -> PackDoc:
        if not self._levels:
            raise BadInputError(tr("The pack is empty. Add a level first."))
        return self.session.pack

    def rename(self, name: str) -> None:
        self.session.change(tr("Name"), self.session.pack.changed(name=name.strip()))

    def unsaved_work(self) -> Work | None:
        """With the level that is open, so that after a crash both come back together."""
        index, editor = self._open_level or (0, None)
        if editor and editor in self.host.screens and editor.history.unsaved:
            level = editor.session.whole_level
            return Work(self.history.state, self.origin, level, index, self.saved_title)
        return super().unsaved_work()

    def keep_up(self) -> None:
        super().keep_up()
        self.prover.keep_up()

    def removed(self) -> None:
        self.prover.close()
        super().removed()
        self._open_level = self._untouched = None

    def _store_solutions(self, solved: dict[int, LevelDoc]) -> None:
        levels = tuple(solved.get(id(one), one) for one in self._levels)
        self.session.change(tr("Solutions"), self.session.pack.changed(levels=levels))

    def _prove_all(self) -> None:
        self.prover.stop()
        self.prover.check(self._levels, partial(self.prover.start, self._levels))

    def share(self) -> None:
        self.prover.check(self._levels, self._share_unless_doubtful)

    def _share_unless_doubtful(self) -> None:
        statuses = enumerate(map(self.prover.status, self._levels), 1)
        doubts: dict[str, list[str]] = {}
        for number, one in statuses:
            if one.is_doubtful:
                doubts.setdefault(one.text, []).append(whole(number))
        if not doubts:
            super().share()
            return
        lines = (_doubt(status, places) for status, places in doubts.items())
        text = sentences(tr("A friend may not be able to win these."), *lines)
        prove = Answer("prove-all", tr("Prove all"), self._prove_all)
        anyway = Answer("share-anyway", tr("Share anyway"), super().share)
        self.host.push(
            Question(self.host, tr("Not every level is proven"), text, prove, anyway, CANCEL)
        )

    def _make_puzzles(self) -> None:
        levels = self._levels
        source = levels[self.session.selected] if levels else bundled.shape_set(_USUAL_SHAPES)
        label = tr("Add to the chapter") if self.session.shows_chapter else self._add_label
        self.host.push(MakePuzzles(self.host, source, label, self._add_made, levels))

    def _add_made(self, made: PackDoc) -> None:
        """Puzzles that do not fit become a pack of their own, so that they are not lost."""
        if not self._additions.add([made]):
            self.open_beside(made)

    def undo(self) -> None:
        self.session.undo()

    def redo(self) -> None:
        self.session.redo()

    def _insert(self, label: str, level: LevelDoc) -> None:
        at = self.session.selected
        apply(
            self.host,
            self.session,
            label,
            lambda pack: chapters.inserted_after(pack, at, level),
            at + 1,
        )

    def _duplicate(self) -> None:
        self._insert(tr("Duplicate a level"), duplicate(self.session.pack, self.session.selected))

    def _share_shapes(self, shapes: str | ShapeSetDoc) -> None:
        def use(levels: tuple[LevelDoc, ...]) -> None:
            pairs = zip(self._levels, levels, strict=True)
            kept = (
                new if new is old else with_own_words(StockWords(old).kept_true(new))
                for old, new in pairs
            )
            pack = chapters.with_each_level(self.session.pack, tuple(kept))
            self.session.change(tr("Shapes for all levels"), pack)

        offer_shapes_to_all(self.host, self._levels, shapes, use)

    def use_for(self, doc: Document) -> Command:
        if isinstance(doc, ShapeSetDoc) and self._levels:
            return Command("use", tr("Use these shapes"), partial(self._share_shapes, doc), "spark")
        return Command("use", self._add_label, partial(self._additions.add, [as_pack(doc)]), "plus")

    def edit(self, index: int, unsaved: LevelDoc | None = None, step: object = None) -> None:
        """Past the last level, this starts a new one. `step` joins it to the change before."""
        session, pack = self.session, self.session.pack

        def take_back(level: LevelDoc) -> None:
            self._untouched = None
            session.change(
                tr("Edit a level"), chapters.with_level(session.pack, index, level), index, step
            )

        is_new = index >= len(pack.levels)
        level = unsaved or (next_level(pack, pack.levels) if is_new else pack.levels[index])
        link = PackLink(
            take_back,
            self.save,
            pack.look_around(index),
            chapters.kind_of_pack(pack),
            tr("Level {number}", number=index + 1),
            _whereabouts(pack, index),
        )
        editor = Editor(self.host, level, saved=not unsaved, pack=link)
        self._open_level = index, editor
        self.host.push(editor)

    def _new_level(self) -> None:
        """In a campaign it takes its place at once, so that a crash cannot put it elsewhere."""
        session, pack, end = self.session, self.session.pack, self.session.in_view.stop
        if not pack.chapters:
            self.edit(end)
            return
        step = object()
        take_out = partial(session.change, "", pack, session.selected, step)
        longer = chapters.inserted_after(pack, end - 1, winnable_level(pack, pack.levels[:end]))
        session.change(tr("New level"), longer, end, step)
        self._untouched = session.pack, take_out
        self.edit(end, step=step)
        self._has_added = True

    def shown(self) -> None:
        untouched, self._untouched = self._untouched, None
        if untouched and untouched[0] is self.session.pack:
            untouched[1]()
        elif self._has_added:
            self._additions.name_the_finale()
        self._has_added = False

    def _play(self, index: int) -> None:
        """The pack is read anew for each level: the prover may have stored solutions meanwhile."""
        pack = self.session.pack
        self.session.select(index)
        following = partial(self._play, index + 1) if index + 1 < len(pack.levels) else None
        place = PlaceInPack(pack.name, index + 1, len(pack.levels), following)
        self.host.play(pack.level_alone(index), PlayOptions(is_test=True, place=place))

    def _try(self) -> None:
        pack, at = self.session.pack, self.session.selected
        if pack.chapters:
            self.host.push(CampaignMap(self.host, pack, is_test=True, start=at))
        else:
            self._play(at)

    def build(self, ui: Ui) -> None:
        page_ground(ui.p)
        pack = self.session.pack
        page = Stack(ui.p.canvas.inset(theme.M, theme.ROOMY), theme.ROOMY)
        title = self.build_bar(ui, page.top(theme.BAR), self._try if pack.levels else None)
        self._build_title(ui, title.inset(theme.ROOMY, 0))
        if pack.chapters:
            self._chapter_list.build(ui, page.left(_CHAPTERS_WIDTH))
        self._build_header(ui, page)
        tools = Stack(page.bottom(theme.BAR), theme.SNUG)
        self._build_cards(ui, page.rest)
        self._build_pack_commands(ui, tools)
        if pack.levels:
            edit = partial(self.edit, self.session.selected)
            more = build_level_row(ui, tools, self._chapters, edit, self._duplicate)
            self._build_menu(ui, more, "more", tr("More"), self._more_for_level())
        if self.session.shows_chapter and self.focus == "chapters":
            remove = Command(
                "remove-chapter", tr("Remove the chapter"), self._chapters.remove, shortcut="Delete"
            )
            keys_only(ui, [remove])

    def _build_title(self, ui: Ui, box: Box) -> None:
        pack = self.session.pack
        count = len(pack.levels)
        if job := self.prover.job:
            work_bar(ui, box.cut_left(min(box.w, theme.SIDEBAR))[0], job.progress)
        elif pack.chapters:
            parts = trn("{count} chapter", "{count} chapters", len(pack.chapters))
            caption(
                ui.p,
                box,
                trn(
                    "{count} level in {chapters}",
                    "{count} levels in {chapters}",
                    count,
                    chapters=parts,
                ),
            )
        else:
            text = trn("A pack of {count} level", "A pack of {count} levels", count)
            caption(ui.p, box, text if count else tr("An empty pack"))

    def _build_menu(self, ui: Ui, box: Box, id: str, label: str, commands: list[Command]) -> None:
        button(
            ui, box, id, label, lambda: self.host.push(FileMenu(self.host, box, commands)), "down"
        )
        keys_only(ui, commands)

    def _build_header(self, ui: Ui, page: Stack) -> None:
        session, commands = self.session, self._chapters
        panel = page.top(_CHAPTER_HEADER if session.shows_chapter else _PACK_HEADER)
        ui.p.panel(panel)
        inner = panel.inset(theme.ROOMY)
        if session.shows_chapter:
            menu = build_chapter_header(self.host, session, inner)
            self._build_menu(ui, menu, "chapter-menu", tr("Chapter"), commands.of_chapter())
            return
        curve, inner = inner.cut_right(theme.SIDEBAR, theme.ROOMY)
        free = build_pack_header(self.host, session, inner)
        tip = tr("Make it a campaign, with a story and a map")
        switch = Command(
            "add-chapters", tr("Add chapters"), commands.add_chapters, "flag", "C", tip
        )
        if session.pack.chapters:
            tip = tr("Make it a plain pack of the same levels")
            switch = Command(
                "no-chapters", tr("Remove chapters"), commands.remove_chapters, "close", "", tip
            )
        command_button(ui, free.cut_left(theme.FIELD_L)[0], switch)
        build_pack_curve(ui, curve, self._levels, session.selected, self.prover, session.select)

    def _build_cards(self, ui: Ui, box: Box) -> None:
        session, span = self.session, self.session.in_view

        def draw(at: int, slot: Box) -> None:
            draw_pack_card(ui.p, session, self.prover, span[at], slot)

        scope = session.chapter if session.shows_chapter else None
        if self.memory.get("scope") != scope:  # Each chapter opens on its chosen level.
            self.memory["scope"] = scope
            self.memory.pop("levels:scroll", None)
        pack, (least, most) = session.pack, _CARD_HEIGHTS
        height = max(least, min(most, (box.h - theme.S) // 2))
        at, columns = session.selected - span.start, max(1, int(box.w // _CARD_WIDTH))
        cards = ItemList(
            "levels",
            len(span),
            at,
            lambda n: session.select(span[n]),
            draw,
            height,
            columns,
            gap=theme.S,
        )
        cards.open = lambda at: self.edit(span[at])
        cards.move = lambda at, target: self._chapters.move_level(span[at], span[target])
        cards.build(ui, box)
        if pack.chapters:
            self._chapter_list.take_drops(ui, cards)
        if not span:
            text = tr("This pack is empty. Start a new level, or add some that you have saved.")
            empty_state(ui.p, box, text)
        elif session.shows_chapter and len(span) == 1:
            text = tr("Choose Edit to design this level, or New level to add another.")
            empty_state(ui.p, box.cut_top(height)[1], text)

    def _build_pack_commands(self, ui: Ui, row: Stack) -> None:
        count = len(self._levels)
        new = self._new_level if count < limits.PACK_LEVELS else None
        tip = tr("With the shapes, well and rules of the last one") if count else ""
        has_grid = not count or self._levels[self.session.selected].mode_traits.has_grid
        make = self._make_puzzles if has_grid else None
        like = (
            tr("With the shapes and rules of the chosen level") if count else tr("From tetrominoes")
        )
        about = tr("Count the solutions of each level, and rate it")
        commands = [
            Command("new-level", tr("New level"), new, "plus", "N", tip, primary=not count),
            Command(
                "add-from-a-file", tr("Add from files"), self._additions.choose_files, "folder", "A"
            ),
            Command("make-puzzles", tr("Make puzzles"), make, "spark", "M", like),
        ]
        if self.prover.job:
            commands.append(
                Command("prove-all", tr("Stop"), self.prover.stop, "close", tip=tr("Stop proving"))
            )
        elif count:
            commands.append(
                Command("prove-all", tr("Prove all"), self._prove_all, "tick", "F6", about)
            )
        widths = [ui.p.width_of(one.label, bold=one.primary) + theme.TALL for one in commands]
        room = row.rest.w - level_row_width(ui.p) * bool(count) - theme.SNUG * len(commands[1:])
        for number in range(1, len(commands)):  # Long labels give way to their icons.
            if sum(widths) > room:
                widths[number] = theme.BAR
        for command, width in zip(commands, widths, strict=True):
            command_button(ui, row.left(width), command)

    def _more_for_level(self) -> list[Command]:
        session, levels, at = self.session, self._levels, self.session.selected
        commands = [
            Command("play-this-level", tr("Try this level"), partial(self._play, at), "play", "P")
        ]
        if session.pack.chapters[1:]:
            choose = partial(
                self.host.push, ChapterChoice(self.host, session, self._chapters.move_into)
            )
            commands.append(Command("to-chapter", tr("Move to a chapter"), choose, "right", "T"))
        if levels[1:]:
            share = partial(self._share_shapes, levels[at].shapes)
            commands.append(
                Command("shapes-for-all", tr("Use its shapes in every level"), share, "copy", "U")
            )
        return commands + variant_commands(
            self.host, levels, at, partial(self._insert, tr("Add a puzzle"))
        )
