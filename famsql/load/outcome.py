"""Counting what the store holds after a change, to make its new metadata and the summary for the user."""

from collections.abc import Iterable
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load import look_alikes
from famsql.load.infer.statements import Stated
from famsql.load.merge.links import Remerged, links_of
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.source_rows import Removal
from famsql.load.sources.staging import Remark, Staged
from famsql.load.summary import Change, LoadSummary, describe_sources
from famsql.readers.table import Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store.cells import Cells
from famsql.store.details import Details
from famsql.store.metadata import Metadata
from famsql.store.tables import Tables


class Outcome(NamedTuple):
    """The results of the steps in pipeline.py."""

    plan: Plan
    staged: Staged
    cells: Cells
    removal: Removal
    stated: Stated | None
    remerged: Remerged
    stale_edits: Iterable[Remark]
    set_aside: int
    details: Details
    has_twins: bool


def summarize(engine: Engine, before: Metadata, outcome: Outcome) -> tuple[LoadSummary, Metadata]:
    """Return the summary and the new metadata."""
    plan, staged, stated = outcome.plan, outcome.staged, outcome.stated
    by_kind = {kind: int(links) for kind, links in engine.rows(query("load/summary/links_by_kind"))}
    has_names, has_families = (
        engine.has_rows(Query(f"SELECT 1 FROM famsql_people WHERE {fact} IS NOT NULL")) for fact in ("name", "family")
    )
    features = {"twins": outcome.has_twins, "gedcom": any(table.layout.is_gedcom for table in outcome.cells.tables)}
    after = Metadata(
        people=engine.count(Tables.ids),
        links=sum(by_kind.values()),
        follow=plan.follow,
        has_names=has_names,
        has_families=has_families,
        features=[name for name, is_present in features.items() if is_present],
        ids_by_family=stated is not None and stated.ids_by_family,
        phenotypes=stated.phenotypes if stated else (),
        cell_tables=[table.as_json() for table in outcome.cells.tables],
        details=outcome.details.columns,
        users_own=before.users_own,
    )
    layouts = {**staged.layouts, **{n: info.layout for n, info in (stated.infos if stated else {}).items()}}
    markers = stated.marker_counts if stated else {}
    gained, lost = _gained_and_lost(engine, outcome, before, after)
    summary = LoadSummary(
        store=engine.location,
        people=after.people,
        links=after.links,
        gained=gained,
        lost=lost,
        links_by_kind=by_kind,
        followed=plan.follow,
        markers=markers,
        selfed=stated.selfed if stated else 0,
        repeated=outcome.details.left_out,
        look_alikes=look_alikes.find(engine, after.people, markers) if plan.arrivals else (),
        set_aside=outcome.set_aside,
        sources=describe_sources((plan.sources[n].title, format, layouts[n]) for n, format in staged.formats.items()),
        warnings=_warnings(outcome, before, after, differs=any((*gained, *lost))),
        ids_by_family=after.ids_by_family,
    )
    return summary, after


def _warnings(outcome: Outcome, before: Metadata, after: Metadata, *, differs: bool) -> list[Doubt]:
    plan = outcome.plan
    remarks = [*outcome.staged.remarks, *(outcome.stated.doubts if outcome.stated else ())]
    new = [remark for remark in remarks if remark.severity == "warning" and (remark.source or 0) >= plan.first_new]
    warnings = [Doubt(remark.rule, remark.person, remark.detail) for remark in (*outcome.stale_edits, *new)]
    if before.ids_by_family and after.has_families and not (after.ids_by_family or plan.is_fresh):
        warnings.append(Doubt("renamed", None, "no two families share an id any more, so ids lost their FAMILY/"))
    if differs and plan.arrivals and not plan.options and any(record.is_of_format_1 for record in plan.gone):
        forgot = "famsql 0.1 did not remember options such as --columns, so load again with any that you gave it"
        warnings.insert(0, Doubt("options", None, forgot))
    return warnings


def _gained_and_lost(engine: Engine, outcome: Outcome, before: Metadata, after: Metadata) -> tuple[Change, Change]:
    removal, (children, earlier) = outcome.removal, outcome.remerged
    if not earlier:
        return Change(), Change()
    later = links_of(children)
    total = compose("SELECT coalesce(sum(CASE WHEN selfed THEN 2 ELSE 1 END), 0) FROM $later AS link", later=later)
    is_new = f"number >= {removal.first_new_number} OR number IN ({', '.join(map(str, removal.were_hidden)) or -1})"
    gained = Change(
        engine.count(Query(f"SELECT 1 FROM famsql_ids WHERE {is_new}")),
        int(engine.value(total) - engine.value(query("load/summary/links_kept", earlier=earlier, later=later))),
    )
    return gained, Change(before.people + gained.people - after.people, before.links + gained.links - after.links)
