"""Arguments and exit status. Each command is imported only when it is run."""

import argparse
import os
import signal
import sys
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import ModuleType

from game import __version__
from game.cli.imports import lasting_imports
from game.cli.piece_range import piece_range, with_range_joined
from game.formats.problems import BadInputError
from game.systems.terminal import alert, expanded, is_closed_pipe, prepare_streams

_INTERRUPTED, _READER_GONE = 130, 141
"""What a shell reports after Ctrl+C and after a closed pipe. The work was not finished."""
_SOURCE = (
    "a JSON file, a card, a share code, a fumen, a link or code of another game, a drawing, "
    "pixel art, a bundled name, or - for standard input"
)


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 8 and int(text)):
        raise argparse.ArgumentTypeError("it must be a whole number from 1 to 9999999")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise argparse.ArgumentTypeError("it must be a number of seconds, 0 or more")


def _players(text: str) -> int:
    from game.engine.cues import MOST_PLAYERS

    if text not in map(str, range(2, MOST_PLAYERS + 1)):
        raise argparse.ArgumentTypeError(f"it must be a whole number from 2 to {MOST_PLAYERS}")
    return int(text)


def _bot(text: str) -> str:
    from game.search.bot.registry import BOTS

    if text.lower() not in BOTS:
        raise argparse.ArgumentTypeError(f"it must be one of {', '.join(BOTS)}")
    return text.lower()


def _add_room_options(host: argparse.ArgumentParser, join: argparse.ArgumentParser) -> None:
    host.add_argument("source", metavar="SOURCE", help=_SOURCE)
    way = host.add_mutually_exclusive_group()
    way.add_argument("--lan", action="store_true", help="on the local network, with no relay")
    way.add_argument("--relay", metavar="URL", help="on the Internet, with a relay of your own")
    host.add_argument(
        "--players",
        type=_players,
        metavar="N",
        help="the room has N seats, and waits until they are taken; default with --bot: 2",
    )
    join.add_argument(
        "invitation",
        metavar="INVITATION",
        nargs="+",
        help="or a message that holds one, or - for standard input",
    )
    join.add_argument("--watch", action="store_true", help="watch, and take no seat")
    for one in (host, join):
        one.add_argument("--name", default="", help="that the others see")
        one.add_argument(
            "--bot",
            type=_bot,
            metavar="NAME",
            help="open no window: this bot plays, such as novice, medium or master, and the "
            "result is a line of JSON",
        )
        one.add_argument("--rounds", type=_count, metavar="N", help="with --bot; default: 1")


