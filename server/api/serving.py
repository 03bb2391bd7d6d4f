"""`tap serve`: gunicorn, a job worker that is replaced if it dies, and care of the database."""

import errno
import logging
import signal
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from tap_core.errors import InputError, TapError

from .. import logs, nursing, settings
from . import hosts
from .children import Child
from .secret import printable_token, token

_WORKER = ["tap_server.cli", "worker"]
_WORKER_STARTS_APART = 2  # Seconds, lest one that cannot start should take a whole core.

log = logging.getLogger(__name__)


def serve(
    host: str, port: int, *, public: bool = False, worker: bool = True, names: Sequence[str] = ()
) -> None:
    """Serve until interrupted. `names` are host names that lead here, beside the usual ones."""
    if wrong := [name for name in names if not hosts.is_name(name)]:
        raise InputError(f"{wrong[0]!r} is not a host name, such as tap.example.org.")
    logs.configure("serve", token())
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A script's `&` has it ignored.
    children: dict[str, Child] = {}
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        metrics = stack.enter_context(tempfile.TemporaryDirectory(prefix="tap-metrics-"))
        stack.callback(_stop, children)
        with _listen(host, port) as listener:
            link = _link(listener, host)
            application = f"{__package__}.app:create_app(public={public})"
            children["server"] = gunicorn(application, listener, metrics, [host, *names])
        if worker:
            children["worker"] = Child(_WORKER)
        if not settings.own_server():
            threading.Thread(target=nursing.nurse, daemon=True).start()
        print(f"Open {link}?token={printable_token()}", flush=True)
        if public:
            print(f"Anyone who can reach {link} can read the results.", file=sys.stderr)
        if sys.stderr.isatty():
            print("Ctrl-C stops the server.", file=sys.stderr)
        started = time.monotonic()
        while (status := children["server"].status()) is None:
            time.sleep(0.2)
            due = worker and time.monotonic() - started > _WORKER_STARTS_APART
            if due and (ended := children["worker"].status()) is not None:
                log.warning("The job worker ended with status %s. Another is starting.", ended)
                children.pop("worker").stop()
                children["worker"], started = Child(_WORKER), time.monotonic()
        raise TapError(f"The web server ended with status {status}. Start again.")


def gunicorn(
    application: str, listener: socket.socket, metrics: str, names: Sequence[str] = ()
) -> Child:
    """Start it. Its processes share their counts in the folder `metrics`, which it removes."""
    module = [
        "gunicorn",
        f"--config=python:{__package__}.gunicorn_settings",
        f"--bind=fd://{listener.fileno()}",
        f"--chdir={settings.home()}",  # It imports from there before anywhere else.
        application,
    ]
    environment = {
        hosts.VARIABLE: " ".join(names),
        "PROMETHEUS_MULTIPROC_DIR": metrics,
        # macOS otherwise aborts a fork of gunicorn's that looks up a host name.
        "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
    }
    return Child(module, [listener.fileno()], **environment)


def _stop(children: dict[str, Child]) -> None:
    with ExitStack() as stack:
        for child in children.values():
            child.ask_to_stop()
            stack.callback(child.stop)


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
