"""Ctrl-C and SIGTERM, put off while the driver is at work."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deferred() -> Iterator[None]:
    """Deliver a signal when the block is over; a second one goes through at once.

    An exception in the midst of a read leaves the connection out of step. The driver then hangs,
    or raises an error of its own in which the interrupt is lost.
    """
    if threading.current_thread() is not threading.main_thread():
        yield  # Only that thread is ever interrupted.
        return
    caught: list[int] = []

    def restore() -> None:
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def catch(number: int, frame: object) -> None:
        caught.append(number)
        restore()

    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        for number in handlers:
            signal.signal(number, catch)
        yield
    finally:
        restore()
        if caught:
            signal.raise_signal(caught[0])
