"""Opening the editor, and offering to restore work after a crash."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from editor.model.drafts import new_draft
from editor.model.recovery import Backup, Work, orphans, read_work
from editor.screens.document_screen import DocumentScreen
from editor.screens.editor import Editor
from editor.screens.pack_editor import PackEditor
from game.formats.model.kinds import Document
from game.formats.model.level import PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError, quoted
from game.formats.sources import JSON_SUFFIXES
from game.jobs.task import Failure, in_worker
from game.language import sentences, tr
from game.storage.versioned import FileVersion
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.dialogs.questions import Answer, Question
from game.ui.screens.dialogs.save_file import saved_at
from game.ui.screens.screen import Host

_READ_AT_ONCE = 100_000
"""Bytes. A worker would take longer to start."""


def open_editor(
    host: Host, doc: Document | None, origin: FileVersion | None, saved: bool = True
) -> DocumentScreen:
    if origin:
        host.library.note_recent(origin.path)
    if isinstance(doc, ReplayDoc):
        doc, origin = doc.level, None
    if origin and origin.path.suffix.lower() not in JSON_SUFFIXES:
        origin = None  # Saving writes JSON, which must not replace a card or a note with a code.
    editor: DocumentScreen
    if isinstance(doc, PackDoc):
        editor = PackEditor(host, doc, origin, saved)
    else:
        editor = Editor(host, doc or new_draft(), origin, saved)
    host.push(editor)
    return editor


def _about_file(origin: FileVersion | None) -> str:
    with suppress(OSError):
        if origin and (now := FileVersion.now(origin.path)).digest:
            file, time = now.path.name, saved_at(now.path)
            text = tr("Its file, {file}, was saved on {time}.", file=file, time=time)
            if now == origin:
                return text
            if origin.digest:
                text = tr(
                    "Its file, {file}, was saved on {time}, and has changed since this work began.",
                    file=file,
                    time=time,
                )
            return sentences(text, tr("You will be asked before it is replaced."))
    return ""


class _RestoreQuestion(Question):
    def __init__(self, host: Host, backup: Backup, work: Work) -> None:
        def restore() -> None:
            editor = open_editor(host, work.draft, work.origin, saved=False)
            editor.saved_title = work.saved_title
            if work.level and isinstance(editor, PackEditor):
                editor.edit(work.level_index, work.level)
            if not editor.backup.take_over(backup).exception():
                offer_recovered(host)

        def discard() -> None:
            with suppress(OSError):
                backup.file.unlink()
                offer_recovered(host)

        closed = tr(
            "BlockFall closed while {name} had unsaved changes, from {time}.",
            name=quoted(work.draft.name or DocumentScreen.unnamed),
            time=saved_at(backup.file),
        )
        text = sentences(closed, _about_file(work.origin))
        answers = (
            Answer("restore", tr("Restore"), restore),
            Answer("discard", tr("Discard"), discard),
            Answer("later", tr("Later")),
        )
        super().__init__(host, tr("Restore your work?"), text, *answers)
        self._backup = backup

    def removed(self) -> None:
        self._backup.release()


def _offer_next(host: Host, waiting: Iterator[Backup]) -> None:
    if not (backup := next(waiting, None)):
        return

    def show(work: Work) -> None:
        host.push(_RestoreQuestion(host, backup, work))

    def failed(error: Failure) -> None:
        backup.release()
        host.warn(tr("{file} holds unsaved work, but cannot be read.", file=str(backup.file)))
        _offer_next(host, waiting)

    try:
        if backup.file.stat().st_size <= _READ_AT_ONCE:
            show(read_work(backup.file))
        else:
            task = in_worker(partial(read_work, backup.file.absolute()))
            await_task(host, tr("Reading your unsaved work"), task, show, failed)
    except (BadInputError, OSError) as error:
        failed(error)


def offer_recovered(host: Host) -> None:
    _offer_next(host, orphans(host.library.root / "recovery"))
