"""What the store holds after a load: for its metadata, and for the user."""

from collections.abc import Iterable
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load import look_alikes, summary
from famsql.load.infer.statements import Stated
from famsql.load.merge import people_and_links
from famsql.load.merge.people_and_links import Touched
from famsql.load.sources.ledger import Ledger
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.staging import Remark, Staged
from famsql.load.summary import Change, LoadSummary
from famsql.readers.table import Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store.details import Details
from famsql.store.metadata import Metadata
from famsql.store.tables import Tables


class Outcome(NamedTuple):
    """What the steps of a load gave."""

    plan: Plan
    staged: Staged
    ledger: Ledger
    stated: Stated | None
    touched: Touched
    stale_edits: Iterable[Remark]
    set_aside: int
    details: Details
    has_twins: bool


def describe(engine: Engine, before: Metadata, outcome: Outcome) -> tuple[LoadSummary, Metadata]:
    plan, staged, ledger, stated, *_ = outcome
    by_kind = {kind: int(links) for kind, links in engine.rows(query("load/summary/links_by_kind"))}
    has_names, has_families = (
        engine.has_rows(Query(f"SELECT 1 FROM famsql_people WHERE {fact} IS NOT NULL")) for fact in ("name", "family")
    )
    features = {"twins": outcome.has_twins, "gedcom": any(table.layout.is_gedcom for table in ledger.cells.tables)}
    after = Metadata(
        people=engine.count(Tables.ids),
        links=sum(by_kind.values()),
        follow=plan.follow,
        has_names=has_names,
        has_families=has_families,
        features=[name for name, is_held in features.items() if is_held],
        ids_by_family=stated is not None and stated.ids_by_family,
        phenotypes=stated.phenotypes if stated else (),
        cell_tables=[table.as_json() for table in ledger.cells.tables],
        details=outcome.details.columns,
        users_own=before.users_own,
    )
    layouts = {**staged.layouts, **{n: origin.layout for n, origin in (stated.origins if stated else {}).items()}}
    unknown = stated.unknown if stated else {}
    gained, lost = _gained_and_lost(engine, outcome, before, after)
    told = LoadSummary(
        store=engine.location,
        people=after.people,
        links=after.links,
        gained=gained,
        lost=lost,
        links_by_kind=by_kind,
        followed=plan.follow,
        markers=unknown,
        selfed=stated.selfed if stated else 0,
        repeated=outcome.details.left_out,
        look_alikes=look_alikes.find(engine, after.people, unknown) if plan.arrivals else (),
        set_aside=outcome.set_aside,
        sources=summary.describe((plan.sources[n].title, format, layouts[n]) for n, format in staged.formats.items()),
        warnings=_warnings(outcome, before, after, differs=any((*gained, *lost))),
        ids_by_family=after.ids_by_family,
    )
    return told, after


def _warnings(outcome: Outcome, before: Metadata, after: Metadata, *, differs: bool) -> list[Doubt]:
    remarks = [*outcome.staged.remarks, *(outcome.stated.doubts if outcome.stated else ())]
    new = [one for one in remarks if one.severity == "warning" and (one.source or 0) >= outcome.plan.first_new]
    warnings = [Doubt(*one[3:]) for one in (*outcome.stale_edits, *new)]
    if before.ids_by_family and after.has_families and not (after.ids_by_family or outcome.plan.is_fresh):
        warnings.append(Doubt("renamed", None, "no two families share an id any more, so ids lost their FAMILY/"))
    plan = outcome.plan
    if differs and plan.arrivals and not plan.request.options and any(one.is_of_format_1 for one in plan.gone):
        forgot = "famsql 0.1 did not remember options such as --columns, so load again with any that you gave it"
        warnings.insert(0, Doubt("options", None, forgot))
    return warnings


def _gained_and_lost(engine: Engine, outcome: Outcome, before: Metadata, after: Metadata) -> tuple[Change, Change]:
    ledger, (children, earlier) = outcome.ledger, outcome.touched
    if not earlier:
        return Change(), Change()
    later = people_and_links.links_of(children)
    weight = compose("SELECT coalesce(sum(CASE WHEN selfed THEN 2 ELSE 1 END), 0) FROM $later AS link", later=later)
    is_new = f"number >= {ledger.first_new_number} OR number IN ({', '.join(map(str, ledger.were_hidden)) or -1})"
    gained = Change(
        engine.count(Query(f"SELECT 1 FROM famsql_ids WHERE {is_new}")),
        int(engine.value(weight) - engine.value(query("load/summary/links_kept", earlier=earlier, later=later))),
    )
    return gained, Change(before.people + gained.people - after.people, before.links + gained.links - after.links)
