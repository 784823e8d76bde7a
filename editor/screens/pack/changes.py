"""Making an edit that may pass a limit, or take a story with it."""

from collections.abc import Callable
from functools import partial

from editor.model.drafts import EditError
from editor.model.pack.chapters import lost_stories
from editor.model.pack.session import PackSession
from game.formats.model.level import PackDoc
from game.formats.problems import quoted
from game.language import all_of, sentences, tr
from game.text.campaigns import chapter_name
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.screen import Host

PackEdit = Callable[[PackDoc], PackDoc]
_MOST_NAMED = 4


def apply(host: Host, session: PackSession, label: str, edit: PackEdit, select: int | None) -> bool:
    """Gives whether there was room for it."""
    try:
        session.change(label, edit(session.pack), select)
    except EditError as error:
        host.warn(str(error))
        return False
    return True


def _loss(pack: PackDoc, lost: list[tuple[int, str]]) -> str:
    if len(lost) > _MOST_NAMED:
        return tr("The chapters' stories and endings will be lost.")
    parts = []
    for number, field in lost:
        name = quoted(chapter_name(pack, number))
        story, ending = (
            tr("the story of {chapter}", chapter=name),
            tr("the ending of {chapter}", chapter=name),
        )
        parts.append(story if field == "story" else ending)
    # Translators: a list of "the story of ..." and "the ending of ...".
    return tr("You will lose {texts}.", texts=all_of(parts))


def ask_and_apply(
    host: Host,
    session: PackSession,
    label: str,
    edit: PackEdit,
    select: int | None,
    question: str,
    why: str,
) -> None:
    """It asks only if a story would go. `why` says how that comes about."""
    do = partial(apply, host, session, label, edit, select)
    if lost := lost_stories(session.pack, edit(session.pack)):
        text = sentences(why, _loss(session.pack, lost))
        host.push(Question(host, question, text, Answer("go-ahead", tr("Go ahead"), do), CANCEL))
    else:
        do()
