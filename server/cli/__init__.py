"""The `tap` command. Each command imports what it needs when it runs, so that all start quickly."""

import atexit
import gc
import signal
import sys
from typing import Any

import click

from tap_core.errors import InputError, TapError

from . import (
    asking,
    attaching,
    changing,
    curating,
    cypher,
    database,
    evaluating,
    exporting,
    finding,
    jobs,
    serving,
    tracing,
)

_SECTIONS: dict[str, list[click.Command]] = {
    "Getting data in": [
        serving.demo,
        changing.analyze,
        changing.import_,
        attaching.attach,
        curating.duplicates,
        curating.rename,
        curating.drop,
    ],
    "Asking about influence": [
        asking.networks,
        asking.topics,
        asking.leaders,
        asking.influencers,
        asking.followers,
        tracing.evidence,
        tracing.path,
        tracing.subgraph,
        tracing.compare,
        tracing.timeline,
        asking.classify,
        exporting.export,
        cypher.cypher,
    ],
    "Finding people": [
        finding.experts,
        finding.reviewers,
        finding.interests,
        finding.similar,
        finding.collaborators,
    ],
    "Running it": [
        serving.serve,
        serving.worker,
        jobs.jobs,
        jobs.cancel,
        evaluating.evaluate,
        database.db,
    ],
}


class _Tap(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{each.name:13}", each.get_short_help_str(100)) for each in commands]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly, as `tap ... | head` expects.
        except UnicodeEncodeError as error:
            raise click.UsageError(
                f"{error.object!a} is not valid {error.encoding} text."
            ) from None
        except (TapError, OSError) as error:
            from .reports.failures import failure

            failure(error)
            sys.exit(2 if isinstance(error, InputError) else 1)


@click.group(
    cls=_Tap,
    commands=[command for commands in _SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="topical-influence")
def tap() -> None:
    """Who influences X on topic z? Start with `tap demo`, or `tap analyze FILE -n NAME`."""


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stop as tidily as on Ctrl-C.
    # A command is mostly imports, and the collector would walk all that they make, again and again.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    tap(prog_name="tap")
