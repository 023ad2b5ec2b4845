"""Deleting what the sources that go have stated, and storing the plain links of those that arrive.

A row of a link list with two ordinary ids is a "plain link". No other source can change its meaning, so it is stored
as two person numbers. Every other row is kept as cells, which may have to be interpreted again. So is the last row of
a list that has odd cells (see odd_cells.sql), because that row may be a total.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from famsql import limits
from famsql.engines import shortcuts
from famsql.engines.base import Engine
from famsql.load.plan import Plan
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.staging import Batch, Staged
from famsql.readers import markers
from famsql.readers.options import Options
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.metadata import Metadata
from famsql.store.tables import Tables

if TYPE_CHECKING:
    from famsql.load.sources.short_ids import Numbered


class Removal(NamedTuple):
    """What `remove` deleted and found. The defaults are those of a change that starts from nothing."""

    people: Sequence[Query | Relation] = ()  # in a column `person`, those who may have lost their last mention
    first_new_number: int = 0  # new people are numbered from here
    were_hidden: Sequence[int] = ()  # the numbers of those whom earlier edits had removed or merged
    plain_links: Relation | None = None  # those deleted, if they are to be compared with those that arrive
    links_were_compared: bool = False  # if so, `people` has both ends of each plain link that was added or deleted


def odd_words(engine: Engine, options: Iterable[Options]) -> Relation:
    """Return a table of the words that may mark an unknown parent, under any of these options."""
    return engine.insert("word TEXT", zip(markers.words_to_look_for(options)))


def odd_cells(engine: Engine, cells: Query | Relation, words: Relation) -> Relation:
    """Return the cells that may not be ordinary ids, each with the reason in the column `flaw`."""
    return engine.materialize(query("load/sources/odd_cells", cells=cells, odd_words=words, id_length=limits.ID_LENGTH))


def remove(engine: Engine, plan: Plan, were_hidden: Sequence[int], before: Metadata) -> Removal:
    """Delete the statements and remarks of the sources that go."""
    tables, removal = Tables(engine), Removal()
    if plan.is_fresh:
        tables.clear(tables.ids, tables.links, tables.seen_values, tables.departures)
    else:
        first_new = tables.next_number()
        people: list[Query | Relation] = []
        plain = _plain_links_to_compare(engine, plan, before)
        if plain:
            people.append(engine.materialize(mentions(plan.gone_condition, tables.stated_links)))
        elif not plan.kept:
            people.append(Query(f"SELECT number AS person FROM {tables.ids} WHERE number < {first_new}"))
        elif plan.gone:
            people.append(engine.materialize(mentions(plan.gone_condition, tables.statements)))
        removal = Removal(people, first_new, were_hidden, plain)
    if not plan.kept:
        tables.clear(tables.remarks, tables.plain_links, *tables.from_cells)
    elif plan.gone:
        for table in (tables.remarks, tables.plain_links, *tables.from_cells):
            tables.delete(table, Query(plan.gone_condition))
    return removal


def _plain_links_to_compare(engine: Engine, plan: Plan, before: Metadata) -> Relation | None:
    """For a reload of many plain links, return a copy of them. Where there are updates, all are merged again."""
    has_updates = any(record.is_update for record in (*plan.gone, *plan.sources.values()))
    is_large = before.links > shortcuts.MANY and engine.shortcuts.arrays()
    if not (plan.gone and plan.arrivals and is_large and before.is_interpreted) or has_updates:
        return None
    plain = engine.materialize(Query(f"SELECT child, parent FROM {Tables.plain_links} WHERE {plan.gone_condition}"))
    return plain if engine.has_rows(plain) else None


def with_changed_links(engine: Engine, plan: Plan, removal: Removal) -> Removal:
    """Return the removal with the people of each plain link that the reload has added or taken away."""
    if not removal.plain_links:
        return removal
    old = removal.plain_links.select()
    new = Query(f"SELECT child, parent FROM {Tables.plain_links} WHERE source >= {plan.first_new}")
    changed = engine.shortcuts.changed_links(old, new) or union_all([old, new])
    ends = "SELECT child AS person FROM $links AS one UNION SELECT parent AS person FROM $links AS other"
    people = [*removal.people, engine.materialize(compose(ends, links=changed))]
    return removal._replace(people=people, plain_links=None, links_were_compared=True)


def mentions(sources: str, links: Relation) -> Query:
    """Return the people whom some sources, chosen by a SQL condition, list in a row or name in the `links`."""
    return query("load/sources/mentions", sources=Query(sources), listed=Tables.stated_people, links=links)


def add(engine: Engine, staged: Staged, numbering: Numbering) -> list[Batch]:
    """Store the remarks and plain links, and return the other rows. This empties `staged.batches`, to free them."""
    Tables(engine).add_rows(Tables.remarks, dict.fromkeys(staged.remarks))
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
    words = odd_words(engine, [batch.options])
    if numbered := _numbered_in_arrays(engine, batch, links):
        odd = _store_numbered(engine, numbered, words, numbering)
    else:
        odd = _store_by_joins(engine, links, words, batch.prefix, numbering)
    if not engine.has_rows(odd):
        return None
    rest = engine.materialize(query("load/sources/rows_with_odd_cells", links=links, odd=odd))
    # The id beside an odd cell has its number already, though its row may prove unreadable.
    beside = "SELECT $prefix || child AS id FROM $rest UNION SELECT $prefix || parent AS id FROM $rest"
    numbering.recheck(compose(beside, rest=rest, prefix=batch.prefix))
    in_order = sorted([f"child AS c{child}", f"parent AS c{parent}"], reverse=child > parent)
    return rest.select(f"source, line, {', '.join(in_order)}")


def _store_by_joins(engine: Engine, links: Relation, words: Relation, prefix: str, numbering: Numbering) -> Relation:
    """Number the ordinary ids, store the links between them, and return the odd cells."""
    ids = spellings = engine.materialize(query("load/sources/distinct_cells", links=links))
    odd = odd_cells(engine, spellings.select("id AS cell"), words)
    if prefix or engine.has_rows(odd):
        ids = engine.materialize(query("load/sources/ordinary_ids", spellings=spellings, odd=odd, prefix=prefix))
    numbers = numbering.assign(ids)
    prefixed = "SELECT source, $prefix || child AS child, $prefix || parent AS parent FROM $links"
    full = compose(prefixed, links=links, prefix=prefix) if prefix else links
    Tables(engine).add(Tables.plain_links, query("load/sources/plain_links", links=full, numbers=numbers))
    return odd


def _numbered_in_arrays(engine: Engine, batch: Batch, links: Relation) -> "Numbered | None":
    if batch.prefix or not (arrays := engine.shortcuts.arrays()) or (rows := engine.count(links)) <= 5 * shortcuts.MANY:
        return None  # for fewer rows, importing Numba would take longer than it saves
    from famsql.load.sources import short_ids

    return short_ids.number(engine, arrays, links, rows)


def _store_numbered(engine: Engine, numbered: "Numbered", words: Relation, numbering: Numbering) -> Relation:
    """Do as `_store_by_joins` does, for cells that have their numbers already."""
    odd = odd_cells(engine, numbered.cells.select("number, nullif(id, '') AS cell"), words)
    ids, links = numbered.cells.select(), numbered.links.select()
    if engine.has_rows(odd):
        ids = compose("FROM $all WHERE number NOT IN (SELECT number FROM $odd)", all=ids, odd=odd)
        plain = "FROM $all WHERE child NOT IN (SELECT number FROM $odd) AND parent NOT IN (SELECT number FROM $odd)"
        links = compose(plain, all=links, odd=odd)
    numbering.accept(ids)
    Tables(engine).add(Tables.plain_links, links)
    return odd
