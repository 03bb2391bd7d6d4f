import os
import re
from pathlib import Path

import psutil
import pytest

from tap_server.store import presence


def test_a_reused_process_id_is_not_the_run_s_process():
    run = presence.this_process() | {"silence": 0}
    assert not presence.is_gone(run)
    assert presence.is_gone(run | {"process_start": run["process_start"] - 10})


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux moves its time of boot")
def test_a_run_outlives_a_setting_of_the_clock(tmp_path, monkeypatch):
    run = presence.this_process() | {"silence": 0}
    later = f"btime {psutil.boot_time() + 3600:.0f}"
    (tmp_path / "stat").write_text(re.sub(r"btime \d+", later, Path("/proc/stat").read_text()))
    (tmp_path / str(os.getpid())).symlink_to("/proc/self")
    monkeypatch.setattr(psutil, "PROCFS_PATH", str(tmp_path))
    assert not presence.is_gone(run)
