"""One run, one fault at one of its stages, and the checks that every trial must pass."""

import time
from contextlib import contextmanager, suppress

import psutil

from .client import Client, settled_answer
from .rig import TABLE, TEXTS, until

STAGES = ("import", "fit", "solve", "write-back", "clean-up")

_STAGE_OF = {
    "Storing nodes": "import",
    "Storing links": "import",
    "Learning topics": "fit",
    "Solving": "solve",
    "Writing influences": "write-back",
    "Writing memberships": "write-back",
    "Removing old results": "clean-up",
}
_SPREAD = {"import": 0.15, "fit": 0.1, "solve": 0.05, "write-back": 0.08, "clean-up": 0.08}
"""Seconds: how far into each stage a fault may come."""
_WHERE = """
MATCH (run:TapRun {dataset: $name, kind: 'analyze'}) WHERE run.id > $after AND run.pid IS NOT NULL
WITH run ORDER BY run.id LIMIT 1
RETURN run.id AS id, run.pid AS pid, run.stage AS stage, run.over AS over"""


class Trial:
    """A fault is a function of one of these. It starts a run, and says how that should end."""

    def __init__(self, rig, stage, rng, haste=1):
        self.rig, self.stage, self.rng = rig, stage, rng
        self.name = TEXTS if stage == "fit" else TABLE
        self.delay = rng.uniform(0, _SPREAD[stage]) / haste
        self.hit = self.job = self.command = None
        self.outcome = ""
        self.excused = set()
        """The statuses that the client may be given in place of an answer."""
        self.options = {"min_share": rng.choice([0.05, 0.15])}
        self.files = {}
        if stage == "import":
            self.files["files"] = rig.edges(self.name, 1 - rig.stored_version(self.name))
        if stage == "fit":
            self.options["seed"] = rng.choice([1, 2])
        if stage == "solve":  # Threads would be done before anyone could see them.
            self.options["workers"] = 2

    def carry_out(self, fault, known):
        """`known` has the digest that each input and setting has given before."""
        rig, name = self.rig, self.name
        self.old = settled_answer(rig, name)
        self.last_id = rig.store.value("MATCH (run:TapRun) RETURN max(run.id)")
        with Client(rig, name) as client:
            published = fault(self)
            assert rig.rest(name) == published, "The wrong run is published."
        new = published and settled_answer(rig, name)
        runs = [run for run, _ in client.answers]
        assert runs == sorted(runs), "An older answer came after a newer one."
        seen = {*client.answers, self.old, *filter(None, [new])}
        assert len(seen) == len({run for run, _ in seen}), "One run gave two answers."
        assert client.failures.keys() <= self.excused, client.failures
        self.answers = len(client.answers)
        if not published:
            return rig.create(name)
        version = rig.stored_version(name)
        if new != self.old:
            asked = name, version, self.options["min_share"], self.options.get("seed")
            assert known.setdefault(asked, new[1]) == new[1], "The same input gave another answer."

    def submit(self):
        response = self.rig.submit(self.name, self.files, self.options)
        assert response.status_code == 202, response.text
        self.job = response.json()["id"]

    def start_command(self):
        options = [f"--{key.replace('_', '-')}={value}" for key, value in self.options.items()]
        self.command = self.rig.tap("analyze", *self.files.values(), "-n", self.name, *options)

    def command_says(self):
        errors = self.command.communicate()[1]
        assert "Traceback" not in errors, errors
        return errors

    @contextmanager
    def frozen(self):
        """Stop the run's process at the stage, note where it really is, and then let it go on."""

        def arrived():
            run, stage = self._where()
            there = stage in STAGES[STAGES.index(self.stage) :] or stage == "over"
            return there and run

        run = until(arrived, f"the stage {self.stage}", pause=0.005)
        self.job = self.job or run["id"]
        time.sleep(self.delay)
        process = psutil.Process(run["pid"])
        process.suspend()
        try:
            self.hit = self._where()[1]
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.resume()

    def ends(self, *states, saying=""):
        """See that the job ends so. Return the run that should then be published."""
        job = self.rig.outcome(self.job)
        if self.hit != self.stage:  # It may have been past harm.
            states = (*states, "done")
        assert job["state"] in states, job
        assert job["state"] != "failed" or saying in job["error"], job
        assert str(self.rig.home) not in (job["error"] or "")
        self.outcome = job["state"] + ", run again" * (job["run"] != job["id"])
        return job["run"] if job["state"] == "done" else self.old[0]

    def _where(self):
        rows = self.rig.store.rows(_WHERE, name=self.name, after=self.last_id)
        if not rows:
            return None, None
        [run] = rows
        stage = _STAGE_OF.get(run["stage"], "between stages")
        return run, "over" if run["over"] else stage
