"""The whole of a load. A load, an unload and an edit each make a `Plan`, and `apply_plan` runs the same steps for all.

A source (one file, table or frame) is read as cells of text. The cells are interpreted as statements (links and facts
as one source states them), and the statements of all sources are merged into one set of people and links.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from famsql.engines.base import Engine
from famsql.files.temporary import scratch
from famsql.gedcom import storage
from famsql.load import corrections, empty_sources, loss_limit, scope
from famsql.load.edits import identities
from famsql.load.infer import interpretation
from famsql.load.merge import cycles, genetic_attributes, links, people
from famsql.load.outcome import Outcome, summarize
from famsql.load.plan import Plan
from famsql.load.problems import Problems
from famsql.load.sources import filtering, repeated_updates, source_rows, staging
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.planning import LoadRequest, plan_edit, plan_load, plan_unload
from famsql.load.sources.unchanged_files import ContentKeys
from famsql.load.spouses import couples, spouse_cells
from famsql.load.summary import LoadSummary
from famsql.load.updates import departures
from famsql.progress import Step
from famsql.readers.finder import Finder
from famsql.readers.sources import Argument
from famsql.sql.query import Query
from famsql.store import cells, contents, details, views
from famsql.store.contents import Contents
from famsql.store.metadata import Metadata
from famsql.store.tables import Tables

Report = Callable[[Step], None]  # called at the start of each step, to show progress


def load(engine: Engine, request: LoadRequest, report: Report) -> tuple[LoadSummary, Metadata]:
    """Read the sources, then store them in one transaction. Return the summary and the new metadata."""
    stored = finish_upgrade(engine, report)
    report(Step.READING)
    with scratch() as folder, ThreadPoolExecutor(1) as pool:
        plan = plan_load(request, stored, Finder(folder, engine))
        keys = ContentKeys(plan, stored, pool)
        if not request.replace and (summary := keys.summary_if_unchanged(engine)):
            return summary, stored.metadata
        staged = staging.stage(engine, plan, stored.metadata.cell_tables)
        plan = keys.plan_with_keys()
        staged = filtering.apply(engine, plan, staged)
        plan = repeated_updates.replace_repeats(engine, plan, staged)
    with contents.transaction(engine, stored):
        is_replacing = request.max_loss is not None and plan.is_fresh and stored.metadata.people
        earlier = loss_limit.snapshot(engine) if is_replacing else None
        summary, after = apply_plan(engine, stored, plan, staged, report)
        if request.max_loss is not None:
            lost = loss_limit.lost_since(engine, earlier) if earlier else summary.lost
            loss_limit.refuse_past(request.max_loss, lost, stored.metadata)
    return summary, after


def unload(engine: Engine, arguments: Sequence[Argument], report: Report) -> LoadSummary:
    """Remove the named sources in one transaction, and return the summary."""
    stored = finish_upgrade(engine, report)
    with scratch() as folder:
        plan = plan_unload(arguments, stored, Finder(folder, engine))
    with contents.transaction(engine, stored):
        summary, _ = apply_plan(engine, stored, plan, staging.NOTHING, report)
    return summary


def finish_upgrade(engine: Engine, report: Report) -> Contents:
    """Return the store's contents. If it has had no change since an upgrade, first record what its corrections mean."""
    stored = contents.read(engine)
    if stored.metadata.is_interpreted or not (stored.edits or any(record.is_update for record in stored.sources)):
        return stored
    no_change = plan_edit(stored, stored.edits, undone=None, skip_errors=True)._replace(finishes_upgrade=True)
    with contents.transaction(engine, stored):
        apply_plan(engine, stored, no_change, staging.NOTHING, report)
    return contents.read(engine)


