"""Mistakes that a user can mend."""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class LensError(Exception):
    """The message names the cause and what to do, in words written for the user."""


class DownloadError(LensError):
    """A model is not on this computer and could not be fetched."""


class DamagedError(LensError):
    """Something that was stored cannot be read."""


def is_lack_of_memory(error: BaseException) -> bool:
    """torch's error is known by name, so that torch need not be loaded."""
    return isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryError"


def is_full_disk(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def in_plain_words(error: BaseException) -> str:
    """For a fault that no check foresaw: of the disk, of memory, or our own."""
    if is_lack_of_memory(error):
        cause = "There was not enough memory. Close other programs, or use a smaller model or file"
    elif is_full_disk(error):
        cause = "The disk is full. Free some room, and try again"
    else:
        cause = f"The work stopped ({getattr(error, 'strerror', None) or type(error).__name__})"
    return f"{cause}. Nothing that was saved is lost."


@contextmanager
def cleared_if_damaged(clear: Callable[[], None]) -> Iterator[None]:
    """Around reading what can be worked out again. A busy or failing system is not damage."""
    try:
        yield
    except (DamagedError, OSError, ValueError, EOFError, KeyError) as error:
        cause = error.__cause__ if isinstance(error, DamagedError) else error
        if isinstance(cause, OSError) and cause.errno not in {None, errno.ENOENT, errno.EINVAL}:
            raise cause from None
        clear()
        raise DamagedError(
            "Some saved results were damaged. Reload the page, and they are worked out again."
        ) from error
