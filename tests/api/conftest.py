import pytest

from tests.serving import serving


@pytest.fixture(scope="session")
def server(tap, example):
    with serving(tap, "--no-worker") as server:
        yield server
