"""Applying each source's --filter to the rows that have just been read."""

from collections import Counter

from famsql.engines.base import Engine
from famsql.engines.refusals import BadSqlError, TooBigError
from famsql.errors import InputError, QueryError
from famsql.load.plan import Plan
from famsql.load.sources.staging import Batch, Staged
from famsql.readers.table import Layout
from famsql.sql.query import Relation, compose
from famsql.text import excerpt, first_few


def apply(engine: Engine, plan: Plan, staged: Staged) -> Staged:
    """Return the staged rows without those that a filter drops. Raise if a filter is wrong, or keeps no row at all."""
    if not any(batch.options.filter for batch in staged.batches):
        return staged
    batches, counts = [], dict[int, tuple[int, int]]()
    kept_by_filter: Counter[str] = Counter()
    for batch in staged.batches:
        if condition := batch.options.filter:
            judged, layout = _judged(engine, plan, batch, condition), batch.layout.after_filter()
            counted = "SELECT source, count(CASE WHEN is_kept THEN 1 END), count(*) FROM $judged GROUP BY source"
            for source, kept, total in engine.rows(compose(counted, judged=judged)):
                counts[source] = kept, total
                kept_by_filter[condition] += kept
            layout = _with_proven_parent(engine, layout, judged)
            columns = ", ".join(["source", "line", *(f"c{number}" for number in layout.read)])
            batch = batch._replace(layout=layout, rows=judged.select(columns).then("WHERE is_kept"))
        batches.append(batch)
    for condition, kept in kept_by_filter.items():
        if not kept:
            titles = first_few([one.title for one, _ in plan.arrivals if one.options.get("filter") == condition], 3)
            raise InputError(
                f"--filter keeps no row of {titles}, so nothing was loaded. Check {excerpt(condition, 200)}."
            )
    return staged._replace(batches=batches, filtered=counts)


def _with_proven_parent(engine: Engine, layout: Layout, judged: Relation) -> Layout:
    """Return the layout, with its id and parent columns marked as certain if the filter drops the evidence for them.

    That evidence is a parent who has a row. A filter may drop the rows of all the managers, for example.
    """
    if not (layout.guessed_id and layout.has_one_parent_column and len(ids := layout.columns_with("id")) == 1):
        return layout
    named = (
        f"SELECT 1 FROM $rows WHERE c{layout.parent_columns[0]} IN (SELECT c{ids[0]} FROM $rows WHERE {{0}}) AND {{0}}"
    )
    among_kept, among_all = (engine.has_rows(compose(named.format(it), rows=judged)) for it in ("is_kept", "1 = 1"))
    return layout._replace(guessed_id=False, guessed_parent=False) if among_all and not among_kept else layout


def _judged(engine: Engine, plan: Plan, batch: Batch, condition: str) -> Relation:
    from famsql.load.sources.row_filter import RowFilter  # which imports sqlglot

    title = plan.sources[batch.sources[0]].title
    if batch.layout.is_gedcom:
        raise InputError(f"{title} is GEDCOM, which has no columns for --filter. Load it separately, with --append.")
    try:
        return RowFilter(engine, batch.rows, batch.layout, batch.options, batch.declared).judged(condition)
    except TooBigError:
        raise
    except QueryError as error:
        reason = error.failure if isinstance(error, BadSqlError) else error.message
        raise InputError(f"--filter cannot be used on {title}, so nothing was loaded. {reason}") from error