def _add_reading_options(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("where a source can be read in several ways")
    group.add_argument(
        "--as",
        dest="answers",
        action="append",
        default=[],
        metavar="WORD",
        help="board, shapes, tiling or pack, or another word that the command offers",
    )
    group.add_argument("--width", type=_count, metavar="N", help="of the well")
    group.add_argument(
        "--page", type=_count, metavar="N", help="of a fumen or of many links, from 1"
    )


def _parser() -> tuple[argparse.ArgumentParser, Container[str]]:
    parser = argparse.ArgumentParser(
        prog="blockfall",
        description="A falling-block game in which you draw the shapes. Without a command, "
        "it opens the menu, or a preview of each FILE.",
        usage="%(prog)s [-h] [--version] [--mute] [FILE ... | INVITATION | COMMAND ...]",
    )
    parser.add_argument("--version", action="version", version=f"blockfall {__version__}")
    parser.set_defaults(run="window.menu")
    commands = parser.add_subparsers(metavar="COMMAND", prog=parser.prog)

    def command(name: str, run: str, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(run=run)
        return sub

    play = command("play", "window.play", "play a level, or an endless game with a shape set")
    play.add_argument("source", metavar="SOURCE", help=_SOURCE)
    play.add_argument(
        "--race", action="store_true", help="play a replay's level and pieces beside it"
    )
    edit = command("edit", "window.edit", "open the editor")
    edit.add_argument("source", metavar="SOURCE", nargs="?", help=_SOURCE)
    preview = command("open", "window.preview", "show what a file is, to play, edit or keep it")
    preview.add_argument("files", metavar="FILE", nargs="+", help="of any kind, or a share code")
    host = command("host", "window.host", "open a room, for friends to play a level online")
    join = command("join", "window.join", "join a room by its invitation")
    _add_room_options(host, join)
    for opens_window in (parser, play, edit, preview, host, join):
        # Without a default, the flag counts on either side of the command.
        opens_window.add_argument(
            "--mute", action="store_true", default=argparse.SUPPRESS, help="never open audio"
        )
    check = command("check", "files.check", "report every error and warning")
    check.add_argument("sources", metavar="SOURCE", nargs="+", help=_SOURCE)
    settle = command("settle", "files.settle", "let boards fall and clear; reads JSON Lines")
    settle.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="default: standard input"
    )
    solve = command("solve", "solve.solve", "prove that a level can or cannot be won")
    solve.add_argument("sources", metavar="SOURCE", nargs="+", help=_SOURCE)
    solve.add_argument(
        "--seconds",
        type=_seconds,
        metavar="N",
        help="for each level; default: 30, and no limit with --queues",
    )
    solve.add_argument("--stage", type=_count, metavar="N", help="only this stage of the level")
    question = solve.add_mutually_exclusive_group()
    question.add_argument(
        "--count", action="store_true", help="count the solutions, and give a shortest"
    )
    question.add_argument(
        "--queues", metavar="PATTERN", help="try every queue of a pattern, such as 'T,*p3'"
    )
    generate = command("generate", "generate.generate", "make a pack of proven puzzles")
    generate.add_argument("source", metavar="SOURCE", help=f"a shape set or a level: {_SOURCE}")
    generate.add_argument("--levels", type=_count, default=10, metavar="N", help="default: 10")
    generate.add_argument(
        "--pieces",
        type=piece_range,
        default=(4, 4),
        metavar="K",
        help="that each needs, or a range such as 2-6 for a pack that grows; default: 4",
    )
    generate.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
    playtest = command("playtest", "playtest.playtest", "let bots judge a level, on all cores")
    playtest.add_argument("source", metavar="SOURCE", help=_SOURCE)
    playtest.add_argument(
        "--games", type=_count, metavar="N", help="default: 10, or 24 for fairness"
    )
    playtest.add_argument(
        "--pieces",
        type=_count,
        metavar="N",
        help="stop each game after N; default: 1000, or 300 for fairness",
    )
    playtest.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the first game; default: 0"
    )
    playtest.add_argument(
        "--fairness",
        action="store_true",
        help="let a bot that errs compare the set with tetrominoes, and suggest weights",
    )
    playtest.add_argument("--replay", metavar="FILE", help="save the game that shows the verdict")
    playtest.add_argument(
        "--changed", metavar="FILE", help="save the level with the offered change"
    )
    convert = command("convert", "sharing.convert", "write a source in another form")
    convert.add_argument("source", metavar="SOURCE", help=_SOURCE)
    convert.add_argument("--to", required=True, choices=("json", "code", "png", "fumen", "text"))
    verify = command("verify", "verify.verify", "replay a game and check its claimed result")
    verify.add_argument("source", metavar="REPLAY", help=_SOURCE)
    for reads_a_source in (play, edit, host, check, solve, generate, playtest, convert, verify):
        _add_reading_options(reads_a_source)
    scores = command("scores", "scores.scores", "list every record, your own and your friends'")
    for one in (playtest, verify):
        one.add_argument("--json", action="store_true", help="write one line of JSON")
    for one in (solve, scores):
        one.add_argument("--json", action="store_true", help="write a line of JSON for each")
    for one in (generate, convert):
        one.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    desktop = command("desktop", "launcher.desktop", "on Linux, add the game to the desktop's menu")
    desktop.add_argument("--remove", action="store_true", help="take it out again")
    return parser, commands.choices


def _options(arguments: Sequence[str]) -> argparse.Namespace:
    parser, commands = _parser()
    first = next((word for word in arguments if not word.startswith("-")), "")
    is_file = os.path.lexists(first)
    if first not in commands and not is_file and "blockfallroom" in first.lower():
        arguments = ["join", *arguments]
    # A plain word that names no file is more likely a mistyped command.
    elif first not in commands and (is_file or set(first) & set(".:/\\")):
        arguments = ["open", *arguments]
    options = parser.parse_args(with_range_joined(arguments) if first == "generate" else arguments)
    if getattr(options, "bot", None):
        options.run = options.run.replace("window.", "online.")
    elif getattr(options, "rounds", None):
        parser.error("--rounds needs --bot")
    for name in {"sources", "files"} & vars(options).keys():
        setattr(options, name, [one for word in getattr(options, name) for one in expanded(word)])
    return options


def _explained(error: Exception) -> str:
    from game.storage.error_log import log_error
    from game.storage.files import data_folder, explain

    if isinstance(error, OSError):
        return f"{error.filename or 'blockfall'}: {explain(error)}"
    return f"BlockFall met an unexpected error. {log_error(data_folder(), error)}"


def _load(module: str) -> ModuleType:
    with lasting_imports():
        return import_module(f"game.cli.{module}")


def _run(arguments: Sequence[str]) -> int:
    prepare_streams(borrow_console=bool(arguments))
    options = _options(arguments)
    # The longest chain that fits a well scores more digits than Python prints by default.
    sys.set_int_max_str_digits(200_000)
    module, function = options.run.split(".")
    complain = alert if module == "window" else partial(print, file=sys.stderr)
    try:
        status: int = getattr(_load(module), function)(options)
        sys.stdout.flush()
    except BadInputError as error:
        complain(str(error))
        return 1
    except Exception as error:
        if is_closed_pipe(error):
            raise BrokenPipeError from None
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return _INTERRUPTED  # An import in progress can wrap it in an error of its own.
        complain(_explained(error))
        return 1
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except BrokenPipeError:
        for stream in (sys.stdout, sys.stderr):  # Or Python's last flush would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return _READER_GONE
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # A second Ctrl+C must not cut the exit short.
        return _INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
