"""From the statements of all sources to one set of facts and links. What is disputed is left out, and reported."""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.loading.findings import Findings
from famsql.loading.interpreting import Stated
from famsql.loading.ledger import Ledger
from famsql.loading.planning import Plan
from famsql.readers import markers
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store.tables import Tables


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


def _has_updates(plan: Plan) -> bool:
    return any(record.is_update for record in plan.sources.values())


def merge_people(engine: Engine, plan: Plan, stated: Stated | None, findings: Findings) -> Sequence[str]:
    """Returns the attributes that are repeated records, with several values for one person."""
    tables = Tables(engine)
    tables.clear(tables.facts, tables.attributes)
    if stated is None:
        return ()
    ranks = _ranks(engine, plan)
    people: Relation | Query = stated.people
    if _has_updates(plan):
        people = query("load/5_people/standing_facts", people=people, ranks=ranks)
    facts = engine.keep(query("load/5_people/merged_facts", people=people, links=stated.links))
    findings.add_contradictions(query("load/5_people/disputed_facts", facts=facts))
    tables.add(tables.facts, query("load/5_people/agreed_facts", facts=facts, numbers=stated.numbers))
    attributes, repeated = _agreed_attributes(engine, stated, ranks, findings)
    tables.add(tables.attributes, query("load/5_people/merged_attributes", attributes=attributes, facts=facts))
    return repeated


def _agreed_attributes(
    engine: Engine, stated: Stated, ranks: Relation, findings: Findings
) -> tuple[Relation | Query, Sequence[str]]:
    has_attributes = any(group.layout.having("attribute", "value") for group in stated.groups)
    twice = compose("SELECT person FROM $listed GROUP BY person HAVING count(*) > 1", listed=Tables.stated_people)
    is_settled = any(group.layout.settled for group in stated.groups)
    if not has_attributes or not (is_settled or engine.has_rows(twice)):  # one row each can dispute nothing
        return stated.attributes, ()
    inputs = {"attributes": stated.attributes, "ranks": ranks}
    inputs["unknowns"] = engine.insert({"word": "TEXT"}, zip([*sorted(markers.WORDS), "-9"]))
    repeated = engine.keep(query("load/5_people/repeated_attributes", **inputs))
    titles = sorted(title for (title,) in engine.rows(compose("SELECT * FROM $repeated", repeated=repeated)))
    if len(stated.origins) == 1:
        return stated.attributes, titles
    standing = engine.keep(query("load/5_people/standing_attributes", repeated=repeated, **inputs))
    disputed = engine.keep(query("load/5_people/disputed_attributes", standing=standing))
    findings.add_contradictions(disputed)
    return query("load/5_people/agreed_attributes", standing=standing, disputed=disputed), titles


class Touched(NamedTuple):
    """The children whose links were merged anew, and the links that they had."""

    children: Query  # a condition on the column `child`
    earlier: Relation | None  # None where there is nothing to compare with


def merge_links(engine: Engine, ledger: Ledger, plan: Plan, findings: Findings) -> Touched:
    """A child's links follow from that child's statements alone, so a small append merges few."""
    tables = ledger.tables
    statements, touched = tables.statements, Query("child IS NOT NULL")
    if ledger.removed:
        inputs = {"removed": ledger.removed, "statements": statements, "findings": tables.findings}
        children = engine.keep(query("load/6_links/touched_children", first_new=plan.first_new, **inputs))
        touched = compose("child IN (SELECT child FROM $children)", children=children)
        statements = engine.keep(compose("SELECT * FROM $all WHERE $touched", all=statements, touched=touched))
    earlier = None if plan.is_fresh else engine.keep(links_of(touched))
    if ledger.removed:
        tables.delete(tables.links, touched)
    else:
        tables.clear(tables.links)
    if _has_updates(plan):
        statements = engine.keep(
            query("load/6_links/standing_statements", statements=statements, ranks=_ranks(engine, plan))
        )

    findings.add_errors("own_parent", statements=statements)
    merged = engine.keep(query("load/6_links/merged_links", statements=statements))
    contested = engine.keep(query("load/6_links/contested_links", merged=merged))
    if engine.has_rows(contested):
        findings.add_contradictions(query("load/6_links/disputed_parents", contested=contested))
    plain = engine.shortcuts.distinct_links(compose("SELECT child, parent FROM $all WHERE is_plain", all=statements))
    tables.add(tables.links, query("load/6_links/agreed_links", merged=merged, contested=contested, plain=plain))
    return Touched(touched, earlier)


def links_of(children: Query) -> Query:
    return compose("SELECT child, parent, selfed FROM $links WHERE $children", links=Tables.links, children=children)
