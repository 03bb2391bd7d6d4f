"""A connected py2neo `Graph`, for notebooks. It needs the `py2neo` extra."""

import py2neo

from . import database


def graph() -> py2neo.Graph:
    """Connect to the database that `tap` uses, starting the managed one if need be."""
    connection = database.connection()
    return py2neo.Graph(
        connection.uri, auth=(connection.username, connection.password), name=connection.database
    )
