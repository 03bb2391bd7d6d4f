"""Full disks: small file systems where they can be mounted, else a limit on the size of files."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import psutil

_UNSHARE = ["unshare", "--map-root-user", "--mount"]
_SIZES = {"runs": "200m", "uploads": "50m", "neo4j/data": "1g"}
_INSIDE = "FAULTS_OWN_MOUNTS"


def enter_own_mounts():
    """Start this program again where its mounts need no root, and end with it. Linux only."""
    mountable = [*_UNSHARE, "mount", "-t", "tmpfs", "trial", "/tmp"]
    if _INSIDE in os.environ or not shutil.which("unshare"):
        return
    if not subprocess.run(mountable, capture_output=True).returncode:
        os.environ[_INSIDE] = "1"
        os.execvp("unshare", [*_UNSHARE, sys.executable, *sys.orig_argv[1:]])


@contextmanager
def mounted(home):
    """Put each part of TAP_HOME that grows on a disk of its own. Yield whether that was done."""
    with ExitStack() as stack:
        for part, size in _SIZES.items() if _INSIDE in os.environ else ():
            (home / part).mkdir(parents=True)
            subprocess.check_call(["mount", "-t", "tmpfs", f"-osize={size}", "trial", home / part])
            stack.callback(subprocess.call, ["umount", "--lazy", home / part])
        yield _INSIDE in os.environ


@contextmanager
def full(folder, writers):
    """Leave no room in `folder`, or none to the processes that write there."""
    with ExitStack() as stack:
        if folder.is_mount():
            # It has no name, so nothing takes it for a stray file.
            ballast = os.open(folder, os.O_TMPFILE | os.O_WRONLY)
            stack.callback(os.close, ballast)
            with suppress(OSError):
                while os.write(ballast, bytes(2**22)):
                    pass
        else:
            for process in writers:
                before = process.rlimit(psutil.RLIMIT_FSIZE)
                process.rlimit(psutil.RLIMIT_FSIZE, (4096, before[1]))
                stack.callback(_restore, process, before)
        yield


def _restore(process, limits):
    with suppress(psutil.NoSuchProcess):
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
