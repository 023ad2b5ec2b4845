"""From the statements of all sources to one set of facts and links. What is disputed is left out, and reported."""

from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.edits.apply_edits import ATTRIBUTE_COLUMNS, FACT_COLUMNS, Overlay
from famsql.load.infer import date_table
from famsql.load.infer.statements import Stated
from famsql.load.problems import Problems
from famsql.load.sources.ledger import Ledger
from famsql.load.sources.load_plan import Plan
from famsql.readers import markers
from famsql.readers.headers.titles import has_parts_of_a_name, part_of_a_name
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, stacked
from famsql.store import dates
from famsql.store.tables import Tables

_RANK = {"outranks": "INTEGER"}


def _ranks(engine: Engine, plan: Plan) -> Relation:
    """The files of one folder or glob have one `argument`."""
    arguments: dict[object, int] = {}
    rows = (
        (
            n,
            one.position,
            one.is_update,
            arguments.setdefault((*one.arguments, one.position, one.options.get("sheet")), n),
        )
        for n, one in plan.sources.items()
    )
    return engine.insert(
        {"source": "INTEGER", "position": "INTEGER", "is_update": "BOOLEAN", "argument": "INTEGER"}, rows
    )


def merge_people(engine: Engine, plan: Plan, stated: Stated | None, overlay: Overlay, findings: Problems) -> None:
    tables = Tables(engine)
    tables.clear(tables.facts, tables.attributes, tables.dates, tables.vital_dates)
    if not (stated or plan.edits):
        return
    people: Relation | Query = stated.people if stated else engine.insert(FACT_COLUMNS | _RANK, ())
    links = stated.links if stated else engine.insert({"parent": "TEXT", "family": "TEXT"}, ())
    if stated and plan.has_updates:
        people = query("load/merge/people/standing_facts", people=people, ranks=_ranks(engine, plan))
    attributes = _agreed_attributes(engine, plan, stated, overlay, findings)
    people = _with_names_from_parts(engine, stated, overlay.facts(people), attributes)
    dated = None
    if _store_dates(engine, plan, stated):
        dated = engine.keep(compose("SELECT id, name, sex, born, died, family FROM $all AS said", all=people))
        people = query("load/merge/people/with_years", people=dated, dates=tables.dates)
    facts = engine.keep(query("load/merge/people/merged_facts", people=people, links=links))
    findings.add_contradictions(query("load/merge/people/disputed_facts", facts=facts))
    numbers = stated.numbers if stated and not plan.edits else tables.ids
    if engine.has_rows(facts):
        tables.add(tables.facts, query("load/merge/people/agreed_facts", facts=facts, numbers=numbers))
    tables.add(tables.attributes, query("load/merge/people/merged_attributes", attributes=attributes, facts=facts))
    if dated:
        tables.add(
            tables.vital_dates, query("load/merge/people/agreed_dates", people=dated, facts=facts, numbers=numbers)
        )


def _store_dates(engine: Engine, plan: Plan, stated: Stated | None) -> bool:
    """Returns whether there are any."""
    parts = [stated.dates] if stated and stated.dates else []
    if edited := list(date_table.of_edits(plan.edits)):
        parts.append(engine.insert(dates.COLUMNS, edited))
    for part in parts:
        Tables(engine).add(Tables.dates, part)
    return bool(parts)


def _with_names_from_parts(
    engine: Engine, stated: Stated | None, people: Relation | Query, attributes: Relation | Query
) -> Relation | Query:
    """From the attributes that stand, so that an update or an edit of a last name shows in the name."""
    layouts = [group.layout for group in stated.groups if group.layout.marks_by_number] if stated else []
    if not has_parts_of_a_name(layout.title(n) for layout in layouts for n in layout.having("attribute")):
        return people
    titles = engine.rows(compose("SELECT DISTINCT attribute FROM $all AS said", all=attributes))
    known = [(title, part) for (title,) in titles if (part := part_of_a_name(title)) is not None]
    parts = engine.insert({"attribute": "TEXT", "part": "INTEGER"}, known)
    no_names = engine.insert({"word": "TEXT"}, zip(markers.NO_NAMES))
    names = query("load/merge/people/names_from_parts", attributes=attributes, parts=parts, no_names=no_names)
    return query("load/merge/people/with_names", people=people, names=names)


