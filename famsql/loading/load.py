"""A load, from first to last. Appending, reloading and unloading are the same steps with another plan."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.files.temporary import scratch
from famsql.loading import cycles, interpreting, link_columns, look_alikes, merging, planning, staging, summary
from famsql.loading.findings import Findings
from famsql.loading.interpreting import Stated
from famsql.loading.ledger import Ledger
from famsql.loading.merging import Touched
from famsql.loading.planning import Plan, Request
from famsql.loading.staging import Staged
from famsql.loading.summary import Change, LoadSummary
from famsql.readers.finder import Finder
from famsql.readers.table import Doubt
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.steps import Step
from famsql.store import metadata, migrating
from famsql.store.metadata import Metadata
from famsql.store.tables import Tables


def load(engine: Engine, request: Request, report: Callable[[Step], None]) -> tuple[LoadSummary, Metadata]:
    """All of it, or nothing."""
    exists = migrating.version(engine) > 0
    before, held = (metadata.recall(engine), metadata.sources(engine)) if exists else (Metadata(), [])

    report(Step.READING)
    with scratch() as folder:
        plan = planning.plan(request, held, before.follow, Finder(folder, engine))
        staged = staging.stage(engine, plan, {title for one in before.cell_tables for title in one["layout"]["titles"]})

    with engine.transaction():
        if not exists:
            migrating.create(engine)
        engine.define_views(stored=True)
        ledger, findings = Ledger(engine, plan, before.cell_tables), Findings(engine, plan)
        ledger.tables.follow(plan.follow)

        report(Step.CHECKING)
        had_people = set() if plan.is_fresh or not plan.gone else ledger.sources_with_people()
        ledger.take_out()
        ledger.record(staged.batches, staged.remarks)
        stated = None
        if ledger.cells.tables:
            stated = interpreting.interpret(engine, ledger, plan, stored_by_family=before.ids_by_family)
            findings.add(stated.unreadable)
            findings.add_remarks(stated.doubts)
        _refuse_emptiness(engine, ledger, plan, stated, had_people)

        report(Step.MERGING)
        repeated = merging.merge_people(engine, plan, stated, findings)
        touched = merging.merge_links(engine, ledger, plan, findings)
        ledger.forget_the_unmentioned()

        report(Step.CYCLES)
        ledger.tables.index(Tables.ids, Tables.links)
        cycles.survey(engine, findings)
        set_aside = findings.settle()

        report(Step.SAVING)
        ledger.tables.index()
        by_kind = {kind: int(links) for kind, links in engine.rows(query("load/8_findings/links_by_kind"))}
        after = _metadata(engine, ledger, plan, stated, sum(by_kind.values()))
        if not (after.people or request.checking or request.unload):
            raise staging.nobody(plan)
        told = _summary(engine, plan, staged, stated, after, by_kind, repeated, set_aside)
        if touched.earlier:
            told = _with_changes(told, engine, before, ledger.first_new_number, touched.earlier, touched)
        metadata.remember(engine, after, list(plan.sources.values()))
        report(Step.COMMITTING)
    return told, after


def _refuse_emptiness(engine: Engine, ledger: Ledger, plan: Plan, stated: Stated | None, had_people: set[int]) -> None:
    if plan.request.checking or plan.request.unload:
        return
    unreadable = f"SELECT source FROM {Tables.remarks} WHERE severity = 'error'"
    bad = (
        compose(f"{unreadable} UNION SELECT source FROM $rows", rows=stated.unreadable) if stated else Query(unreadable)
    )
    filled = ledger.sources_with_people() | {source for (source,) in engine.rows(bad)}
    held_people = {record.name for record in plan.gone if record.number in had_people and len(record.files) == 1}
    for record, _ in plan.arrivals:
        if record.name in held_people and record.number not in filled:
            raise InputError(
                f"{record.title} held people, and now has nobody, so nothing was loaded. "
                "Restore it, or take it out with `famsql unload`."
            )
    if not any(record.number in filled for record, _ in plan.arrivals):
        raise staging.nobody(plan)
    if stated and not engine.has_rows(Tables.statements):
        link_columns.refuse_unread_links(engine, stated.groups, stated.origins)


def _metadata(engine: Engine, ledger: Ledger, plan: Plan, stated: Stated | None, links: int) -> Metadata:
    def anyone_has(fact: str) -> bool:
        return stated is not None and engine.has_rows(Query(f"SELECT 1 FROM famsql_people WHERE {fact} IS NOT NULL"))

    return Metadata(
        people=engine.count(Tables.ids),
        links=links,
        follow=plan.follow,
        has_names=anyone_has("name"),
        has_families=anyone_has("family"),
        ids_by_family=stated is not None and stated.ids_by_family,
        phenotypes=sorted({title for group in (stated.groups if stated else ()) for title in group.layout.phenotypes}),
        cell_tables=[table.as_json() for table in ledger.cells.tables],
    )


def _summary(
    engine: Engine,
    plan: Plan,
    staged: Staged,
    stated: Stated | None,
    after: Metadata,
    by_kind: dict[str, int],
    repeated: Sequence[str],
    set_aside: int,
) -> LoadSummary:
    layouts = {**staged.layouts, **{n: origin.layout for n, origin in (stated.origins if stated else {}).items()}}
    remarks = [*staged.remarks, *(stated.doubts if stated else ())]
    unknown = stated.unknown if stated else {}
    return LoadSummary(
        store=engine.location,
        people=after.people,
        links=after.links,
        gained=Change(),
        lost=Change(),
        links_by_kind=by_kind,
        followed=plan.follow,
        markers=unknown,
        selfed=stated.selfed if stated else 0,
        repeated=repeated,
        look_alikes=look_alikes.find(engine, after.people, unknown) if plan.arrivals else (),
        set_aside=set_aside,
        sources=summary.describe((plan.sources[n].title, format, layouts[n]) for n, format in staged.formats.items()),
        warnings=[
            Doubt(*one[3:]) for one in remarks if one.severity == "warning" and (one.source or 0) >= plan.first_new
        ],
        ids_by_family=after.ids_by_family,
    )


def _with_changes(
    told: LoadSummary, engine: Engine, before: Metadata, first_new_number: int, earlier: Relation, touched: Touched
) -> LoadSummary:
    later = merging.links_of(touched.children)
    weight = compose("SELECT coalesce(sum(CASE WHEN selfed THEN 2 ELSE 1 END), 0) FROM $later AS link", later=later)
    gained = Change(
        engine.count(Query(f"SELECT 1 FROM famsql_ids WHERE number >= {first_new_number}")),
        int(engine.value(weight) - engine.value(query("load/6_links/links_kept", earlier=earlier, later=later))),
    )
    lost = Change(before.people + gained.people - told.people, before.links + gained.links - told.links)
    return replace(told, gained=gained, lost=lost)
