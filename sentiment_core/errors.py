"""Mistakes that a user can mend."""

import errno
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# torch has a class only for its GPU allocator's refusal. CUDA itself, cuBLAS, cuDNN and the
# processor's allocator raise any RuntimeError, and say why in its text.
_GPU_FULL = re.compile(r"out of memory|STATUS_\w*ALLOC\w*_FAILED")
_MEMORY_FULL = re.compile(r"DefaultCPUAllocator|bad_alloc")


class LensError(Exception):
    """The message names the cause and what to do, in words written for the user."""


class DownloadError(LensError):
    """A model is not on this computer and could not be fetched."""


class DamagedError(LensError):
    """Something that was stored cannot be read."""


def is_full_gpu(error: BaseException) -> bool:
    return isinstance(error, RuntimeError) and bool(_GPU_FULL.search(str(error)))


def is_lack_of_memory(error: BaseException) -> bool:
    refused = isinstance(error, RuntimeError) and bool(_MEMORY_FULL.search(str(error)))
    return refused or isinstance(error, MemoryError) or is_full_gpu(error)


def is_full_disk(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def in_plain_words(error: BaseException) -> str:
    """For a fault that no check foresaw: of the disk, of memory, or our own."""
    if is_full_gpu(error):
        cause = "The GPU is out of memory. Close other programs that use it, or use a smaller model"
    elif is_lack_of_memory(error):
        cause = "There was not enough memory. Close other programs, or use a smaller model or file"
    elif is_full_disk(error):
        cause = "The disk is full. Free some room, and try again"
    else:
        cause = f"The work stopped ({getattr(error, 'strerror', None) or type(error).__name__})"
    return f"{cause}. Nothing that was saved is lost."


@contextmanager
def faults_in_plain_words() -> Iterator[None]:
    """Turn a fault of the disk or of memory into a LensError."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError) or is_lack_of_memory(error):
            raise LensError(in_plain_words(error)) from error
        raise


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
