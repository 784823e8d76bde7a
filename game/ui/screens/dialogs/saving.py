"""Writing a file for the user, with a question wherever something would be lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.formats.problems import BadInputError
from game.library.files import explain
from game.library.versioned import FileChangedError, FileVersion, ReadOnlyError, write_file
from game.render import words
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Do


def saved_at(path: Path) -> str:
    with suppress(OSError):
        return words.moment(path.stat().st_mtime, seconds=True)
    return "an unknown time"


def save_file(
    host: Host,
    target: FileVersion,
    content: Callable[[], bytes],
    saved: Callable[[FileVersion], object],
    elsewhere: Do,
    even_if_read_only: bool = False,
) -> None:
    again = partial(save_file, host, content=content, saved=saved, elsewhere=elsewhere)
    path, replace = target.path, None
    host.library.will_write(path)
    try:
        version = write_file(target, content(), even_if_read_only)
    except FileChangedError as error:
        title, replace = "Replace the newer file?", partial(again, error.now)
        text = (
            f"{path.name} has changed since you opened it, perhaps in another window. "
            f"It was last saved on {saved_at(path)}."
        )
    except ReadOnlyError:
        title, text = "Replace a read-only file?", f"{path.name} is marked as read-only."
        replace = partial(again, target, even_if_read_only=True)
    except (OSError, BadInputError) as error:
        title = "Not saved"
        text = f"{path} could not be written: {explain(error)}. Your work is still here."
    else:
        saved(version)
        return
    answers = [Answer("save-elsewhere", "Save elsewhere", elsewhere)]
    answers += [Answer("replace", "Replace", replace)] if replace else []
    host.push(Question(host, title, text, *answers, CANCEL))
