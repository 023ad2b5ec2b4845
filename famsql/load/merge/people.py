"""Merging what all sources state about people into facts, dates and attributes. A disputed value is left out."""

from famsql.engines.base import Engine
from famsql.load.edits.apply_edits import ATTRIBUTE_COLUMNS, FACT_COLUMNS, Overlay, Rows
from famsql.load.infer import date_table
from famsql.load.infer.statements import Stated
from famsql.load.merge.ranks import source_ranks
from famsql.load.problems import Problems
from famsql.load.sources.load_plan import Plan
from famsql.readers import markers
from famsql.readers.headers.titles import has_parts_of_a_name, part_of_a_name
from famsql.sql.catalog import query
from famsql.sql.query import compose
from famsql.store import dates
from famsql.store.tables import Tables

_RANK = {"outranks": "INTEGER"}


def merge(engine: Engine, plan: Plan, stated: Stated | None, overlay: Overlay, problems: Problems) -> None:
    """Fill the emptied tables of facts, attributes and dates, and add each disagreement to the problems."""
    tables = Tables(engine)
    if not (stated or plan.edits):
        return
    people: Rows = stated.people if stated else engine.insert(FACT_COLUMNS | _RANK, ())
    links = stated.links if stated else engine.insert({"parent": "TEXT", "family": "TEXT"}, ())
    if stated and plan.has_updates:
        people = query("load/merge/people/current_facts", people=people, ranks=source_ranks(engine, plan))
    attributes = _agreed_attributes(engine, plan, stated, overlay, problems)
    people = _with_names_from_parts(engine, stated, overlay.facts(people), attributes)
    dated = None
    if _store_dates(engine, plan, stated):
        dated = engine.materialize(compose("SELECT id, name, sex, born, died, family FROM $all AS said", all=people))
        people = query("load/merge/people/with_years", people=dated, dates=tables.dates)
    facts = engine.materialize(query("load/merge/people/merged_facts", people=people, links=links))
    problems.add_contradictions(query("load/merge/people/disputed_facts", facts=facts))
    numbers = stated.numbers if stated and not plan.edits else tables.ids
    if engine.has_rows(facts):
        tables.add(tables.facts, query("load/merge/people/agreed_facts", facts=facts, numbers=numbers))
    tables.add(tables.attributes, query("load/merge/people/merged_attributes", attributes=attributes, facts=facts))
    if dated:
        agreed = query("load/merge/people/agreed_dates", people=dated, facts=facts, numbers=numbers)
        tables.add(tables.vital_dates, agreed)


def _store_dates(engine: Engine, plan: Plan, stated: Stated | None) -> bool:
    """Store the dates of the sources and the edits, and return whether there are any."""
    parts = [stated.dates] if stated and stated.dates else []
    if edited := list(date_table.of_edits(plan.edits)):
        parts.append(engine.insert(dates.COLUMNS, edited))
    for part in parts:
        Tables(engine).add(Tables.dates, part)
    return bool(parts)


def _with_names_from_parts(engine: Engine, stated: Stated | None, people: Rows, attributes: Rows) -> Rows:
    """Add names made of first and last names. Given the merged attributes, these follow updates and edits."""
    layouts = [group.layout for group in stated.groups if group.layout.marks_by_number] if stated else []
    if not has_parts_of_a_name(layout.title(n) for layout in layouts for n in layout.columns_with("attribute")):
        return people
    titles = engine.rows(compose("SELECT DISTINCT attribute FROM $all AS said", all=attributes))
    known = [(title, part) for (title,) in titles if (part := part_of_a_name(title)) is not None]
    parts = engine.insert({"attribute": "TEXT", "part": "INTEGER"}, known)
    no_names = engine.insert({"word": "TEXT"}, zip(markers.NO_NAMES))
    names = query("load/merge/people/names_from_parts", attributes=attributes, parts=parts, no_names=no_names)
    return query("load/merge/people/with_names", people=people, names=names)


def _agreed_attributes(engine: Engine, plan: Plan, stated: Stated | None, overlay: Overlay, problems: Problems) -> Rows:
    """Return the attributes after updates and edits. Those that sources dispute go to the problems instead."""
    if not stated:
        return overlay.attributes(engine.insert(ATTRIBUTE_COLUMNS | _RANK, ()))
    if not ((plan.edits and plan.has_updates) or _may_dispute_attributes(engine, stated)):
        return overlay.attributes(compose("SELECT *, FALSE AS is_fact FROM $all", all=stated.attributes))
    inputs = {"attributes": stated.attributes, "ranks": source_ranks(engine, plan)}
    inputs["unknowns"] = engine.insert({"word": "TEXT"}, zip([*sorted(markers.WORDS), "-9"]))
    repeated = engine.materialize(query("load/merge/people/repeated_attributes", **inputs))
    updated = engine.materialize(query("load/merge/people/current_attributes", repeated=repeated, **inputs))
    current = overlay.attributes(updated)
    disputed = engine.materialize(query("load/merge/people/disputed_attributes", current=current))
    problems.add_contradictions(disputed)
    return query("load/merge/people/agreed_attributes", current=current, disputed=disputed)


def _may_dispute_attributes(engine: Engine, stated: Stated) -> bool:
    """Whether two sources could disagree on an attribute."""
    if len(stated.infos) == 1 or not any(group.layout.columns_with("attribute", "value") for group in stated.groups):
        return False
    twice = compose("SELECT person FROM $listed GROUP BY person HAVING count(*) > 1", listed=Tables.stated_people)
    return any(group.layout.is_format_1 for group in stated.groups) or engine.has_rows(twice)
