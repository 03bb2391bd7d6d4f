from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared" / "data" / "networks"


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes to a file, exactly as given."""

    def save(content, name="table.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def networks():
    if not SHARED.is_dir():
        pytest.skip("the real networks are not here")
    return SHARED
