"""How much of the machine's memory Neo4j gets. All sizes are in MiB."""

import os
from pathlib import Path, PurePath

import psutil


def available(root: Path = Path("/")) -> int:
    """The machine's memory, or less where a control group (a container, a batch job) says so."""
    sizes = [psutil.virtual_memory().total]
    groups = root / "proc/self/cgroup"
    for line in groups.read_text().splitlines() if groups.exists() else ():
        _, controllers, group = line.split(":", 2)
        name = "memory.limit_in_bytes" if controllers else "memory.max"  # version 1, version 2
        # The limit may be on any ancestor, and a container sees its own group as the root.
        for level in (PurePath(group), *PurePath(group).parents):
            limit = Path(f"{root}/sys/fs/cgroup/{controllers}{level}/{name}")
            if os.access(limit, os.R_OK) and (text := limit.read_text().strip()).isdigit():
                sizes.append(int(text))
    return min(sizes) // 2**20


def heap(total: int) -> int:
    """Writes come in small batches, so more than 4 GiB would go unused."""
    return min(max(total // 4, 512), 4096)


def page_cache(total: int) -> int:
    """A quarter of what the system leaves: the solver needs the rest at the same time."""
    return max((total - 2048) // 4, 128)
