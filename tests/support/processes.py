"""A program's workers, as Linux shows them."""

from pathlib import Path


def _read(path):
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _command(pid):
    return _read(Path(f"/proc/{pid}/cmdline"))


def is_running(pid):
    return bool(_command(pid))


def workers_of(pid):
    lists = map(_read, Path(f"/proc/{pid}/task").glob("*/children"))
    children = (int(child) for some in lists for child in some.split())
    return [child for child in children if b"spawn_main" in _command(child)]
