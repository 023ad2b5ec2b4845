"""A load, from first to last. Appending, reloading, unloading and editing are the same steps with another plan."""

from collections.abc import Callable

from famsql.engines.base import Engine
from famsql.files.temporary import scratch
from famsql.gedcom import storage
from famsql.load import empty_sources
from famsql.load.edits import apply_edits
from famsql.load.infer import statements
from famsql.load.merge import cycles, detail_columns, people_and_links, twins
from famsql.load.outcome import Outcome, describe
from famsql.load.problems import Problems
from famsql.load.sources import load_plan, staging
from famsql.load.sources.ledger import Ledger
from famsql.load.sources.load_plan import Request
from famsql.load.summary import LoadSummary
from famsql.progress import Step
from famsql.readers.finder import Finder
from famsql.sql.query import Query
from famsql.store import contents
from famsql.store.cells import Cells
from famsql.store.metadata import Metadata


def load(engine: Engine, request: Request, report: Callable[[Step], None]) -> tuple[LoadSummary, Metadata]:
    """All of it, or nothing."""
    held = contents.of(engine)
    before = held.metadata

    report(Step.READING)
    with scratch() as folder:
        plan = load_plan.plan(request, held, Finder(folder, engine))
        staged = staging.stage(engine, plan, Cells(engine, before.cell_tables).tables)

    with contents.changing(engine, held):
        report(Step.CHECKING)
        ledger, findings = Ledger(engine, plan, before.cell_tables), Problems(engine, plan)
        held_people = empty_sources.files_with_people(engine, plan)
        ledger.take_out()
        ledger.record(staged.batches, staged.remarks)
        storage.record(
            engine, staged.extras, Query(plan.is_gone) if plan.gone and "gedcom" in before.features else None
        )
        stated = statements.interpret(engine, ledger, plan, findings, stored_by_family=before.ids_by_family)
        empty_sources.refuse(engine, plan, stated, held_people)

        report(Step.MERGING)
        overlay = apply_edits.lay(engine, ledger, plan)
        findings.add_remarks(overlay.stale)
        people_and_links.merge_people(engine, plan, stated, overlay, findings)
        touched = people_and_links.merge_links(engine, ledger, plan, stated, overlay, findings)
        ledger.forget_the_unmentioned(spared=overlay.people)
        overlay.hide()

        report(Step.CYCLES)
        cycles.set_aside(engine, cycles.survey(engine), findings)
        has_twins = bool(stated or plan.edits) and twins.check(engine, stated, findings)
        set_aside = findings.store_or_refuse()

        report(Step.SAVING)
        typed = detail_columns.choose(engine, stated)
        outcome = Outcome(plan, staged, ledger, stated, touched, overlay.stale, set_aside, typed, has_twins)
        told, after = describe(engine, before, outcome)
        if request.needs_people and not (after.people or plan.edits):
            raise staging.nobody(plan)
        contents.save(engine, held, contents.Contents(after, list(plan.sources.values()), plan.edits))
        report(Step.COMMITTING)
    return told, after
