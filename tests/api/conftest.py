import pytest

from tap_server.cli import tap as commands
from tests.serving import serving


@pytest.fixture(scope="session")
def server(tap, example):
    with serving(tap, "--no-worker", "--allow-host", "tap.example.org") as server:
        assert server.log is not None
        yield server


@pytest.fixture(scope="session")
def command(store):
    """`tap` in this process, which spares each call the import of the whole pipeline."""
    return lambda *arguments: commands.main([*map(str, arguments)], standalone_mode=False)