def apply_plan(
    engine: Engine, stored: Contents, plan: Plan, staged: staging.Staged, report: Report
) -> tuple[LoadSummary, Metadata]:
    """Change the store as planned, inside the caller's transaction. Return the summary and the new metadata."""
    before = stored.metadata
    numbering, problems = Numbering(engine), Problems(engine, plan)

    # 1. Delete what the sources that go have stated, and store the plain links of those that arrive.
    report(Step.CHECKING)
    had_people = empty_sources.files_with_people(engine, plan)
    Tables(engine).follow(plan.follow)
    if any(table.layout.lists_people for tables in (before.cell_tables, staged.batches) for table in tables):
        engine.compress_texts()
    were_hidden = Tables(engine).unhide_all() if stored.exists else []
    may_depart = departures.candidates(engine, plan)
    earlier = identities.before_reload(engine, plan, before.cell_tables)
    if "couples" in before.features:
        spouse_cells.forget(engine, numbering)
    removal = source_rows.remove(engine, plan, were_hidden, before) if stored.exists else source_rows.Removal()
    batches = source_rows.add(engine, staged, numbering)
    removal = source_rows.with_changed_links(engine, plan, removal)
    gone = Query(plan.gone_condition) if plan.gone and "gedcom" in before.features else None
    storage.save(engine, staged.extras, gone)

    # 2. Interpret the other rows as statements, and store both.
    found = interpretation.interpret(engine, plan, before, batches, numbering)
    del batches  # which frees their temporary tables
    empty_sources.refuse(engine, plan, found, had_people, filtered=staged.filtered)
    if found.tables != before.cell_tables:
        views.redefine(engine, before._replace(cell_tables=found.tables), "famsql_values")
    spouses = spouse_cells.read(engine, plan, found.tables, numbering, by_family=found.ids_by_family)

    # 3. Merge the statements of the people concerned, with the updates and the edits applied on top.
    report(Step.MERGING)
    changed = [*removal.people, *found.reread_people]
    if cells.link_attributes(found.tables) and not before.link_details:  # nobody's links have had values merged
        changed.append(Tables.merged_people)
    changes = scope.Changes(changed, removal.links_were_compared)
    corrected = corrections.prepare(engine, plan, found.tables, numbering, changes, may_depart, earlier, spouses)
    plan = plan._replace(edits=corrected.edits)
    problems.add_remarks(corrected.remarks)
    earlier_links = links.merge(engine, plan, found.tables, corrected.scope, corrected.overlay, problems)
    people.merge(engine, plan, found.tables, corrected.scope, corrected.overlay, problems)
    numbering.delete_unmentioned(changed, spared=corrected.overlay.people)
    corrections.hide(engine, corrected)
    has_attributes = found.tables or plan.edits or before.details
    columns = details.choose_columns(engine, found.tables) if has_attributes else details.Details()
    doubts = [*spouses.doubts, *couples.store(engine, spouses.cells, corrected.active, columns.titles)]
    problems.add_remarks(doubts)
    found = found._replace(doubts=[*found.doubts, *doubts])

    # 4. Find cycles, impossible twins and selfings. Then raise for the errors of all steps, or store them as set aside.
    report(Step.CYCLES)
    cycles.set_aside(engine, problems)
    has_twins = genetic_attributes.check_twins(engine, found.tables, columns.titles, problems)
    genetic_attributes.check_selfings(engine, found.tables, columns.titles, problems)
    set_aside = problems.store_or_refuse()

    # 5. Write the summary, and save the metadata.
    report(Step.SAVING)
    features = {"twins": has_twins, "couples": bool(spouses.cells) or any(edit.spouses for edit in plan.edits)}
    outcome = Outcome(plan, staged, removal, found, corrected, earlier_links, set_aside, columns, features)
    summary, after = summarize(engine, before, outcome)
    if plan.needs_people and not (after.people or plan.edits):
        raise staging.nobody_found(plan)
    contents.save(engine, stored, Contents(after, list(plan.sources.values()), plan.edits))
    report(Step.COMMITTING)
    return summary, after
