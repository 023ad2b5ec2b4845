"""Counting what the store holds after a change, to make its new metadata and the summary for the user."""

from collections.abc import Mapping
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load import look_alikes
from famsql.load.corrections import Corrections
from famsql.load.infer.interpretation import Interpreted
from famsql.load.merge.links import links_in
from famsql.load.plan import Plan
from famsql.load.sources.source_rows import Removal
from famsql.load.sources.staging import Staged
from famsql.load.summary import Change, LoadSummary, describe_sources
from famsql.readers.table import Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation
from famsql.store import hierarchies
from famsql.store.details import Details
from famsql.store.metadata import Metadata
from famsql.store.tables import Tables


class Outcome(NamedTuple):
    """The results of the steps in pipeline.py."""

    plan: Plan
    staged: Staged
    removal: Removal
    found: Interpreted
    corrections: Corrections
    earlier_links: Relation | None  # of the people who were merged again; None if there is nothing to compare with
    set_aside: int
    details: Details
    features: Mapping[str, bool]  # see `Metadata.features`


def summarize(engine: Engine, before: Metadata, outcome: Outcome) -> tuple[LoadSummary, Metadata]:
    """Return the summary and the new metadata."""
    plan, staged, found = outcome.plan, outcome.staged, outcome.found
    by_kind = {kind: int(links) for kind, links in engine.rows(query("load/summary/links_by_kind"))}
    has_names, has_families = (
        engine.has_rows(Query(f"SELECT 1 FROM famsql_people WHERE {fact} IS NOT NULL")) for fact in ("name", "family")
    )
    features = {**outcome.features, "gedcom": any(table.layout.is_gedcom for table in found.tables)}
    after = Metadata(
        people=engine.count(Tables.ids),
        links=sum(by_kind.values()),
        follow=plan.follow,
        has_names=has_names,
        has_families=has_families,
        features=[name for name, is_present in features.items() if is_present],
        ids_by_family=found.ids_by_family,
        phenotypes=sorted({title for table in found.tables for title in table.effective_layout.phenotypes}),
        cell_tables=found.tables,
        details=outcome.details.columns,
        link_details=outcome.details.link_columns,
        max_parents=plan.max_parents,
        hierarchies=[source for source in before.hierarchies if source in plan.sources],
        is_interpreted=True,
        is_independent=found.is_independent,
        position=plan.position,
        users_own=before.users_own,
    )
    layouts = {**staged.layouts, **{source: info.layout for source, info in found.infos.items()}}
    after = hierarchies.recorded(after, layouts)
    markers = found.marker_counts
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
        selfed=found.selfed,
        repeated=outcome.details.repeated,
        repeated_updates=plan.repeated,
        left_standing=outcome.corrections.left_standing,
        look_alikes=look_alikes.find(engine, after.people, markers) if plan.arrivals else (),
        set_aside=outcome.set_aside,
        sources=describe_sources((plan.sources[n].title, format, layouts[n]) for n, format in staged.formats.items()),
        warnings=_warnings(outcome, before, after, differs=any((*gained, *lost))),
        ids_by_family=after.ids_by_family,
        filtered=tuple(map(sum, zip(*staged.filtered.values(), strict=True))),
    )
    return summary, after


def _warnings(outcome: Outcome, before: Metadata, after: Metadata, *, differs: bool) -> list[Doubt]:
    plan = outcome.plan
    remarks = [*outcome.staged.remarks, *outcome.found.doubts]
    new = [one for one in remarks if one.severity == "warning" and (one.source is None or one.source >= plan.first_new)]
    stored = [Doubt(remark.rule, remark.person, remark.detail) for remark in (*outcome.corrections.remarks, *new)]
    warnings = [*outcome.corrections.doubts, *stored]
    if before.ids_by_family and after.has_families and not (after.ids_by_family or plan.is_fresh):
        warnings.append(Doubt("renamed", None, "no two families share an id any more, so ids lost their FAMILY/"))
    if differs and plan.arrivals and not plan.options and any(record.is_of_format_1 for record in plan.gone):
        forgot = "famsql 0.1 did not remember options such as --columns, so load again with any that you gave it"
        warnings.insert(0, Doubt("options", None, forgot))
    return warnings


def _gained_and_lost(engine: Engine, outcome: Outcome, before: Metadata, after: Metadata) -> tuple[Change, Change]:
    removal, earlier = outcome.removal, outcome.earlier_links
    if not earlier:
        return Change(), Change()
    later = links_in(outcome.corrections.scope)
    total = later.select("coalesce(sum(CASE WHEN selfed THEN 2 ELSE 1 END), 0)")
    is_new = f"number >= {removal.first_new_number} OR number IN ({', '.join(map(str, removal.were_hidden)) or -1})"
    gained = Change(
        engine.count(Query(f"SELECT 1 FROM famsql_ids WHERE {is_new}")),
        int(engine.value(total) - engine.value(query("load/summary/links_kept", earlier=earlier, later=later))),
    )
    return gained, Change(before.people + gained.people - after.people, before.links + gained.links - after.links)
