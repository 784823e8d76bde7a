"""Why the system refused to read or write. Its own words are always English."""

import errno

from game.language.messages import tr

_CAUSES = {
    errno.ENOENT: tr("No such file or directory"),
    errno.EACCES: tr("Permission denied"),
    errno.EPERM: tr("Operation not permitted"),
    errno.ENOSPC: tr("No space left on device"),
    errno.EDQUOT: tr("Disk quota exceeded"),
    errno.EROFS: tr("Read-only file system"),
    errno.EISDIR: tr("Is a directory"),
    errno.ENOTDIR: tr("Not a directory"),
    errno.EEXIST: tr("File exists"),
    errno.ENOTEMPTY: tr("Directory not empty"),
    errno.ENAMETOOLONG: tr("File name too long"),
    errno.EFBIG: tr("File too large"),
    errno.EIO: tr("Input/output error"),
    errno.EBUSY: tr("Device or resource busy"),
    errno.ELOOP: tr("Too many levels of symbolic links"),
    errno.EMFILE: tr("Too many open files"),
    errno.ENOMEM: tr("Cannot allocate memory"),
    errno.EINVAL: tr("Invalid argument"),
}


def cause_of(error: OSError) -> str:
    """An error that the game raised with a sentence of its own keeps that."""
    if error.strerror and type(error.strerror) is str and error.errno in _CAUSES:
        return _CAUSES[error.errno]
    return error.strerror or str(error)
