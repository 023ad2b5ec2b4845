"""The whole of a load. A load, an unload and an edit each make a `Plan`, and `apply_plan` runs the same steps for all.

A source (one file, table or frame) is stored as cells of text. The cells are interpreted as statements (links and
facts as one source states them), and the statements of all sources are merged into one set of people and links.
"""

from collections.abc import Callable, Sequence

from famsql.engines.base import Engine
from famsql.files.temporary import scratch
from famsql.gedcom import storage
from famsql.load import empty_sources
from famsql.load.edits import apply_edits
from famsql.load.infer import statements
from famsql.load.merge import cycles, detail_columns, links, people, twins
from famsql.load.outcome import Outcome, summarize
from famsql.load.problems import Problems
from famsql.load.sources import source_rows, staging
from famsql.load.sources.load_plan import LoadRequest, Plan, plan_load, plan_unload
from famsql.load.sources.numbering import Numbering
from famsql.load.summary import LoadSummary
from famsql.progress import Step
from famsql.readers.finder import Finder
from famsql.readers.sources import Argument
from famsql.sql.query import Query
from famsql.store import contents
from famsql.store.cells import Cells
from famsql.store.contents import Contents
from famsql.store.metadata import Metadata
from famsql.store.tables import Tables

Report = Callable[[Step], None]  # called at the start of each step, to show progress


def load(engine: Engine, request: LoadRequest, report: Report) -> tuple[LoadSummary, Metadata]:
    """Read the sources, then store them in one transaction. Return the summary and the new metadata."""
    stored = contents.read(engine)
    report(Step.READING)
    with scratch() as folder:
        plan = plan_load(request, stored, Finder(folder, engine))
        staged = staging.stage(engine, plan, Cells(engine, stored.metadata.cell_tables).tables)
    with contents.transaction(engine, stored):
        return apply_plan(engine, stored, plan, staged, report)


def unload(engine: Engine, arguments: Sequence[Argument], report: Report) -> LoadSummary:
    """Remove the named sources in one transaction, and return the summary."""
    stored = contents.read(engine)
    with scratch() as folder:
        plan = plan_unload(arguments, stored, Finder(folder, engine))
    with contents.transaction(engine, stored):
        summary, _ = apply_plan(engine, stored, plan, staging.NOTHING, report)
    return summary


def apply_plan(
    engine: Engine, stored: Contents, plan: Plan, staged: staging.Staged, report: Report
) -> tuple[LoadSummary, Metadata]:
    """Change the store as planned, inside the caller's transaction. Return the summary and the new metadata."""
    before = stored.metadata
    cells, numbering, problems = Cells(engine, before.cell_tables), Numbering(engine), Problems(engine, plan)

    # 1. Delete the rows of the sources that go, and store the rows of those that arrive.
    report(Step.CHECKING)
    had_people = empty_sources.files_with_people(engine, plan)
    Tables(engine).follow(plan.follow)
    removal = source_rows.remove(engine, plan, cells) if stored.exists else source_rows.Removal()
    source_rows.add(engine, staged, cells, numbering)
    storage.save(
        engine, staged.extras, Query(plan.gone_condition) if plan.gone and "gedcom" in before.features else None
    )

    # 2. Interpret all stored cells as statements.
    stated = statements.interpret(engine, cells, numbering, plan, problems, was_by_family=before.ids_by_family)
    empty_sources.refuse(engine, plan, stated, had_people)

    # 3. Merge the statements, with the user's edits applied on top.
    report(Step.MERGING)
    overlay = apply_edits.prepare(engine, numbering, plan)
    problems.add_remarks(overlay.stale)
    people.merge(engine, plan, stated, overlay, problems)
    remerged = links.merge(engine, plan, removal.statements, stated, overlay, problems)
    numbering.delete_unmentioned(removal.people, spared=overlay.people)
    overlay.hide()

    # 4. Find cycles and impossible twins. Then raise for the errors of all steps, or store them as set aside.
    report(Step.CYCLES)
    cycles.set_aside(engine, problems)
    has_twins = bool(stated or plan.edits) and twins.check(engine, stated, problems)
    set_aside = problems.store_or_refuse()

    # 5. Write the summary, and save the metadata.
    report(Step.SAVING)
    details = detail_columns.choose(engine, stated)
    outcome = Outcome(plan, staged, cells, removal, stated, remerged, overlay.stale, set_aside, details, has_twins)
    summary, after = summarize(engine, before, outcome)
    if plan.needs_people and not (after.people or plan.edits):
        raise staging.nobody_found(plan)
    contents.save(engine, stored, Contents(after, list(plan.sources.values()), plan.edits))
    report(Step.COMMITTING)
    return summary, after
