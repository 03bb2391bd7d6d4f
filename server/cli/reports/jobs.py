"""The list of jobs, and one job's record."""

from datetime import datetime

from ...answers.jobs import Job, Jobs
from ..terminal import counted, say, table
from .imports import imported
from .wording import local_time


def jobs(answer: Jobs) -> None:
    if not answer["jobs"]:
        return say("There are no jobs.")
    rows = [
        [
            each["id"],
            each["network"],
            each["kind"],
            _state(each),
            local_time(each["created"]),
            _duration(each),
            each["error"] or "",
        ]
        for each in answer["jobs"]
    ]
    table(["Job", "Network", "Kind", "State", "Created", "Took", "Error"], rows, right=["Took"])


def job(found: Job) -> None:
    say(f"Job {found['id']}: {found['kind']} on {found['network']}, {_state(found)}.", "bold")
    facts = [f"Created {local_time(found['created'])}"]
    facts += [f"took {took}"] if (took := _duration(found)) else []
    facts += [f"as run {found['run']}"] if found["run"] != found["id"] else []
    facts += [f"with version {found['version']}"] if found["version"] else []
    say(f"{', '.join(facts)}.")
    for line in filter(None, [*found["notices"], found["error"]]):
        say(f"  {line}")
    if result := found["result"]:
        moving = counted(result["unsettled"], "message")
        ending = f"left {moving} moving after" if result["unsettled"] else "settled within"
        say(
            f"Published {counted(result['influences'], 'influence')} on "
            f"{counted(result['topics'], 'topic')}, which {ending} "
            f"{counted(result['rounds'], 'round')}."
        )
    if found["files"]:
        say()
        rows = [
            [file["name"], f"{file['bytes']:,}" if file["sha256"] else "", file["sha256"] or ""]
            for file in found["files"]
        ]
        table(["File", "Bytes", "SHA-256"], rows, right=["Bytes"])
    if found["import"]:
        say()
        imported(found["import"])
    if found["seconds"]:
        say()
        times = [[stage, f"{seconds:.2f}"] for stage, seconds in found["seconds"].items()]
        table(["Stage", "Seconds"], times, right=["Seconds"])
    settings = {**found["settings"], **(found["settings"].get("learning") or {})}
    settings.pop("learning", None)
    if shown := [f"{name} {value}" for name, value in settings.items() if value is not None]:
        say(f"\nSettings: {', '.join(shown)}.")
    if found["command"]:
        say(f"\nTo repeat it:\n  {found['command']}")


def _state(job: Job) -> str:
    if job["cancelling"]:
        return "stopping"
    share = "" if job["progress"] is None else f" {job['progress']:.0%}"
    return f"{job['state']} ({job['stage'].lower()}{share})" if job["stage"] else job["state"]


def _duration(job: Job) -> str:
    if not (job["started"] and job["finished"]):
        return ""
    took = datetime.fromisoformat(job["finished"]) - datetime.fromisoformat(job["started"])
    return f"{took.total_seconds():.1f} s"
