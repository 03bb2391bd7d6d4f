"""Neo4j's settings, written afresh for each launch."""

import json
import socket
from contextlib import ExitStack

from . import memory
from .instance import LOOPBACK, Instance, Ports

HEAP = "server.memory.heap.max_size"

# docker-compose.yml gives its Neo4j the same.
SETTINGS = {
    # It reports to its makers otherwise.
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    # LOAD CSV would let a read-only query reach the network and the disk.
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    # Short recovery after a kill, and a prompt stop.
    "db.checkpoint.interval.time": "10s",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    # The transaction logs would outgrow the data.
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.preallocate": "false",
}


def write(instance: Instance) -> dict[str, str]:
    """Choose ports and memory, write neo4j.conf, and return what it says."""
    ports = _free_ports(instance)
    total = memory.available()
    settings = {
        **SETTINGS,
        HEAP: f"{memory.heap(total)}m",
        "server.memory.pagecache.size": f"{memory.page_cache(total)}m",
        # A greedy query then fails alone, before it can exhaust the heap.
        "db.memory.transaction.max": f"{memory.heap(total) // 2}m",
        # Blocks that are large enough for huge pages.
        "internal.dbms.page_cache_allocator_block_size": "32m",
        "server.http_enabled_modules": "BROWSER",
        **_overrides(instance),
        "server.default_advertised_address": LOOPBACK,
        "server.bolt.listen_address": f"{LOOPBACK}:{ports.bolt}",
        "server.bolt.advertised_address": f":{ports.bolt}",
        "server.http.listen_address": f"{LOOPBACK}:{ports.http}",
        "server.http.advertised_address": f":{ports.http}",
    }
    instance.conf.mkdir(exist_ok=True)
    lines = [f"# Rewritten at each start. Put your own settings in ../{instance.overrides.name}"]
    lines += [f"{name}={value}" for name, value in settings.items()]
    (instance.conf / "neo4j.conf").write_text("\n".join(lines) + "\n")
    instance.ports_file.write_text(json.dumps(ports._asdict()))
    return settings


def _overrides(instance: Instance) -> dict[str, str]:
    text = instance.overrides.read_text() if instance.overrides.exists() else ""
    pairs = (line.strip().partition("=") for line in text.splitlines())
    return {name.strip(): value.strip() for name, _, value in pairs if name and name[0] != "#"}


def _free_ports(instance: Instance) -> Ports:
    """Last time's ports where they are still free, so that bookmarks and notebooks keep working."""
    try:
        wanted = instance.ports()
    except (FileNotFoundError, ValueError):
        wanted = Ports(0, 0)
    with ExitStack() as held:  # until both are chosen, or they could be the same
        return Ports(*(held.enter_context(_listen(port)).getsockname()[1] for port in wanted))


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        return socket.create_server((LOOPBACK, 0))
