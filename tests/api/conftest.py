import pytest

from tests.serving import serving


@pytest.fixture(scope="session")
def server(tap, example):
    with serving(tap, "--no-worker", "--allow-host", "tap.example.org") as server:
        assert server.log is not None
        yield server
