"""Merging the attributes of the people who have several rows or a correction. A disputed value is left out.

Everyone else's attributes are not copied: the views read them from the one row that has them.
"""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.load.edits.apply_edits import Overlay
from famsql.load.edits.effects import RANK_OF_EDITS
from famsql.load.plan import Plan, is_from
from famsql.load.problems import Problems
from famsql.load.scope import Scope
from famsql.readers.headers.couples import column_for
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows, compose, union_all
from famsql.store import cells
from famsql.store.cells import CellTable
from famsql.store.people_sets import distinct, for_people
from famsql.store.tables import Tables

_NO_CLAIMS = Query("SELECT -1 AS person, -1 AS source, '' AS field")


def merge(
    engine: Engine,
    plan: Plan,
    cell_tables: Sequence[CellTable],
    scope: Scope,
    several: Relation,
    overlay: Overlay,
    problems: Problems,
) -> None:
    """Store the merged attributes of the people in the scope who need them, and report each disagreement.

    `several` are those in the scope who have several rows. The links must have been merged, as they get values too.
    """
    tables, with_values = Tables(engine), [table for table in cell_tables if table.slots]
    parts = [overlay.people] if plan.edits else []
    if with_values:
        select = "SELECT person, {0.number} AS number, {0.is_direct} AS is_direct FROM $rows AS own"
        rows = union_all(compose(select.format(table), rows=scope.rows(table.relation)) for table in with_values)
        parts.append(engine.materialize(query("load/merge/people/people_to_merge", rows=rows, several=several)))
    if not (parts and engine.has_rows(people := engine.materialize(distinct(parts)))):
        return
    tables.add(tables.merged_people, people)
    values = engine.materialize(cells.values_of(with_values, people))
    if len(plan.sources) > 1 or plan.updates:
        inputs = {"values": values, "ranks": scope.ranks, "replaced": scope.replaced or _NO_CLAIMS}
        current = overlay.attributes(engine.materialize(query("load/merge/people/current_attributes", **inputs)))
        everyones = cells.values_of(with_values, tables.merged_people)
        current = _without_disputes(engine, cell_tables, current, [values, everyones], scope, problems)
    else:
        current = overlay.attributes(values.select("*, FALSE AS is_fact, 0 AS outranks"))
    once_each = "SELECT person, attribute, value, bool_or(is_known) FROM $all AS cell GROUP BY person, attribute, value"
    tables.add(tables.merged_values, compose(f"{once_each} ORDER BY person", all=current))
    if cells.link_attributes(cell_tables):
        of_links = [table for table in cell_tables if table.states_one_link_a_row]
        erasers = [(source, table) for table in of_links for source in table.sources if plan.sources[source].erases]
        erasing = ((source, title) for source, table in erasers for title in table.attributes.values())
        sources = is_from(source for table in of_links for source in table.sources)
        link_values = query(
            "load/merge/links/link_values",
            links=for_people(tables.links, people, "child"),
            statements=for_people(tables.stated_links, people, "child").then(f"AND {sources}"),
            values=values,
            current=current,
            seen=for_people(tables.seen_values, people),
            erasing=engine.insert("source INTEGER, attribute TEXT", erasing),
            ranks=scope.ranks,
            rank_of_edits=RANK_OF_EDITS,
            hidden=overlay.hidden,
        )
        tables.add(tables.link_values, link_values)


def _without_disputes(
    engine: Engine,
    cell_tables: Sequence[CellTable],
    current: Rows,
    evidence: Sequence[Rows],
    scope: Scope,
    problems: Problems,
) -> Rows:
    """Report and drop the disputed values, unless some `evidence` shows that their attribute may have several.

    The first evidence is the few rows at hand, which spares a table of repeated records from being read whole.
    """
    disputed = engine.materialize(query("load/merge/people/disputed_attributes", current=current))
    titles = (title for table in cell_tables if table.layout.spouses for title in table.attributes.values())
    if of_couples := list(filter(column_for, titles)):  # one may marry twice
        spared = engine.insert("title TEXT", zip(of_couples))
        others = "SELECT * FROM $disputed WHERE attribute NOT IN (SELECT title FROM $spared)"
        disputed = engine.materialize(compose(others, disputed=disputed, spared=spared))
    for values in evidence:
        if not engine.has_rows(disputed):
            return current
        rest = query("load/merge/people/not_repeated", disputed=disputed, values=values, ranks=scope.ranks)
        disputed = engine.materialize(rest)
    problems.add_contradictions(disputed)
    return query("load/merge/people/agreed_attributes", current=current, disputed=disputed)
