"""Readers see one run's results, whole, whatever happens to the writers."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tap_core.generator import generate
from tap_core.progress import Progress
from tap_server.answers import topics
from tap_server.answers.jobs import find_job
from tap_server.errors import ConflictError
from tap_server.pipeline.intake import Intake
from tap_server.store import lease, runs, view
from tap_server.store.writer import Batch, write

MADE = generate(10_000, 30_000, 6, directed=False)


def until(condition):
    while not condition():  # The test's own time limit ends a hang.
        time.sleep(0.005)


def writing(scratch):
    """Whether a run has begun to write results that are not published."""
    query = """MATCH (data:TapDataset {name: $network})
               RETURN EXISTS { (:TapRun {id: data.holder, state: 'running'})-[:SOLVED]->() }"""
    return scratch.rows(query) == [(True,)]


def counted(at):
    """How many influences a view finds, and how many its run wrote."""
    query = f"RETURN COUNT {{ (:{at.network.label})-[:INFLUENCES {{run: $run}}]->() }} AS answer"
    return at.run_checked(query), sum(each["influences"] for each in topics.topics(at)["topics"])


def assert_at_rest(scratch, home):
    network = scratch.network()
    assert scratch.runs_stored() == {network.run} - {None}
    assert len(scratch.influences()) == (network.published or {"influences": 0})["influences"]
    assert (network.activity, scratch.count("TapWriter"), scratch.count("TapModel")) == (None, 0, 1)
    assert not list(home.glob("runs/*"))


def kill(process, which=signal.SIGKILL):
    """Signal the command alone, and see that its workers end too."""
    workers = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(which)
    process.communicate()
    until(lambda: not any(map(alive, workers)))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def stored(scratch):
    scratch.run(Intake(MADE.edges, MADE.topics))
    return scratch


@pytest.mark.slow
def test_killed_while_writing_a_first_run(stored, tap, home):
    first = tap.start("analyze", "-n", stored.name, "--workers", 2)
    until(lambda: writing(stored))
    kill(first)
    assert len(stored.runs_stored()) == 1
    assert tap.json("jobs", "-n", stored.name)["jobs"][0]["state"] == "failed"
    assert "no results yet" in tap("topics", "-n", stored.name, check=False).stderr

    tap("analyze", "-n", stored.name)
    assert_at_rest(stored, home)


@pytest.mark.slow
def test_a_run_that_is_told_to_stop_removes_what_it_wrote(stored, tap, home):
    process = tap.start("analyze", "-n", stored.name)
    until(lambda: writing(stored))
    kill(process, signal.SIGTERM)
    assert_at_rest(stored, home)
    assert (stored.network().run, runs.every(stored.store, network=stored.name)[0]["state"]) == (
        None,
        "cancelled",
    )


@pytest.mark.slow
def test_a_killed_import_is_finished_before_the_next_run(scratch, tap, home, tmp_path):
    edges, table = generate(10_000, 90_000, 3, directed=True).write(tmp_path)
    process = tap.start("import", edges, "--topic-weights", table, "-n", scratch.name)
    until(lambda: scratch.rows("RETURN EXISTS { (:Node)-[:LINK]->() }") == [(True,)])
    kill(process)
    assert len(scratch.links()) < 90_000
    edges.unlink()

    scratch.analyze(top_nodes=100)
    assert len(set(scratch.links())) == len(scratch.links()) == scratch.network().links == 90_000
    assert_at_rest(scratch, home)


@pytest.mark.slow
def test_a_worker_that_is_told_to_stop_hands_its_job_back(stored, tap, home):
    job = tap.json("analyze", "-n", stored.name, "--queue")["job"]
    worker = tap.start("worker")
    until(lambda: writing(stored))
    kill(worker, signal.SIGTERM)
    assert_at_rest(stored, home)
    again = find_job(stored.store, job)
    assert (worker.returncode, again["state"], again["attempt"]) == (0, "queued", 1)
    assert tap.json("cancel", job)["state"] == "cancelled"


def test_readers_never_see_part_of_a_run(stored):
    stored.analyze(top_nodes=3000)
    seen = set()
    with ThreadPoolExecutor(1) as pool:
        reruns = pool.submit(lambda: [stored.analyze(top_nodes=n) for n in (2000, 2500)])
        while not reruns.done():
            found, written = view.read(stored.store, stored.name, counted)
            assert found == written
            seen.add(found)
        reruns.result()
    assert len(seen) == 3


def test_a_hook_cancels_a_run(stored, home):
    class Impatient(Progress):
        def advance(self, stage, amount=1):
            if stage == "Writing influences":
                raise TimeoutError

    with pytest.raises(TimeoutError):
        stored.analyze(Impatient())
    assert_at_rest(stored, home)
    assert stored.network().run is None


def test_one_of_many_takes_the_lease(scratch):
    scratch.load("citing,cited\na,b\n")
    for _ in range(10):
        rivals = [lease.hold(scratch.store, scratch.job("import")) for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            tries = [pool.submit(rival.__enter__) for rival in rivals]
        outcomes = [type(each.exception()) for each in tries]
        assert outcomes.count(lease.BusyError) == 3
        rivals[outcomes.index(type(None))].__exit__(None, None, None)


def test_a_holder_that_fell_silent_can_change_nothing_more(scratch):
    scratch.load("citing,cited\na,b\n")
    with lease.hold(scratch.store, scratch.job("analyze")) as frozen:
        with pytest.raises(ConflictError, match="is busy"):
            scratch.analyze()
        scratch.rows(
            "MATCH (run:TapRun {id: $run}) SET run.heartbeat = datetime() - duration('PT1H')",
            run=frozen.run,
        )
        scratch.analyze()
        published = scratch.network().run
        with pytest.raises(lease.LostLeaseError):
            write(frozen, [Batch("CREATE (:Late) RETURN count(*) AS done", {})])
        with pytest.raises(lease.LostLeaseError):
            frozen.publish()
    assert (scratch.network().run, scratch.rows("MATCH (n:Late) RETURN n")) == (published, [])
