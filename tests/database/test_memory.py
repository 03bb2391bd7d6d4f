"""Sizing Neo4j to the machine."""

import psutil
import pytest

from tap_server.database import memory

MIB = 2**20


@pytest.mark.parametrize(
    ("total", "heap", "page_cache"), [(1024, 512, 128), (4096, 1024, 512), (24576, 4096, 5632)]
)
def test_shares(total, heap, page_cache):
    assert (memory.heap(total), memory.page_cache(total)) == (heap, page_cache)


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        ("0::/", {"memory.max": 700 * MIB}),
        ("0::/jobs/7", {"jobs/memory.max": 700 * MIB, "jobs/7/memory.max": "max"}),
        ("4:memory:/docker/abc\n1:cpu:/", {"memory/memory.limit_in_bytes": 700 * MIB}),
    ],
)
def test_a_control_group_lowers_the_total(tmp_path, groups, limits):
    files = {"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{k}": v for k, v in limits.items()}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert memory.available(tmp_path) == 700


def test_without_control_groups_the_whole_machine_counts(tmp_path):
    assert memory.available(tmp_path) == psutil.virtual_memory().total // MIB
