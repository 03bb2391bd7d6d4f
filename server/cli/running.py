"""Commands that start and stop things: the demo, the server, the worker and the database."""

import shlex

import click

from tap_core.errors import InputError

from . import backing_up, options
from .bars import Bars
from .options import emit

_host = click.option("--host", default="127.0.0.1", help="The address to listen on.")
_port = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="The port; 0 takes a free one."
)


@click.command()
@_host
@_port
@click.option("--serve/--no-serve", "serving", default=True, help="Serve it afterwards.")
@click.pass_context
def demo(context: click.Context, host: str, port: int, serving: bool) -> None:
    """Analyse a small generated network, and serve it."""
    from tap_core.generator import generate

    from ..answers.topics import topics
    from ..pipeline import runner
    from ..pipeline.intake import Intake
    from ..pipeline.options import Options
    from ..pipeline.stages import Stages
    from ..store import networks, open_store, view
    from ..store.layout import PLAIN
    from ..store.runs import Target
    from . import reports
    from .terminal import say

    made = generate(600, 1800, 6, directed=False)
    with Bars() as bars:
        store = open_store(bars)
        existing = [each for each in networks.every(store) if each.dataset == "demo"]
        if any(each.nodes and not each.generated for each in existing):
            raise InputError("A network of your own is called demo. `tap serve` shows it.")
        intake = Intake(made.edges, made.topics, replace=bool(existing), generated=True)
        runner.run(store, Target("demo", PLAIN), intake, Options(), Stages(bars))
    found = view.read(store, "demo", topics)
    say("demo is a generated network of 600 co-authors; none of them is a real person.\n", "bold")
    reports.topics(found)
    leader = shlex.quote(found["topics"][0]["leaders"][0]["name"])
    say(f"\nTry: tap followers {leader} --topic 0 -n demo\n")
    if serving:
        context.invoke(serve, host=host, port=port)


@click.command()
@_host
@_port
@click.option("--public", is_flag=True, help="Give the read-only answers to anyone, with no token.")
@click.option("--worker/--no-worker", default=True, help="Run a job worker beside the server.")
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    envvar="TAP_HOSTS",
    metavar="NAME",
    help="A host name that leads here, as a proxy's does. Addresses and localhost always may.",
)
def serve(host: str, port: int, public: bool, worker: bool, names: tuple[str, ...]) -> None:
    """Serve the explorer and the HTTP API."""
    from ..api.serving import serve

    with Bars() as bars:
        from ..store import open_store

        open_store(bars).rows("RETURN 1")
    listed = [name for each in names or () for name in each.split(",") if name]
    serve(host, port, public=public, worker=worker, names=listed)


@click.command()
def worker() -> None:
    """Run queued analyses, and tidy up after killed ones."""
    import os

    os.nice(5)  # Answers come first. Before the imports, since only later threads inherit it.
    from .. import logs
    from ..pipeline.worker import work

    logs.configure("worker")
    try:
        work()
    except KeyboardInterrupt:
        return


@click.group()
def db() -> None:
    """Start, stop, inspect, back up or restore the managed Neo4j."""


@db.command()
@options.as_json
@click.pass_context
def start(context: click.Context, as_json: bool) -> None:
    """Start it, fetching it first if need be."""
    from .. import database

    with Bars() as bars:
        database.start(bars)
    context.invoke(status, as_json=as_json)


@db.command()
@options.as_json
def stop(as_json: bool) -> None:
    """Stop it. The next command that needs it starts it again."""
    from .. import database

    stopped = database.stop()
    line = "Neo4j has stopped." if stopped else "Neo4j was not running."
    emit({"stopped": stopped}, as_json, lambda _: click.echo(line))


@db.command()
@options.as_json
def status(as_json: bool) -> None:
    """Show whether it runs, and where its files are."""
    from .. import database, settings

    def show(found: database.Status) -> None:
        click.echo(f"Neo4j {found['version']} is {'running' if found['running'] else 'stopped'}.")
        for key, value in found.items():
            if key not in ("version", "running") and value is not None:
                click.echo(f"  {key:<8} {value}")

    if own := settings.own_server():
        Bars().notice(f"NEO4J_URI is set, so other commands use {own.uri} and not this database.")
    emit(database.status(), as_json, show)


@db.command()
def env() -> None:
    """Print the variables that connect other tools to it."""
    from .. import database

    with Bars() as bars:
        found = database.connection(bars)
    for name, value in (
        ("URI", found.uri),
        ("USERNAME", found.username),
        ("PASSWORD", found.password),
    ):
        click.echo(f"NEO4J_{name}={shlex.quote(value)}")


db.add_command(backing_up.backup)
db.add_command(backing_up.restore)
