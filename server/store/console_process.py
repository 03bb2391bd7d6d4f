"""The process that runs users' queries. It is killed if one takes too long or too much memory."""

import os
import random
import re
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection as Pipe

import neo4j
import orjson
from neo4j import exceptions

from tap_core.errors import InputError, TapError

from ..errors import CrowdedError
from .connection import store_at
from .console import RESULT_BYTES, Query, Table, not_its_turn, too_slow
from .console_plan import ONLY_READS, judge
from .console_values import plain
from .statements import statement


def _answer(query: Query, started: Callable[[], object]) -> Table:
    """Wait for the turn. Neo4j keeps the list of queries, so it holds across machines too."""
    deadline = time.monotonic() + query.patience
    store = store_at(query.connection)
    with store.session(default_access_mode=neo4j.READ_ACCESS, fetch_size=100) as session:
        while True:
            # Each is listed before it looks, so two can never both find themselves alone.
            transaction = session.begin_transaction({"tap_console": query.seconds}, query.seconds)
            overdue = transaction.run(statement("console.under_way")).value()
            if len(overdue) <= 1:
                started()
                return _explained(transaction, query)  # The session's end rolls it back.
            transaction.rollback()
            if time.monotonic() > deadline:
                raise _crowded(max(overdue) > 0)
            time.sleep(random.uniform(0.02, 0.15))


def _crowded(overdue: bool) -> CrowdedError:
    if overdue:
        return CrowdedError(
            "An earlier query has run past its limit, and Neo4j has not stopped it yet. "
            "Try again in a minute. If it stays, Neo4j needs a restart."
        )
    return not_its_turn()


def _explained(transaction: neo4j.Transaction, query: Query) -> Table:
    try:
        judge(transaction.run(f"EXPLAIN\n{query.text}", query.parameters).consume())
        return _table(transaction.run(query.text, query.parameters), query.limit)
    except exceptions.Neo4jError as error:
        if "TransactionTimedOut" in error.code:
            raise too_slow(query) from error
        if "ForbiddenDueToTransactionType" in error.code:
            raise InputError(ONLY_READS) from error
        if isinstance(error, exceptions.TransientError) and not re.search(
            "Memory|StackOverFlow", error.code
        ):
            raise
        place = r"\(line (\d+), (column \d+) \(offset: \d+\)\)"  # EXPLAIN has the first line.
        said = re.sub(place, lambda at: f"(line {int(at[1]) - 1}, {at[2]})", error.message)
        raise InputError(said[:2000]) from error
    except exceptions.BrokenRecordError as error:
        raise InputError("The result holds a date out of range. Use toString on it.") from error
    except OverflowError as error:
        raise InputError("A parameter holds an integer of more than 64 bits.") from error


def _table(result: neo4j.Result, limit: int) -> Table:
    table, size = Table(list(result.keys()), [], False), 0
    for record in result:
        if len(table.rows) == limit:
            return table._replace(truncated=True)
        row = [plain(value) for value in record]
        size += len(orjson.dumps(row))
        if size > RESULT_BYTES:
            if not table.rows:
                raise InputError(f"One row is over the limit of {RESULT_BYTES:,} bytes a result.")
            return table._replace(truncated=True)
        table.rows.append(row)
    return table


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    pipe = Pipe(int(sys.argv[1]))
    while True:
        query = pipe.recv()
        try:
            pipe.send(_answer(query, lambda: pipe.send(None)))
        except (TapError, UnicodeError) as error:
            pipe.send(error)


if __name__ == "__main__":
    main()