def _agreed_attributes(
    engine: Engine, plan: Plan, stated: Stated | None, overlay: Overlay, findings: Problems
) -> Relation | Query:
    if not stated:
        return overlay.attributes(engine.insert(ATTRIBUTE_COLUMNS | _RANK, ()))
    if not ((plan.edits and plan.has_updates) or _may_dispute_attributes(engine, stated)):
        return overlay.attributes(compose("SELECT *, FALSE AS is_fact FROM $all", all=stated.attributes))
    inputs = {"attributes": stated.attributes, "ranks": _ranks(engine, plan)}
    inputs["unknowns"] = engine.insert({"word": "TEXT"}, zip([*sorted(markers.WORDS), "-9"]))
    repeated = engine.keep(query("load/merge/people/repeated_attributes", **inputs))
    standing = overlay.attributes(
        engine.keep(query("load/merge/people/standing_attributes", repeated=repeated, **inputs))
    )
    disputed = engine.keep(query("load/merge/people/disputed_attributes", standing=standing))
    findings.add_contradictions(disputed)
    return query("load/merge/people/agreed_attributes", standing=standing, disputed=disputed)


def _may_dispute_attributes(engine: Engine, stated: Stated) -> bool:
    """Not with one source, or with one row for each person."""
    if len(stated.origins) == 1 or not any(group.layout.having("attribute", "value") for group in stated.groups):
        return False
    twice = compose("SELECT person FROM $listed GROUP BY person HAVING count(*) > 1", listed=Tables.stated_people)
    return any(group.layout.is_format_1 for group in stated.groups) or engine.has_rows(twice)


class Touched(NamedTuple):
    """The children whose links were merged anew, and the links that they had."""

    children: Query  # a condition on the column `child`
    earlier: Relation | None  # None where there is nothing to compare with


def merge_links(
    engine: Engine, ledger: Ledger, plan: Plan, stated: Stated | None, overlay: Overlay, findings: Problems
) -> Touched:
    """A child's links follow from that child's statements alone, so a small append merges few."""
    tables = ledger.tables
    statements, touched = tables.statements, Query("child IS NOT NULL")
    if ledger.removed:
        inputs = {"removed": ledger.removed, "statements": statements, "findings": tables.findings}
        by_sources = query("load/merge/links/touched_children", first_new=plan.first_new, **inputs)
        children = engine.keep(stacked([by_sources, *overlay.touched_children()]))
        touched = compose("child IN (SELECT child FROM $children)", children=children)
        statements = engine.keep(compose("SELECT * FROM $all WHERE $touched", all=statements, touched=touched))
    earlier = None if plan.is_fresh else engine.keep(links_of(touched))
    if ledger.removed:
        tables.delete(tables.links, touched)
    else:
        tables.clear(tables.links)
    if plan.has_updates:
        statements = engine.keep(
            query("load/merge/links/standing_statements", statements=statements, ranks=_ranks(engine, plan))
        )
    edited = overlay.statements(statements, stated and stated.links)

    _report_own_parents(engine, plan, stated, edited, findings)
    merged = engine.keep(query("load/merge/links/merged_links", statements=edited))
    contested = engine.keep(query("load/merge/links/contested_links", merged=merged))
    if engine.has_rows(contested):
        findings.add_contradictions(query("load/merge/links/disputed_parents", contested=contested))
    plain = engine.shortcuts.distinct_links(compose("SELECT child, parent FROM $all WHERE is_plain", all=edited))
    tables.add(tables.links, query("load/merge/links/agreed_links", merged=merged, contested=contested, plain=plain))
    return Touched(touched, earlier)


def _report_own_parents(
    engine: Engine, plan: Plan, stated: Stated | None, statements: Query | Relation, findings: Problems
) -> None:
    """A link from someone to themselves is never kept. It is an error, unless it is how a tree marks its top."""
    loops = engine.keep(compose("SELECT child, parent FROM $all AS link WHERE child = parent", all=statements))
    if not engine.has_rows(loops):
        return
    origins = stated.origins if stated else {}
    trees = [n for n in plan.sources if n not in origins or origins[n].layout.has_one_parent_column]
    sources = engine.insert(
        {"source": "INTEGER", "is_update": "BOOLEAN"}, ((n, plan.sources[n].is_update) for n in trees)
    )
    tops = engine.keep(query("load/merge/links/self_named_tops", sources=sources, listed=Tables.stated_people))
    errors = "SELECT child, parent FROM $loops WHERE child NOT IN (SELECT person FROM $tops)"
    findings.add_own_parents(compose(errors, loops=loops, tops=tops))


def links_of(children: Query) -> Query:
    return compose("SELECT child, parent, selfed FROM $links WHERE $children", links=Tables.links, children=children)
