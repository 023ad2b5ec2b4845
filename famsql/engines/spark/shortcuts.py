"""Spark's own ways to number people and find cycles, which keep a large pedigree off the driver or any one executor."""

from collections.abc import Callable
from itertools import accumulate

from pyspark.sql import DataFrame
from pyspark.sql import functions as f

from famsql import limits
from famsql.engines.runner import Runner
from famsql.engines.shortcuts import Shortcuts
from famsql.engines.spark.cache import cached
from famsql.errors import InputError
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation

_ROWS_OF_A_PARTITION = 1 << 33  # the low bits of Spark's row ids
CHEAP_ROWS = 50_000  # fetching this many rows into Python is quicker than reducing them in SQL


class SparkShortcuts(Shortcuts):
    def __init__(
        self, runner: Runner, derive: Callable[[Relation, Callable[[DataFrame], DataFrame]], Relation]
    ) -> None:
        super().__init__(runner)
        self._derive = derive

    def _numbered_in_any_order(self, ids: Relation, first: int) -> Query:
        """Number each partition from where the previous one ends. A window would bring every id to one executor."""

        def numbered(unsorted: DataFrame) -> DataFrame:
            # Cached, so that the partitions that are counted are those that are numbered. Sorted, so that a lost one
            # comes back with the same numbers.
            frame = cached(unsorted.sortWithinPartitions("id"))
            sizes = sorted(frame.groupBy(f.spark_partition_id()).count().collect())
            starts = zip(sizes, accumulate((size for _, size in sizes), initial=first), strict=False)
            start = f.create_map(*(f.lit(part) for (partition, _), at in starts for part in (partition, at)))
            number = start[f.spark_partition_id()] + f.monotonically_increasing_id() % _ROWS_OF_A_PARTITION
            return cached(frame.select(number.alias("number"), "id"))

        return self._derive(ids, numbered).select()

    def near_cycles(self, links: Query) -> Query | None:
        """Drop the links that start or end a line of descent, until few are left or they have stopped shrinking."""
        runner, limit = self._runner, limits.SPARK_DRIVER_LINKS
        remaining, before = runner.count(links), float("inf")
        if remaining <= CHEAP_ROWS:
            return None
        while CHEAP_ROWS < remaining < before * (0.99 if remaining > limit else 0.9):
            kept = runner.materialize(query("load/merge/cycles/trimmed_links", links=runner.view(links)))
            links = kept.select("child, parent")
            before, remaining = remaining, runner.count(kept)
        if remaining > limit:
            raise InputError(
                f"{remaining:,} links lie on cycles or very long lines, and Spark's driver searches at most {limit:,}. "
                "Check that child and parent are the right columns, or use DuckDB."
            )
        return links
