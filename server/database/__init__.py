"""The managed Neo4j: fetched on first use, started by whichever command needs it, left running."""

from .lifecycle import Status, connection, is_up, kill, revive, running, start, status, stop

__all__ = ["Status", "connection", "is_up", "kill", "revive", "running", "start", "status", "stop"]
