"""Finding parents without a row whose id shows that they are not one person, but a group, a list or a cross.

Only the sources that are being read are examined, so these rules never stop an edit, or the append of another file.
"""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.infer.cell_views import SourceInfos
from famsql.load.infer.false_parents import Suspect
from famsql.load.plan import Plan
from famsql.readers import compounds, markers
from famsql.readers.options import Options, parse_options
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store.people_sets import for_people
from famsql.store.tables import Tables
from famsql.text import excerpt


class RowlessParent(NamedTuple):
    source: int
    scope: str  # the family and the prefix that stand before the cell in its id
    cell: str
    options: Options


def in_tables(engine: Engine) -> Relation:
    """Return the numbers of the parents without a row, leaving out those whom only plain links name."""
    rowless = query("load/infer/parents/rowless_parents", links=Tables.stated_links, listed=Tables.stated_people)
    return engine.materialize(rowless)


def find(
    engine: Engine, plan: Plan, infos: SourceInfos, among: Relation | None, *, by_family: bool
) -> list[RowlessParent]:
    """Return the new sources' parents without a row whose id has a separator, or starts as a group's name does.

    `among` is the result of `in_tables`, if the store has any tables.
    """
    records = {record.number: record for record, _ in plan.arrivals}
    records = {n: record for n, record in records.items() if not (n in infos and infos[n].layout.is_gedcom)}
    if not records:
        return []
    unusual = engine.materialize(_unusual_ids(engine, plan, among))
    if not engine.has_rows(unusual):
        return []
    options = {number: parse_options(record.options) for number, record in records.items()}
    inputs = {"people": unusual, "listed": Tables.stated_people, "first_new": plan.first_new}
    found = []
    for source, id in engine.rows(query("load/infer/parents/new_parents_without_rows", **inputs)):
        if source in records:
            family = id[: id.find("/") + 1] if by_family and source in infos else ""
            scope = family + records[source].prefix
            found.append(RowlessParent(source, scope, id.removeprefix(scope), options[source]))
    return found


def _unusual_ids(engine: Engine, plan: Plan, among: Relation | None) -> Query:
    """Return number and id of those who pass a quick first test. A prefix hides an id's start, so then all pass."""
    people = Query("SELECT number, id FROM famsql_ids")
    if plan.kept:  # a small append need not test everyone
        cited = f"WHERE number IN (SELECT parent FROM famsql_statements WHERE source >= {plan.first_new})"
        people = engine.materialize(people.then(cited)).select()
    elif among and not engine.has_rows(Tables.plain_links):
        people = engine.materialize(for_people(people, among, "number")).select()
    if any(record.prefix for record, _ in plan.arrivals):
        return people
    single = "".join(mark for mark in compounds.MARKS if len(mark) == 1)
    longer = "|".join(mark for mark in compounds.MARKS if len(mark) > 1)
    pattern = f"[{single}]|{longer}|^(?i:{'|'.join(markers.GROUP_STARTS)})"
    return compose("SELECT * FROM $people AS one WHERE regexp_matches(id, $pattern)", people=people, pattern=pattern)


def suspected_groups(parents: Sequence[RowlessParent], infos: SourceInfos) -> list[Suspect]:
    """Return the parents whose id reads like the name of a group of unknown parents."""

    def is_of_a_pedigree(source: int) -> bool:
        layout = infos[source].layout if source in infos else None
        return layout is not None and [layout.roles[n] for n in layout.parent_columns] != ["parent"]

    return [
        Suspect(parent.cell, parent.source, "reads like a group of unknown parents")
        for parent in parents
        if markers.names_a_group(parent.cell, in_a_pedigree=is_of_a_pedigree(parent.source))
    ]


def refuse_compounds(engine: Engine, plan: Plan, parents: Sequence[RowlessParent]) -> None:
    """Refuse a parent who is made of other people's ids, unless --compound or --not-missing says what that is."""
    unexplained = [item for item in parents if not item.options.compound and item.cell not in item.options.not_missing]
    parts = {parent.scope + part for parent in unexplained for part in compounds.parts_at_any_depth(parent.cell)}
    if not parts:
        return
    known = {id for _, id in engine.rows(query("core/numbers_of", ids=engine.insert("id TEXT", zip(parts))))}
    compound = [parent for parent in unexplained if _is_made_of(parent, known)]
    if compound:
        others = f" It has {len(compound) - 1:,} more like that." if len(compound) > 1 else ""
        raise InputError(
            f"{plan.sources[compound[0].source].title} has a parent {excerpt(compound[0].cell)} who has no row, "
            f"but is made of other ids.{others} Add --compound parents if such a cell lists several parents, "
            "--compound crosses if it is a cross of them, or --compound ids if it is one id."
        )


def _is_made_of(parent: RowlessParent, known: set[str]) -> bool:
    def is_marker(part: str) -> bool:
        return markers.classify(part, parent.options, in_person_table=False) is markers.MarkerKind.UNKNOWN

    return compounds.is_made_of(parent.cell, lambda part: parent.scope + part in known, is_marker)
