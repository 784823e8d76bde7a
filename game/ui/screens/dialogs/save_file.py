"""Writing a file for the user, with a question wherever something would be lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.formats.model.kinds import Document
from game.jobs.task import Failure, writing
from game.language import moment, sentences, tr
from game.storage.files import explain
from game.storage.folder import content_or_twin, document_bytes
from game.storage.versioned import FileChangedError, FileVersion, ReadOnlyError, write_file
from game.ui.screens.dialogs.progress import await_task, warning
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Do


def saved_at(path: Path) -> str:
    with suppress(OSError):
        return moment(path.stat().st_mtime, seconds=True)
    return tr("an unknown time")


def last_saved(path: Path) -> str:
    return tr("It was last saved on {time}.", time=saved_at(path))


def keep_in_library(host: Host, doc: Document, kept: Callable[[Path], object]) -> None:
    task = writing(partial(document_bytes, doc), partial(host.library.keep, doc, ""))
    await_task(
        host, tr("Saving in your library"), task, kept, warning(host, tr("It could not be kept"))
    )


def keep_once(
    host: Host,
    doc: Document,
    kept: Callable[[Path, bool], object],
    failed: Callable[[Failure], object],
    source_size: int = 0,
) -> None:
    """Unless the library has it. `kept` gets its file, and whether that is new."""

    def write(found: bytes | Path) -> tuple[Path, bool]:
        if isinstance(found, Path):
            return found, False
        return host.library.keep(doc, "", found), True

    look = partial(content_or_twin, doc, host.library.files(type(doc)), source_size)
    await_task(
        host, tr("Saving in your library"), writing(look, write), lambda one: kept(*one), failed
    )


def save_file(
    host: Host,
    target: FileVersion,
    content: Callable[[], bytes],
    saved: Callable[[FileVersion], object],
    elsewhere: Do,
    even_if_read_only: bool = False,
) -> None:
    """`content` is called in a worker."""
    again = partial(save_file, host, content=content, saved=saved, elsewhere=elsewhere)
    path = target.path

    def failed(error: Failure) -> None:
        replace = None
        if isinstance(error, FileChangedError):
            title, replace = tr("Replace the newer file?"), partial(again, error.now)
            text = tr(
                "{file} has changed since you opened it, perhaps in another window.", file=path.name
            )
            text = sentences(text, last_saved(path))
        elif isinstance(error, ReadOnlyError):
            title = tr("Replace a read-only file?")
            text = tr("{file} is marked as read-only.", file=path.name)
            replace = partial(again, target, even_if_read_only=True)
        else:
            title = tr("Not saved")
            text = tr(
                "{file} could not be written: {cause}. Your work is still here.",
                file=str(path),
                cause=explain(error),
            )
        answers = [Answer("save-elsewhere", tr("Save elsewhere"), elsewhere)]
        answers += [Answer("replace", tr("Replace"), replace)] if replace else []
        host.push(Question(host, title, text, *answers, CANCEL))

    host.library.will_write(path)
    task = writing(content, partial(write_file, target, even_if_read_only=even_if_read_only))
    await_task(host, tr("Saving {file}", file=path.name), task, saved, failed)
