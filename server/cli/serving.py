"""Commands that keep running: the server, with or without the demo, and the job worker."""

import os

import click

from tap_core.errors import InputError

from .analysing import show_published
from .bars import Bars
from .reading import store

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

    from ..pipeline import runner
    from ..pipeline.intake import Intake
    from ..pipeline.options import Options
    from ..pipeline.stages import Stages
    from ..store import networks
    from ..store.layout import PLAIN
    from ..store.runs import Target
    from .terminal import say

    existing = [each for each in networks.every(store()) if each.dataset == "demo"]
    if any(each.nodes and not each.generated for each in existing):
        raise InputError("A network of your own is called demo. `tap serve` shows it.")
    made = generate(600, 1800, 6, directed=False)
    intake = Intake(made.edges, made.topics, replace=bool(existing), generated=True)
    with Bars() as bars:
        stages = Stages(bars)
        runner.run(store(), Target("demo", PLAIN), intake, Options(), stages)
    say("demo is a generated network of 600 co-authors; none of them is a real person.")
    show_published("demo", stages, as_json=False, more={})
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

    store().rows("RETURN 1")  # A database that cannot be reached is reported here, and at once.
    listed = [name for each in names or () for name in each.split(",") if name]
    serve(host, port, public=public, worker=worker, names=listed)


@click.command()
def worker() -> None:
    """Run queued analyses, and tidy up after killed ones."""
    os.nice(5)  # Answers come first. Before the imports, since only later threads inherit it.
    from .. import logs
    from ..pipeline.worker import work

    logs.configure("worker")
    try:
        work()
    except KeyboardInterrupt:
        return
