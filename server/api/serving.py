"""`tap serve`: gunicorn and a job worker, as children that never outlive this process."""

import errno
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlencode

from tap_core.errors import InputError, TapError

from .. import settings
from .secret import token

_STOP_SECONDS = 15
# Runs a command, and sends it SIGTERM when standard input closes. The kernel closes that pipe
# however this process ends, kill -9 included, on macOS as on Linux.
_TETHER = 'exec 3<&0 </dev/null; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec "$@" 3<&-'


def serve(host: str, port: int, *, public: bool = False, worker: bool = True) -> None:
    """Serve until interrupted."""
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with _listen(host, port) as listener:
            link = _link(listener, host)
            gunicorn = [
                "gunicorn",
                f"--config=python:{__package__}.gunicorn_settings",
                f"--bind=fd://{listener.fileno()}",
                f"--chdir={settings.home()}",  # It imports from there before anywhere else.
                f"{__package__}.app:create_app(public={public})",
            ]
            children = {"web server": stack.enter_context(_child(gunicorn, [listener.fileno()]))}
        if worker:
            children["job worker"] = stack.enter_context(_child(["tap_server.cli", "worker"]))
        print(f"Open {link}?{urlencode({'token': token()})}", flush=True)
        if public:
            print(f"Anyone who can reach {link} can read the results.", file=sys.stderr)
        print("Ctrl-C stops the server.", file=sys.stderr)
        while True:
            for name, child in children.items():
                if child.poll() is not None:
                    raise TapError(f"The {name} ended with status {child.returncode}. Start again.")
            time.sleep(0.2)


def _listen(host: str, port: int) -> socket.socket:
    """Gunicorn would retry for five seconds, and would not tell which port 0 became."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        return socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        advice = "Choose another with --port; --port 0 takes a free one."
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                raise TapError(f"Port {port} is in use. {advice}") from error
            case errno.EACCES:
                raise TapError(f"Port {port} is only for administrators. {advice}") from error
        raise InputError(
            f"{host!r} is not an address of this machine. "
            "Use --host 127.0.0.1 for this machine alone, or --host 0.0.0.0 for any."
        ) from error


def _link(listener: socket.socket, host: str) -> str:
    address, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


@contextmanager
def _child(module: Sequence[str], files: Sequence[int] = ()) -> Iterator[subprocess.Popen[bytes]]:
    """A new interpreter, because a fork would share this process's driver and threads."""
    child = subprocess.Popen(
        ["/bin/sh", "-c", _TETHER, "tap", sys.executable, "-P", "-m", *module],
        stdin=subprocess.PIPE,
        pass_fds=files,
        start_new_session=True,  # Ctrl-C reaches only this process, which stops the rest.
        env=os.environ
        | {
            "TAP_HOME": str(settings.home()),
            # macOS otherwise aborts a fork of gunicorn's that looks up a host name.
            "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
        },
    )
    try:
        yield child
    finally:
        try:
            child.communicate(timeout=_STOP_SECONDS)  # It closes the pipe, and waits.
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
