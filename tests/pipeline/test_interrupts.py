import os
import random
import signal
import threading

import pytest


def test_an_interrupt_is_never_lost_and_leaves_the_connection_usable(store):
    def ask_until_interrupted(delay):
        threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT)).start()
        while True:
            assert len(store.rows("UNWIND range(1, 50) AS k RETURN k")) == 50

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for delay in random.Random(0).choices(range(5, 20), k=50):
            with pytest.raises(KeyboardInterrupt):
                ask_until_interrupted(delay / 1000)
            assert store.value("RETURN $delay", delay=delay) == delay
    finally:
        signal.signal(signal.SIGINT, previous)
