"""Deleting what the sources that go have stated, and storing the plain links of those that arrive.

A row of a link list with two ordinary ids is a "plain link". No other source can change its meaning, so it is stored
as two person numbers. Every other row is kept as cells, which may have to be interpreted again. So is the last row of
a list that has odd cells (see odd_cells.sql), because that row may be a total.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.engines.base import Engine
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.staging import REMARK_COLUMNS, Batch, Staged
from famsql.readers import markers
from famsql.readers.options import Options
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store.tables import Tables


class Removal(NamedTuple):
    """What `remove` deleted and found. The defaults are those of a change that starts from nothing."""

    people: Sequence[Query | Relation] = ()  # in a column `person`, those who may have lost their last mention
    first_new_number: int = 0  # new people are numbered from here
    were_hidden: Sequence[int] = ()  # the numbers of those whom earlier edits had removed or merged


def odd_words(engine: Engine, options: Iterable[Options]) -> Relation:
    """Return a table of the words that may mark an unknown parent, under any of these options."""
    return engine.insert({"word": "TEXT"}, zip(markers.words_to_look_for(options)))


def odd_cells(engine: Engine, cells: Query | Relation, words: Relation) -> Relation:
    """Return the cells that may not be ordinary ids, each with the reason in the column `flaw`."""
    return engine.materialize(query("load/sources/odd_cells", cells=cells, odd_words=words, id_length=limits.ID_LENGTH))


def remove(engine: Engine, plan: Plan, were_hidden: Sequence[int]) -> Removal:
    """Delete the statements and remarks of the sources that go."""
    tables, removal = Tables(engine), Removal()
    if plan.is_fresh:
        tables.clear(tables.ids, tables.links, tables.seen_values, tables.departures)
    else:
        first_new = tables.next_number()
        people: list[Query | Relation] = []
        if not plan.kept:
            people.append(Query(f"SELECT number AS person FROM {tables.ids} WHERE number < {first_new}"))
        elif plan.gone:
            people.append(engine.materialize(mentions(plan.gone_condition, tables.statements)))
        removal = Removal(people, first_new, were_hidden)
    if not plan.kept:
        tables.clear(tables.remarks, tables.plain_links, *tables.from_cells)
    elif plan.gone:
        for table in (tables.remarks, tables.plain_links, *tables.from_cells):
            tables.delete(table, Query(plan.gone_condition))
    return removal


def mentions(sources: str, links: Relation) -> Query:
    """Return the people whom some sources, chosen by a SQL condition, list in a row or name in the `links`."""
    return query("load/sources/mentions", sources=Query(sources), listed=Tables.stated_people, links=links)


def add(engine: Engine, staged: Staged, numbering: Numbering) -> list[Batch]:
    """Store the remarks and plain links, and return the other rows. This empties `staged.batches`, to free them."""
    if staged.remarks:
        Tables(engine).add(Tables.remarks, engine.insert(REMARK_COLUMNS, dict.fromkeys(staged.remarks)))
    others = []
    while staged.batches:
        batch = staged.batches.pop(0)
        may_be_plain = batch.layout.is_bare_link_list and not batch.options.splits_parents
        if rest := _add_plain_links(engine, batch, numbering) if may_be_plain else batch.rows:
            others.append(batch._replace(rows=rest))
    return others


def _add_plain_links(engine: Engine, batch: Batch, numbering: Numbering) -> Query | None:
    """Store the batch's plain links, and return its other rows, if there are any."""
    (child,), (parent,) = batch.layout.columns_with("id"), batch.layout.columns_with("parent")
    pairs = f"SELECT source, line, c{child} AS child, c{parent} AS parent FROM $rows AS cells"
    links = engine.view(compose(pairs, rows=batch.rows))
    spellings = engine.materialize(query("load/sources/distinct_cells", links=links))
    odd = odd_cells(engine, compose("SELECT id AS cell FROM $ids", ids=spellings), odd_words(engine, [batch.options]))
    any_odd = engine.has_rows(odd)
    ids = spellings
    if any_odd or batch.prefix:
        ids = engine.materialize(query("load/sources/ordinary_ids", spellings=spellings, odd=odd, prefix=batch.prefix))
    numbers = numbering.assign(ids)
    prefixed = "SELECT source, $prefix || child AS child, $prefix || parent AS parent FROM $links"
    full = compose(prefixed, links=links, prefix=batch.prefix) if batch.prefix else links
    Tables(engine).add(Tables.plain_links, query("load/sources/plain_links", links=full, numbers=numbers))
    if not any_odd:
        return None
    rest = engine.materialize(query("load/sources/rows_with_odd_cells", links=links, odd=odd))
    # The id beside an odd cell has its number already, though its row may prove unreadable.
    beside = "SELECT $prefix || child AS id FROM $rest UNION SELECT $prefix || parent AS id FROM $rest"
    numbering.recheck(compose(beside, rest=rest, prefix=batch.prefix))
    in_order = sorted([f"child AS c{child}", f"parent AS c{parent}"], reverse=child > parent)
    return compose(f"SELECT source, line, {', '.join(in_order)} FROM $rest", rest=rest)
