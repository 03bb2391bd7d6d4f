"""What can go wrong. Each returns the run that must be published afterwards."""

import time

import psutil

from tap_server import database
from tap_server.pipeline.watching import BEAT_SECONDS
from tap_server.store import queue

from . import disks
from .rig import command_of, until
from .trial import STAGES

FAULTS = {}
"""By name: the function, and the stages at which it can strike."""

_NOTICED = BEAT_SECONDS + 0.2  # A run stays frozen this long, lest it move on before it hears.


def fault(name, stages=STAGES):
    def register(function):
        FAULTS[name] = function, stages
        return function

    return register


def unless_published(trial, state):
    return "done" if trial.hit == "clean-up" else state


@fault("kill the command")
def kill_command(trial):
    trial.start_command()
    with trial.frozen() as process:
        process.kill()
    trial.command_says()
    return trial.ends(unless_published(trial, "failed"), saying="process died")


@fault("kill a pool worker", ("fit", "solve"))  # There is none at other times.
def kill_pool_worker(trial):
    trial.options["workers"] = 2
    trial.submit()
    with trial.frozen() as process:
        pool = [each for each in process.children() if "multiprocessing-fork" in command_of(each)]
        if pool:
            trial.rng.choice(pool).kill()
        else:
            trial.hit = "between stages"
    # The pool may have handed in all its work by then.
    states = ("failed",) if trial.hit == "fit" else ("failed", "done")
    return trial.ends(*states, saying="A worker process died")


@fault("kill the job's process")
def kill_job(trial):
    trial.submit()
    with trial.frozen() as process:
        process.kill()
    return trial.ends("done")


@fault("kill the job's process twice", ("solve",))
def kill_job_twice(trial):
    trial.submit()
    for _ in range(queue.ATTEMPTS):
        with trial.frozen() as process:
            trial.last_id = queue.find(trial.rig.store, trial.job)["id"]
            process.kill()
        if trial.hit != trial.stage:
            break
    return trial.ends("failed", saying="tried 2 times")


@fault("freeze the job's process")
def freeze_job(trial):
    trial.submit()
    with trial.frozen() as process:
        time.sleep(0.1)  # Its last heartbeat may be on the way.
        trial.rig.store.rows(
            "MATCH (run:TapRun {id: $job}) SET run.heartbeat = datetime() - duration('PT2M')",
            job=trial.job,
        )
        if trial.hit != "over":
            until(lambda: not command_of(process), "the worker to end its frozen process")
    return trial.ends("done")


@fault("kill the job worker")
def kill_worker(trial):
    trial.submit()
    with trial.frozen() as process:
        process.parent().kill()
        time.sleep(0.1)
    return trial.ends("done")


@fault("kill gunicorn")
def kill_gunicorn(trial):
    """`tap serve` then stops its worker and ends, so the job has to survive a restart."""
    rig = trial.rig
    trial.excused = {"no connection"}
    [master] = [
        each
        for each in psutil.Process(rig.server.process.pid).children()
        if "gunicorn" in command_of(each)
    ]
    trial.submit()
    with trial.frozen():
        for process in [master, *master.children()]:
            process.kill()
        time.sleep(_NOTICED)
    rig.server.process.communicate()
    rig.serve()
    return trial.ends("done")


@fault("kill Neo4j")
def kill_neo4j(trial):
    trial.excused = {503}
    jvm = psutil.Process(database.status()["pid"])
    trial.submit()
    with trial.frozen():
        jvm.kill()
    return trial.ends("done")


def cancel(trial):
    status = trial.rig.server.request("POST", f"jobs/{trial.job}/cancel").status_code
    assert trial.hit != trial.stage or status == (409 if trial.hit == "clean-up" else 202)
    return {202: "cancelled", 409: "done"}[status]


@fault("cancel a job")
def cancel_job(trial):
    trial.submit()
    with trial.frozen():
        state = cancel(trial)
        time.sleep(_NOTICED)
    return trial.ends(state)


@fault("cancel a command")
def cancel_command(trial):
    trial.start_command()
    with trial.frozen():
        state = cancel(trial)
        time.sleep(_NOTICED)
    assert ("was cancelled" in trial.command_says()) == (state == "cancelled")
    return trial.ends(state)


@fault("cancel a job that is stuck", ("fit", "write-back"))
def cancel_stuck_job(trial):
    trial.submit()
    with trial.frozen() as process:
        if (state := cancel(trial)) == "cancelled":
            until(lambda: not command_of(process), "the worker to end its stuck process")
    return trial.ends(state)


@fault("a second run")
def second_run(trial):
    """A command is refused. A job waits its turn, though another worker is free."""
    rig = trial.rig
    trial.submit()
    with trial.frozen():
        first, other = trial.job, rig.tap("worker", errors=rig.log)
        trial.submit()
        trial.start_command()
        assert "is busy" in trial.command_says() or trial.hit == "over"
        assert queue.find(rig.store, trial.job)["state"] == "queued" or trial.hit == "over"
    assert rig.outcome(first)["state"] == "done"
    published = trial.ends("done")
    other.terminate()
    other.communicate()
    return published


@fault("a drop")
def drop(trial):
    """Likewise. The client is told that the network has gone only after the run is over."""
    rig = trial.rig
    trial.excused = {404, 409}
    trial.submit()
    with trial.frozen():
        if trial.hit != "over":
            trial.command = rig.tap("drop", trial.name)
            assert "is busy" in trial.command_says()
        removal = rig.server.request("DELETE", f"networks/{trial.name}").json()["id"]
    assert rig.outcome(removal)["state"] == "done"
    trial.ends("done")


@fault("no room for a run's files", ("import", "solve"))
def fill_runs(trial):
    """Those are the stages that begin by writing files, so the disk is full from the start."""
    trial.start_command()
    with disks.full(trial.rig.home / "runs", [psutil.Process(trial.command.pid)]):
        assert "no room left" in trial.command_says()
    trial.hit = trial.stage
    trial.job = queue.latest(trial.rig.store, trial.name, 1)[0]["id"]
    return trial.ends("failed", saying="no room left")


@fault("no room for an upload", ("import",))
def fill_uploads(trial):
    rig = trial.rig
    with disks.full(rig.home / "uploads", rig.processes("gunicorn")):
        assert rig.submit(trial.name, trial.files, trial.options).status_code == 507
    trial.hit, trial.outcome = trial.stage, "refused"
    return trial.old[0]


@fault("no room for Neo4j", ("import", "write-back", "clean-up"))
def fill_neo4j(trial):
    """Room is made again after a while. Nobody restarts anything."""
    rig = trial.rig
    trial.excused = {503}
    jvm = psutil.Process(database.status()["pid"])
    trial.submit()
    with trial.frozen() as process, disks.full(rig.home / "neo4j" / "data", [jvm]):
        process.resume()
        time.sleep(3)
    return trial.ends("done", "failed", saying="Neo4j")
