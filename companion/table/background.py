"""A thread that lasts as long as a `with` block."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread


@contextmanager
def in_background(name: str, run: Callable[[Event], None], wake: Event | None = None) -> Iterator[None]:
    """`run` returns once the event that it is given is set. `wake` is any other on which it waits."""
    stopping = Event()
    thread = Thread(target=run, args=(stopping,), name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        if wake:
            wake.set()
        thread.join()
