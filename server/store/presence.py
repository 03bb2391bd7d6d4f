"""Whether a run still has a process behind it."""

import socket
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import psutil

LAPSE_SECONDS = 60


def this_process() -> dict[str, Any]:
    """The properties by which a run names its process."""
    me = psutil.Process()
    return {**_this_machine(), "pid": me.pid, "process_start": _start_of(me)}


def is_here(run: Mapping[str, Any]) -> bool:
    return _this_machine().items() <= run.items()


def is_gone(run: Mapping[str, Any]) -> bool:
    """Whether a started run is over, has been silent too long, or was on this machine and died."""
    if run.get("over") or run["silence"] > LAPSE_SECONDS:
        return True
    if not is_here(run):
        return False
    try:
        process = psutil.Process(run["pid"])
        reused = abs(_start_of(process) - run["process_start"]) > 2
        return bool(reused or process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True
    except psutil.AccessDenied:
        return False


def _start_of(process: psutil.Process) -> float:
    """Linux counts from its time of boot, which moves whenever the clock is set."""
    return process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)


def _this_machine() -> dict[str, Any]:
    """Containers may share a host name, and yet not see each other's processes."""
    space = Path("/proc/self/ns/pid")
    return {"host": socket.gethostname(), "pid_space": space.stat().st_ino if space.exists() else 0}
