"""Child processes that never outlive their parent, nor leave children of their own behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from .. import settings

_STOP_SECONDS = 15
# Runs a command, and sends it SIGTERM when standard input closes. The kernel closes that pipe
# however this process ends, kill -9 included, on macOS as on Linux.
_TETHER = 'exec 3<&0 </dev/null; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec "$@" 3<&-'


class Child:
    """A new interpreter, because a fork would share this process's driver and threads."""

    def __init__(self, module: Sequence[str], files: Sequence[int] = (), **variables: str) -> None:
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER, "tap", sys.executable, "-P", "-m", *module],
            stdin=subprocess.PIPE,
            pass_fds=files,
            process_group=0,  # Ctrl-C reaches only the parent, which stops the rest.
            env=os.environ | variables | {"TAP_HOME": str(settings.home())},  # It may be relative.
        )

    def status(self) -> int | None:
        """None while it runs."""
        return self._process.poll()

    def ask_to_stop(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()

    def stop(self) -> None:
        self.ask_to_stop()
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_STOP_SECONDS)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
