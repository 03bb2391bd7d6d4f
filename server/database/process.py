"""Neo4j's JVM: launching it, finding it and ending it."""

import os
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from .instance import Instance

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
JVM_OPTIONS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dfile.encoding=UTF-8",
    # On few cores it commits about a tenth faster than G1, and is warm sooner.
    "-XX:+UseParallelGC",
    # Commits wander all over the heap, and huge pages speed them up. Only Linux knows the option.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseTransparentHugePages",
    # A JVM that ran out of memory limps on; a dead one is restarted by the next command.
    "-XX:+ExitOnOutOfMemoryError",
)
_ENVIRONMENT = {
    "LC_ALL": "C.UTF-8",  # Java decodes paths by the locale.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # Huge pages for the page cache too.
}
STOP_SECONDS = 120


def launch(instance: Instance, java: Path, jars: Path, heap: str) -> psutil.Process | None:
    """Start the JVM in a session of its own, as nobody's child. None if it ended at once."""
    command = [str(java), *JVM_OPTIONS, f"-Xmx{heap}", "-cp", f"{jars}/*", MAIN_CLASS]
    command += [f"--home-dir={instance.folder}", f"--config-dir={instance.conf}", "--console-mode"]
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "TAP_"))}
    instance.log.parent.mkdir(exist_ok=True)
    with instance.log.open("wb") as log:
        pid = subprocess.check_output(
            ["/bin/sh", "-c", '"$@" >&2 & echo $!', "sh", *command],
            cwd=instance.folder,
            env=environment | _ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stderr=log,
            start_new_session=True,
        )
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(int(pid))
    return None


def find(instance: Instance) -> psutil.Process | None:
    """The JVM, known by what it runs and where. No pid is stored, so none can go stale."""
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if MAIN_CLASS in process.cmdline() and instance.folder.samefile(process.cwd()):
                return process
    return None


def ended(jvm: psutil.Process) -> bool:
    """A zombie counts, once its last thread is gone: in a container nobody may reap it."""
    try:
        return not jvm.is_running() or (
            jvm.status() == psutil.STATUS_ZOMBIE and jvm.num_threads() <= 1
        )
    except psutil.NoSuchProcess:
        return True


def end(jvm: psutil.Process, gently: bool = True) -> None:
    """Ask it to stop, and kill it if it will not: Neo4j recovers from its transaction log."""
    with suppress(psutil.NoSuchProcess):
        jvm.resume()  # A suspended process would not hear.
        for send in (jvm.terminate, jvm.kill) if gently else (jvm.kill,):
            send()
            if within(STOP_SECONDS, lambda: ended(jvm)):
                return


def within(seconds: float, condition: Callable[[], bool]) -> bool:
    """Whether the condition comes true in that time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
