"""What can be done to the chapters of a campaign, and moving levels between them."""

from functools import partial

from editor.model.pack import chapters
from editor.model.pack.first_draft import with_new_chapter
from editor.model.pack.session import PackSession
from editor.screens.pack.changes import PackEdit, apply, ask_and_apply
from game.formats.problems import quoted
from game.language import sentences, tr, trc, trn
from game.text.campaigns import chapter_name, level_name
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Command, Do

_ONLY_LEVEL = tr("This is its chapter's only level, so the chapter goes too.")


class ChapterCommands:
    def __init__(self, host: Host, session: PackSession) -> None:
        self._host, self._session = host, session
        self._apply = partial(apply, host, session)
        self._ask = partial(ask_and_apply, host, session)

    def _start(self, label: str, edit: PackEdit, select: int) -> None:
        if self._apply(label, edit, select):
            self._session.show_chapter(self._session.chapter)

    # Levels.

    def remove_level(self) -> None:
        session = self._session
        at, span = session.selected, session.in_view
        select = max(span.start, min(at, span.stop - 2))
        self._ask(
            tr("Remove a level"),
            partial(chapters.without_level, index=at),
            select,
            tr("Remove a level?"),
            _ONLY_LEVEL,
        )

    def move_level(self, index: int, target: int, chapter: int | None = None) -> None:
        edit = partial(chapters.moved, index=index, target=target, chapter=chapter)
        self._ask(tr("Move a level"), edit, target, tr("Move a level?"), _ONLY_LEVEL)

    def step(self, way: int) -> Do | None:
        """From the end of a chapter, the chosen level steps into the next."""
        pack, at, chapter = self._session.pack, self._session.selected, self._session.chapter
        if at + way in chapters.span_of(pack, chapter):
            return partial(self.move_level, at, at + way)
        if 0 <= chapter + way < len(pack.chapters):
            return partial(self.move_level, at, at, chapter + way)
        return None

    def move_into(self, chapter: int) -> None:
        """The view stays where it is, since more levels are likely to follow."""
        session = self._session
        pack, at, own = session.pack, session.selected, session.chapter
        target, span = chapters.end_of_chapter(pack, at, chapter), chapters.span_of(pack, own)
        if chapter == own or len(span) == 1:
            self.move_level(at, target, chapter)
            return
        edit = partial(chapters.moved, index=at, target=target, chapter=chapter)
        self._apply(tr("Move a level"), edit, min(at, span.stop - 2) + (chapter < own))
        self._host.tell(
            tr(
                "{level} is now in {chapter}.",
                level=level_name(pack, at),
                chapter=chapter_name(pack, chapter),
            )
        )

    # Chapters.

    def add_chapters(self) -> None:
        edit = partial(chapters.with_chapters, has_chapters=True)
        if not self._session.pack.levels:
            edit = partial(with_new_chapter, after=0)
        self._start(tr("Add chapters"), edit, self._session.selected)

    def remove_chapters(self) -> None:
        edit = partial(chapters.with_chapters, has_chapters=False)
        self._ask(
            tr("Remove the chapters"),
            edit,
            None,
            tr("Remove the chapters?"),
            tr("The levels stay, as a plain pack."),
        )

    def new(self) -> Command:
        session = self._session
        after = session.chapter if session.shows_chapter else len(session.pack.chapters) - 1
        first = chapters.span_of(session.pack, after).stop
        do = partial(self._start, tr("New chapter"), partial(with_new_chapter, after=after), first)
        return Command(
            "new-chapter", tr("New chapter"), do, "plus", "C", tr("With one level to start from")
        )

    def split(self) -> Command:
        at, span = (
            self._session.selected,
            chapters.span_of(self._session.pack, self._session.chapter),
        )
        do = partial(self._start, tr("Start a chapter"), partial(chapters.split_at, index=at), at)
        tip = tr("The chosen level and the rest of its chapter become a new chapter")
        if at == span.start:
            tip = tr("First choose the level that is to start the new chapter")
            return Command("split", tr("Split the chapter"), None, "cut", "S", tip)
        return Command(
            "split", tr("Split before level {number}", number=at + 1), do, "cut", "S", tip
        )

    def move(self, number: int, target: int) -> None:
        session = self._session
        pack = chapters.chapter_moved(session.pack, number, target)
        session.change(tr("Move a chapter"), pack, chapters.span_of(pack, target).start)

    def _join(self, second: int) -> None:
        edit = partial(chapters.joined_to_previous, number=second)
        self._ask(
            tr("Join the chapters"),
            edit,
            None,
            tr("Join the chapters?"),
            tr("A chapter has one story and one ending."),
        )

    def remove(self) -> None:
        pack, number = self._session.pack, self._session.chapter
        span = chapters.span_of(pack, number)
        keep = partial(chapters.without_heading, number=number)
        whole = partial(chapters.without_chapter, number=number)
        if pack.chapters[1:]:
            offer = trn(
                "You can keep its {count} level in {chapter}.",
                "You can keep its {count} levels in {chapter}.",
                len(span),
                chapter=quoted(chapter_name(pack, number - 1 if number else 1)),
            )
        else:
            offer = trn(
                "You can keep its {count} level as a plain pack.",
                "You can keep its {count} levels as a plain pack.",
                len(span),
            )
        text = sentences(tr("Its story and its look go."), offer)
        label = tr("Remove a chapter")
        answers = (
            Answer("keep-levels", tr("Keep the levels"), partial(self._apply, label, keep, None)),
            Answer(
                "remove-all", tr("Remove them too"), partial(self._apply, label, whole, span.start)
            ),
        )
        title = trc("a chapter", "Remove {name}?", name=quoted(chapter_name(pack, number)))
        self._host.push(Question(self._host, title, text, *answers, CANCEL))

    def of_chapter(self) -> list[Command]:
        """Those that apply to the chosen one."""
        at = self._session.chapter
        up, down = (partial(self.move, at, at + way) for way in (-1, 1))
        join_up, join_down = (partial(self._join, second) for second in (at, at + 1))
        earlier = [
            Command("chapter-up", tr("Move it up"), up, "up", "Ctrl+Up"),
            Command("join-previous", tr("Join the one before"), join_up, "link", "J"),
        ]
        later = [
            Command("chapter-down", tr("Move it down"), down, "down", "Ctrl+Down"),
            Command("join-next", tr("Join the one after"), join_down, "link"),
        ]
        has_later = at + 1 < len(self._session.pack.chapters)
        commands = sorted(
            earlier * bool(at) + later * has_later, key=lambda one: one.icon == "link"
        )
        return [*commands, Command("remove-chapter", tr("Remove the chapter"), self.remove, "bin")]
