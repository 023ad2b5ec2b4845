"""Shrinks a DuckDB file by copying it. DuckDB writes changed tables to new blocks, and keeps the freed ones."""

from pathlib import Path

import duckdb

from famsql.engines.duckdb.connections import STORAGE_VERSION
from famsql.engines.duckdb.view_ddl import literal
from famsql.engines.runner import quoted

_MAX_FREE_SHARE = 1 / 3  # a reload of a list of links frees a little less, and the next one uses those blocks again
# Each table takes at least one block, so with the usual blocks a small store would be mostly padding.
_USUAL_BLOCK_BYTES, _SMALL_BLOCK_BYTES, _SMALL_STORE_BYTES = 1 << 18, 1 << 14, 1 << 23
_SIZE_QUERY = (
    "SELECT database_name, block_size * total_blocks, block_size * used_blocks FROM pragma_database_size() "
    "WHERE database_name = current_database()"
)


def write_compact_copy(connection: duckdb.DuckDBPyConnection, copy: Path) -> bool:
    """Copy the connection's database without its free blocks, if it has many. Return whether a copy was made."""
    try:
        ((name, total, used),) = connection.execute(_SIZE_QUERY).fetchall()
        if total - used <= _MAX_FREE_SHARE * total:
            return False
        block = _SMALL_BLOCK_BYTES if used < _SMALL_STORE_BYTES else _USUAL_BLOCK_BYTES
        connection.execute(
            f"ATTACH {literal(copy)} AS famsql_compact (BLOCK_SIZE {block}, STORAGE_VERSION '{STORAGE_VERSION}'); "
            f"COPY FROM DATABASE {quoted(name)} TO famsql_compact; CHECKPOINT famsql_compact; DETACH famsql_compact"
        ).fetchall()
    except duckdb.Error:
        # The disk may be full, or a user's table may have a foreign key to itself. The database is whole as it is,
        # and later writes use its free blocks again.
        return False
    return True
