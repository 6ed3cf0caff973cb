"""Things that only Linux's C library can do. Elsewhere they do nothing."""

import ctypes
import signal
import sys

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_PR_SET_PDEATHSIG = 1
_M_ARENA_MAX = -8


def die_with_parent() -> None:
    """Even while a driver holds this process in a call that never returns."""
    if _LIBC:
        _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def share_one_heap() -> None:
    """Call before threads start. Each would get a heap of its own, and fill it with free space."""
    if _LIBC and hasattr(_LIBC, "mallopt"):
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    """Reading leaves tens of megabytes free in the heap, which would otherwise count as used all evening."""
    if _LIBC and hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)
