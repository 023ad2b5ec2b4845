"""A load, from first to last. Appending, reloading, unloading and editing are the same steps with another plan."""

from collections.abc import Callable

from famsql.engines.base import Engine
from famsql.files.temporary import scratch
from famsql.loading import (
    chronicles,
    cycles,
    describing,
    detailing,
    emptiness,
    interpreting,
    merging,
    planning,
    staging,
    twins,
)
from famsql.loading.describing import Outcome
from famsql.loading.findings import Findings
from famsql.loading.ledger import Ledger
from famsql.loading.overlay import laying
from famsql.loading.planning import Request
from famsql.loading.summary import LoadSummary
from famsql.readers.finder import Finder
from famsql.steps import Step
from famsql.store import contents
from famsql.store.cells import Cells
from famsql.store.metadata import Metadata


def load(engine: Engine, request: Request, report: Callable[[Step], None]) -> tuple[LoadSummary, Metadata]:
    """All of it, or nothing."""
    held = contents.of(engine)
    before = held.metadata

    report(Step.READING)
    with scratch() as folder:
        plan = planning.plan(request, held, Finder(folder, engine))
        staged = staging.stage(engine, plan, Cells(engine, before.cell_tables).tables)

    with contents.changing(engine, held):
        report(Step.CHECKING)
        ledger, findings = Ledger(engine, plan, before.cell_tables), Findings(engine, plan)
        held_people = emptiness.files_with_people(engine, plan)
        ledger.take_out()
        ledger.record(staged.batches, staged.remarks)
        chronicles.record(engine, plan, staged.chronicles, holds_some=before.has_gedcom)
        stated = interpreting.interpret(engine, ledger, plan, findings, stored_by_family=before.ids_by_family)
        emptiness.refuse(engine, plan, stated, held_people)

        report(Step.MERGING)
        overlay = laying.lay(engine, ledger, plan)
        findings.add_remarks(overlay.stale)
        merging.merge_people(engine, plan, stated, overlay, findings)
        touched = merging.merge_links(engine, ledger, plan, stated, overlay, findings)
        ledger.forget_the_unmentioned(spared=overlay.people)
        overlay.hide()

        report(Step.CYCLES)
        cycles.set_aside(engine, cycles.survey(engine), findings)
        has_twins = bool(stated or plan.edits) and twins.check(engine, stated, findings)
        set_aside = findings.settle()

        report(Step.SAVING)
        typed = detailing.settle(engine, stated)
        outcome = Outcome(plan, staged, ledger, stated, touched, overlay.stale, set_aside, typed, has_twins)
        told, after = describing.describe(engine, before, outcome)
        if request.needs_people and not (after.people or plan.edits):
            raise staging.nobody(plan)
        contents.save(engine, held, contents.Contents(after, list(plan.sources.values()), plan.edits))
        report(Step.COMMITTING)
    return told, after
