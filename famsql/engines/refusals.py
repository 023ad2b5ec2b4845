"""The errors that all engines share, so that each reports the same problem in the same words."""

from collections.abc import Iterator
from contextlib import contextmanager

from famsql import limits
from famsql.errors import InputError, LockError, QueryError, StoreError
from famsql.files.places import Place
from famsql.text import first_line, printable


def not_a_query() -> QueryError:
    return QueryError(
        "Only one query that reads can run here. Save its result with -o, or write in the engine's own shell."
    )


class BadSqlError(QueryError):
    """The engine rejects a query. Callers may catch this to give other advice after its `failure`."""

    def __init__(self, reason: str) -> None:
        self.failure = f"The query failed: {reason}."
        super().__init__(f"{self.failure} Correct it; docs/schema.md lists the views.")


def locked(location: str, holder: str = "another program") -> LockError:
    return LockError(
        f"{printable(location)} is locked by {holder}, which has it open for writing. "
        "Close that and try again, or add --wait SECONDS."
    )


def damaged(location: str, reason: str) -> StoreError:
    return StoreError(f"{printable(location)} is damaged ({reason}). Restore it, or load into another --db.")


def unwritable(location: str, reason: str) -> StoreError:
    return StoreError(
        f"Cannot write {printable(location)} or a temporary file ({reason}). "
        "Check the free space and the permissions there and in TMPDIR."
    )


class TooBigError(QueryError):
    """A query ran out of memory or temporary space. Callers may catch this to add advice of their own."""


def out_of_memory(remedy: str = "Raise --memory-limit, or make room in TMPDIR.") -> QueryError:
    return TooBigError(f"This needs more memory or temporary space than there is. {remedy}")


def too_much_for_the_driver(what: str, suggest_group: bool) -> QueryError:
    remedy = "Choose a smaller group with --where or --among, or run" if suggest_group else "Run"
    return QueryError(
        f"This would bring {what} to Spark's driver, which takes at most {limits.SPARK_DRIVER_LINKS:,}. "
        f"{remedy} `famsql export people parents details -o FOLDER`, and load that with --engine duckdb."
    )


def not_a_store(location: str) -> StoreError:
    return StoreError(f"{printable(location)} is not a famsql store, so it was left alone. Name another --db.")


@contextmanager
def reading_parquet(place: Place) -> Iterator[None]:
    """Turn a failure inside the block into an InputError that says the Parquet file is damaged."""
    try:
        yield
    except (QueryError, StoreError, OSError, ValueError, NotImplementedError) as error:
        raise InputError(
            f"{printable(str(place))} is cut short, damaged or not Parquet "
            f"({first_line(error.__cause__ or error)[:120]}). Copy or export it again."
        ) from error
