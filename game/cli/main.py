"""Arguments and exit status. Each command is imported only when it is run."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.formats.problems import BadInputError

_SOURCE = "a JSON file, a bundled name, or - for standard input"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blockfall",
        description="A falling-block game in which you draw the shapes. Without a command, "
        "it opens the menu.",
    )
    parser.set_defaults(run="window.menu")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: str, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(run=run)
        return sub

    play = command("play", "window.play", "play a level, or an endless game with a shape set")
    play.add_argument("source", metavar="SOURCE", help=_SOURCE)
    edit = command("edit", "window.edit", "open the editor")
    edit.add_argument("source", metavar="SOURCE", nargs="?", help=_SOURCE)
    check = command("check", "files.check", "report every error and warning")
    check.add_argument("sources", metavar="SOURCE", nargs="+", help=_SOURCE)
    settle = command("settle", "files.settle", "let boards fall and clear; reads JSON Lines")
    settle.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="default: standard input"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # The longest chain that fits a well scores more digits than Python prints by default.
    sys.set_int_max_str_digits(200_000)
    module, function = options.run.split(".")
    try:
        status: int = getattr(import_module(f"game.cli.{module}"), function)(options)
        sys.stdout.flush()
    except BadInputError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status


if __name__ == "__main__":
    sys.exit(main())
