"""Starting a level on the screen that suits it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from os.path import lexists
from pathlib import Path

from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.jobs.task import Failure, in_worker
from game.language import sentences, tr, trn
from game.session.bot_seat import BotSeat
from game.session.medals import next_bot
from game.session.options import DEFAULT_OPTIONS, PlayOptions
from game.session.session import Session
from game.storage.files import explain
from game.storage.opponents import record_key
from game.storage.unfinished import UnfinishedGame, UnfinishedGames
from game.text import numbers
from game.text.made_up_names import with_made_up_words
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.play.briefing import Briefing
from game.ui.screens.play.from_replay import resume
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.screens.play.opponent_dialog import ChooseOpponent
from game.ui.screens.play.puzzle_screen import PuzzleScreen
from game.ui.screens.play.tower_screen import TowerScreen
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Do


def play_level(host: Host, doc: LevelDoc, options: PlayOptions = DEFAULT_OPTIONS) -> None:
    """First it asks what it must: who to play against, and whether to resume. A pack
    picks the opponent itself."""
    is_plain = options.counts and not (options.start or options.rival)
    needs_opponent = doc.mode_traits.has_opponent and not options.opponent
    if needs_opponent and options.place:
        bot = next_bot(host.library, doc, record_key(doc), options.is_in_campaign)
        play_level(host, doc, options.against(bot))
    elif needs_opponent:
        host.push(ChooseOpponent(host, doc, options))
    elif is_plain and (paths := _waiting_files(host, doc, options.opponent)):
        offer = partial(_offer_to_resume, host, doc, options)
        _with_waiting_game(host, paths[0], offer, partial(_start, host, doc, options))
    else:
        _start(host, doc, options)


def _start(host: Host, doc: LevelDoc, options: PlayOptions) -> None:
    session = Session(
        host.library, with_made_up_words(doc), options, partial(BotSeat, warn=host.warn)
    )
    if not doc.mode_traits.has_grid:
        host.push(tower := TowerScreen(host, session))
        if session.has_a_lesson:
            host.push(Briefing(tower, (), is_news=False))
        return
    host.push(screen := (PuzzleScreen if doc.is_puzzle else GridScreen)(host, session))
    screen.brief()


def _with_waiting_game(
    host: Host, path: Path, use: Callable[[UnfinishedGame], object], otherwise: Do | None = None
) -> None:
    def failed(error: Failure) -> None:
        cause = explain(error) if lexists(path) else tr("it has ended in another window")
        host.warn(tr("The game that you left cannot be resumed: {cause}.", cause=cause))
        if isinstance(error, BadInputError):
            UnfinishedGames(host.library).set_aside(path)
        if otherwise:
            otherwise()

    task = in_worker(partial(UnfinishedGame.at, path.absolute()))
    await_task(host, tr("Reading the game that you left"), task, use, failed)


def _resume(host: Host, waiting: UnfinishedGame, options: PlayOptions) -> None:
    resume(host, waiting.replay, options.resuming(waiting))


def resume_file(host: Host, path: Path, options: PlayOptions) -> None:
    _with_waiting_game(host, path, lambda waiting: _resume(host, waiting, options))


def _waiting_files(host: Host, doc: LevelDoc, opponent: str) -> list[Path]:
    unfinished = UnfinishedGames(host.library)
    if not unfinished.paths():
        return []  # Spares working out the key.
    return unfinished.paths(record_key(doc, opponent))


def _offer_to_resume(
    host: Host, doc: LevelDoc, options: PlayOptions, waiting: UnfinishedGame
) -> None:
    left = waiting.replay

    def begin_anew() -> None:
        with suppress(OSError):  # It then goes on waiting.
            UnfinishedGames(host.library).forget(waiting)
        _start(host, doc, options)

    # Translators: {time} is a clock, such as 2:30.
    left_after = trn(
        "You left a game of {name} after {time} and {count} piece.",
        "You left a game of {name} after {time} and {count} pieces.",
        left.claim.pieces,
        name=doc.name or tr("Untitled"),
        time=numbers.clock(left.claim.ticks, False),
    )
    is_earlier = record_key(left.level) != record_key(doc)
    earlier = tr("It goes on under its earlier rules.") if is_earlier else ""
    text = sentences(left_after, earlier, tr("A new game ends it."))
    go_on = Answer("resume", tr("Resume"), partial(_resume, host, waiting, options))
    anew = Answer("new-game", tr("New game"), begin_anew)
    host.push(Question(host, tr("Go on with it?"), text, go_on, anew, CANCEL))
