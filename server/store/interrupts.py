"""Ctrl-C, SIGTERM and cancellation, put off while the driver is at work."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

CANCEL = signal.SIGURG
"""How a run interrupts itself. It is ignored by default, so one that comes late does no harm."""


@contextmanager
def deferred() -> Iterator[None]:
    """Deliver a signal when the block is over; a second Ctrl-C goes through at once.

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
        if number != CANCEL:
            restore()

    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM, CANCEL)}
    try:
        for number in handlers:
            signal.signal(number, catch)
        yield
    finally:
        restore()
        for pending in dict.fromkeys(caught):
            signal.raise_signal(pending)
