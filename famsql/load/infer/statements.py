"""From the stored cells of all sources to statements about people and links, by rules that hold on every engine."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.engines.base import Engine
from famsql.load.infer import (
    ambiguous_ids,
    compound_parents,
    families,
    floats,
    id_column,
    link_columns,
    placeholders,
    rowless_parents,
    vocabulary,
)
from famsql.load.infer.cell_views import Group, Shapes, SourceInfo, SourceInfos, shape
from famsql.load.infer.placeholders import Suspect
from famsql.load.problems import Problems
from famsql.load.sources.ledger import Ledger, odd_cells, odd_words
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.staging import Remark
from famsql.readers.options import checked
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.text import excerpt


class Stated(NamedTuple):
    """What the cells say, with full ids."""

    people: Relation
    links: Relation
    attributes: Relation
    dates: Relation | None  # what the numbers in `born` and `died` stand for
    numbers: Relation  # of everyone whom they mention
    unreadable: Relation  # the findings of rows that were left out
    doubts: Sequence[Remark]
    origins: SourceInfos
    groups: Sequence[Group]
    unknown: Mapping[str, int]
    selfed: int
    ids_by_family: bool

    @property
    def phenotypes(self) -> list[str]:
        return sorted({title for group in self.groups for title in group.layout.phenotypes})


def interpret(
    engine: Engine, ledger: Ledger, plan: Plan, findings: Problems, *, stored_by_family: bool
) -> Stated | None:
    """Also adds the statements to the ledger. None for a store of plain links, which has no cells."""
    if not ledger.cells.tables:
        _refuse_false_parents(engine, plan, {}, [], by_family=False)
        return None
    groups = [Group(table.layout, table.relation, table.sources) for table in ledger.cells.tables]
    origins = _origins(groups, plan)
    looked_for = odd_words(engine, (origin.options for origin in origins.values()))
    groups = id_column.assign(engine, groups, origins, looked_for)
    groups = [link_columns.recognise(engine, group, origins[group.sources[0]]) for group in groups]
    origins = _origins(groups, plan)
    ambiguous_ids.refuse(engine, groups, origins)

    shapes, mentions, odd = _shaped(engine, groups, origins, looked_for)
    if engine.has_rows(compose("SELECT 1 FROM $odd WHERE flaw = 'float'", odd=odd)):
        shapes, _, odd = _shaped(engine, floats.made_whole(engine, groups, mentions, odd), origins, looked_for)
    marked = placeholders.mark(engine, shapes, odd, looked_for, origins)
    meanings = vocabulary.look_up(engine, shapes, origins)
    by_family = families.scope_ids(engine, shapes, marked.markers, origins, stored_so=stored_by_family)

    known = {"odd_cells": odd, "markers": marked.markers, "unusable_ids": marked.unusable_ids, **meanings.tables}
    bad_rows = engine.keep(query("checks/unreadable_row", id_length=limits.ID_LENGTH, **shapes._asdict(), **known))
    known |= {"bad_rows": bad_rows, "scopes": _scopes(engine, origins, by_family)}
    people, links, attributes = _statements(engine, shapes, groups, known)
    by_roles = any(group.layout.may_hide_placeholders for group in groups)
    unlike = placeholders.unlike_any_parent(engine, shapes, people, links) if by_roles else []

    ids = ledger.numbers(engine.keep(query("load/infer/statements/mentioned", people=people, links=links)))
    tables, self_rows = ledger.tables, engine.keep(query("load/infer/statements/self_rows", **known))
    tables.add(tables.stated_people, query("load/infer/statements/numbered_people", people=people, numbers=ids))
    tables.add(
        tables.stated_links,
        query("load/infer/statements/numbered_links", links=links, self_rows=self_rows, numbers=ids),
    )
    doubts = list(meanings.doubts)
    if doubt := _refuse_false_parents(engine, plan, origins, [*marked.suspects, *unlike], by_family=by_family):
        doubts.append(Remark(plan.first_new, None, "warning", "unreadable_value", None, doubt))
    _refuse_reused_ids(engine, ledger, origins, plan)

    titles = engine.insert({"source": "INTEGER", "title": "TEXT"}, ((n, origin.title) for n, origin in origins.items()))
    unreadable = engine.keep(query("load/problems/unreadable_rows", bad_rows=bad_rows, titles=titles))
    findings.add(unreadable)
    findings.add_remarks(doubts)
    return Stated(
        people,
        links,
        attributes,
        meanings.tables["dates"] if meanings.has_dates else None,
        ids,
        unreadable,
        doubts,
        origins,
        groups,
        marked.unknown,
        marked.selfed,
        by_family,
    )


def _origins(groups: Sequence[Group], plan: Plan) -> SourceInfos:
    """A source with several tables has the layout of its first."""
    layouts = {source: group.layout for group in reversed(groups) for source in group.sources}
    return {
        number: SourceInfo(
            record.title, layouts[number], checked(record.options), record.prefix, number >= plan.first_new
        )
        for number, record in plan.sources.items()
        if number in layouts
    }


def _refuse_false_parents(
    engine: Engine, plan: Plan, origins: SourceInfos, suspects: Sequence[Suspect], *, by_family: bool
) -> str | None:
    """Refuse parents who stand for nobody or for several people. A change that reads nothing gets a warning instead."""
    rowless = rowless_parents.find(engine, plan, origins, by_family=by_family)
    rowless_parents.refuse_compounds(engine, plan, rowless)
    return placeholders.refuse(engine, [*rowless_parents.groups(rowless, origins), *suspects], plan)


def _shaped(
    engine: Engine, groups: Sequence[Group], origins: SourceInfos, looked_for: Relation
) -> tuple[Shapes, Relation, Relation]:
    shapes = compound_parents.divided(engine, shape(engine, groups), origins)
    mentions = engine.view(query("load/infer/columns/mentions", **shapes._asdict()))
    return shapes, mentions, odd_cells(engine, mentions, looked_for)


def _scopes(engine: Engine, origins: SourceInfos, by_family: bool) -> Relation:
    """What stands before the ids of each source: its prefix, after the family where ids need one."""
    return engine.insert(
        {"source": "INTEGER", "prefix": "TEXT", "by_family": "BOOLEAN", "has_families": "BOOLEAN"},
        (
            (
                source,
                one.prefix or None,
                by_family and not one.layout.is_format_1,
                by_family or "family" in one.layout.roles,
            )
            for source, one in origins.items()
        ),
    )


def _statements(
    engine: Engine, shapes: Shapes, groups: Sequence[Group], known: Mapping[str, Relation]
) -> tuple[Relation, Relation, Relation]:
    def with_full_ids(rows: Query | Relation) -> Query:
        return query("load/infer/statements/with_full_ids", rows=rows, **known)

    listed = with_full_ids(query("load/infer/statements/listed_rows", people=shapes.people, **known))
    titles = engine.insert({"source": "INTEGER", "slot": "INTEGER", "title": "TEXT"}, _attribute_titles(groups))
    return (
        engine.view(query("load/infer/statements/stated_people", listed=listed, **known)),
        engine.view(query("load/infer/statements/stated_links", parents=shapes.parents, **known)),
        engine.view(
            query("load/infer/statements/stated_attributes", cells=with_full_ids(shapes.attributes), titles=titles)
        ),
    )


def _attribute_titles(groups: Sequence[Group]) -> Iterator[tuple[int, int, str]]:
    """`Weight` in one header and `weight` in another are one attribute."""
    headers = [{slot: group.layout.title(slot) for slot in group.layout.having("attribute")} for group in groups]
    usual = {title.lower(): title for title in sorted((one for its in headers for one in its.values()), reverse=True)}
    for group, header in zip(groups, headers, strict=True):
        spellings = Counter(map(str.lower, set(header.values())))
        for slot, title in header.items():
            shared = usual[title.lower()] if spellings[title.lower()] == 1 else title
            yield from ((source, slot, shared) for source in group.sources)


def _refuse_reused_ids(engine: Engine, ledger: Ledger, origins: SourceInfos, plan: Plan) -> None:
    """Each GEDCOM file numbers its own people, and so may what a store of format 1 held."""
    own = {source: origin for source, origin in origins.items() if origin.layout.has_literal_cells}
    if len(own) < 2 or not any(origin.is_new for origin in own.values()):
        return
    tables, sources = ledger.tables, engine.insert({"source": "INTEGER"}, zip(own))
    reused = query(
        "load/infer/statements/reused_ids", own=sources, listed=tables.stated_people, links=tables.statements
    )
    for person, earlier, later in engine.rows(reused):
        other = origins[earlier].title if origins[earlier].is_new else f"the store, from {origins[earlier].title}"
        stems = [f"{source.stem}:" for record, source in plan.arrivals if record.number in own]
        if len(set(stems)) == len(stems) and not person.startswith(tuple(stems)):
            remedy = "Add --prefix '{file}:' to put each file's name before its ids."
        else:
            remedy = "Give each source a text of its own to put before its ids, with --prefix."
        raise origins[later].refusal(
            f"uses the id {excerpt(person)}, and so does {other}: two strangers would become one. {remedy}"
        )
