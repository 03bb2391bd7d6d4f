"""The `tap` command. Each command imports what it needs when it runs, so that all start quickly."""

import atexit
import gc
import signal
import sys
from typing import Any

import click

from tap_core.errors import InputError, TapError

from ..errors import UnresolvedError
from . import (
    asking,
    attaching,
    changing,
    cypher,
    duplicates,
    evaluating,
    exporting,
    finding,
    jobs,
    running,
    tracing,
)


class _Tap(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # In order of use, not of the alphabet.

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
            from . import terminal

            terminal.failure(error, error.candidates if isinstance(error, UnresolvedError) else [])
            sys.exit(2 if isinstance(error, InputError) else 1)


@click.group(
    cls=_Tap, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(package_name="topical-influence")
def tap() -> None:
    """Who influences X on topic z? Start with `tap demo`, or `tap analyze FILE -n NAME`."""


for _command in (
    running.demo,
    changing.analyze,
    changing.import_,
    duplicates.duplicates,
    attaching.attach,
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
    finding.experts,
    finding.reviewers,
    finding.interests,
    finding.similar,
    finding.collaborators,
    asking.classify,
    changing.rename,
    evaluating.evaluate,
    exporting.export,
    cypher.cypher,
    jobs.jobs,
    jobs.cancel,
    changing.drop,
    running.serve,
    running.worker,
    running.db,
):
    tap.add_command(_command)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stop as tidily as on Ctrl-C.
    # A command is mostly imports, and the collector would walk all that they make, again and again.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    tap(prog_name="tap")
