"""`tap` without a process of its own, which saves its start-up."""

import shlex

from click.testing import CliRunner

from tap_server.cli import tap


def run(*arguments, code=0, **environment):
    words = [*map(str, arguments)]
    result = CliRunner().invoke(tap, words, env=environment, catch_exceptions=False)
    assert result.exit_code == code, f"tap {shlex.join(words)}\n{result.output}"
    return result
