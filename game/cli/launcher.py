"""The command that adds the game to a Linux desktop."""

from argparse import Namespace
from io import BytesIO

from game.formats.problems import BadInputError
from game.render.art import window_icon
from game.storage.versioned import FileVersion, write_file
from game.systems.launcher import desktop_entry, launcher_files, own_command, telling_the_desktop


def desktop(options: Namespace) -> int:
    files = launcher_files()
    if not files:
        raise BadInputError('desktop entries are for Linux; here, use "Open with" or a shortcut')
    entry, icon = files
    if options.remove and not entry.exists():
        print(f"There is no {entry}")
        return 0
    with telling_the_desktop(entry):
        if options.remove:
            for path in files:
                path.unlink(missing_ok=True)
        else:
            window_icon(256).save(picture := BytesIO(), "PNG")
            write_file(FileVersion.now(icon), picture.getvalue())
            write_file(FileVersion.now(entry), desktop_entry(own_command(), str(icon)).encode())
    print(f"{'Removed' if options.remove else 'Wrote'} {entry}")
    return 0
