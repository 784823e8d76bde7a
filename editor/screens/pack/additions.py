"""Adding levels to a pack from files, pastes and Make puzzles."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from editor.model.pack import chapters
from editor.model.pack.edits import packs_of_files
from editor.model.pack.session import PackSession
from editor.screens.pack.changes import apply
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import Problem, has_error, quoted
from game.formats.sources import suffixes
from game.jobs.task import in_worker
from game.language import tr, trn
from game.text.campaigns import level_name
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.dialogs.questions import ProblemList
from game.ui.screens.dialogs.several_files import SeveralFiles
from game.ui.screens.screen import Host


class Additions:
    def __init__(self, host: Host, session: PackSession) -> None:
        self.host, self.session = host, session

    def add(self, added: Sequence[PackDoc]) -> bool:
        """After the levels that are in view. Gives whether there was room."""
        end = self.session.in_view.stop
        chapter = chapters.chapter_at(self.session.pack, end - 1)
        edit = partial(chapters.with_added, chapter=chapter, added=added)
        if not (added and apply(self.host, self.session, tr("Add levels"), edit, end)):
            return False
        self.name_the_finale()
        return True

    def name_the_finale(self) -> None:
        """After levels have been added at the end of a chapter."""
        pack, number = self.session.pack, self.session.chapter
        if pack.chapters and len(span := chapters.span_of(pack, number)) > 1:
            name = quoted(level_name(pack, span[-1]))
            self.host.tell(tr("{name} comes last, so it is the chapter's finale.", name=name))

    def _add_files(self, paths: list[Path]) -> None:
        task = in_worker(partial(packs_of_files, [path.absolute() for path in paths]))
        await_task(self.host, tr("Reading the files"), task, lambda found: self._add_found(*found))

    def _add_found(self, added: list[PackDoc], problems: list[Problem]) -> None:
        self.add(added)
        if has_error(problems):
            errors_first = sorted(problems, key=lambda problem: not problem.is_error)
            self.host.push(ProblemList(self.host, tr("About these files"), errors_first))
        elif more := len(problems[1:]):
            self.host.warn(
                trn(
                    "{problem} (and {count} more)",
                    "{problem} (and {count} more)",
                    more,
                    problem=str(problems[0]),
                )
            )
        elif problems:
            self.host.warn(str(problems[0]))

    def choose_files(self) -> None:
        folder = self.host.library.folder_for(LevelDoc)
        self.host.push(
            SeveralFiles(self.host, tr("Add levels"), folder, self._add_files, suffixes())
        )
