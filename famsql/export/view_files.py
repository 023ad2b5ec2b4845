"""Export views: one view to a file, or several to a folder with a file each."""

import re
from collections.abc import Sequence

from famsql import writers
from famsql.core import ancestors, grandparents, levels
from famsql.core.shared import computed_tables, fetch, results
from famsql.engines.runner import quoted
from famsql.errors import OutputError, QueryError
from famsql.export import earlier_export, narrowed_views
from famsql.export.request import ExportRequest
from famsql.genetics import selfings, twins
from famsql.privacy import masking
from famsql.readers import advice, markers
from famsql.result import Result, write_draft
from famsql.sql import catalog
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store import details, views
from famsql.store.session import Session
from famsql.text import excerpt, first_few
from famsql.writers.answer import QueryAnswer

_DEFAULT_VIEWS = ("people", "parents", "grandparents")


def resolve_names(session: Session, names: Sequence[str], *, is_whole: bool) -> list[str]:
    """Check the requested views and return their names as the database spells them, or else the default views."""
    metadata = session.metadata
    user_tables = {table for table in session.engine.tables() if not table.startswith("famsql_")}
    famsql_views = computed_tables.with_public_views(session)
    spellings = {table.lower(): table for table in [*sorted(famsql_views), *sorted(user_tables)]}
    for name in names:
        if name.lower() not in spellings:
            raise QueryError(
                f"There is no view {excerpt(name)}. Choose from {first_few(sorted(spellings.values()), 20)}."
            )
        if not (is_whole or name.lower() in famsql_views - narrowed_views.CANNOT_BE_NARROWED):
            raise QueryError(
                f"famsql cannot tell whom each row of {excerpt(name)} speaks of. "
                "Leave it out, or export it with no group and without --hide-living."
            )
    with_columns = {"details": metadata.details, "link_details": metadata.link_details}
    default = [*_DEFAULT_VIEWS, *(view for view, columns in with_columns.items() if columns and view in famsql_views)]
    return list(dict.fromkeys(spellings[name.lower()] for name in names)) or default


def write(session: Session, names: Sequence[str], request: ExportRequest) -> list[str]:
    """Write the views that `resolve_names` gave, and return notes on what the files do not hold."""
    output, format = request.output, request.format
    extension = writers.extension(output)
    names_a_file = extension or format or output.startswith("/dev/")
    is_folder = output.endswith("/") or session.destinations.is_folder(output) or not names_a_file
    notes = []
    if len(names) == 1 and (format == "hadoop" or not is_folder):
        _view_rows(session, names[0], request).write(output, format, header=request.header)
    elif format == "hadoop" or (extension in writers.FORMATS and not is_folder):
        raise OutputError("Several views go to a folder, a file each. Name one view, or give -o a folder.")
    else:
        notes += _write_folder(session, list(names), request, writers.format_for(None, format or "parquet"))
    if {"people", "parents"} & {*names}:
        notes += _notes_on_reloading(session, names, request)
    return notes


def _write_folder(session: Session, names: list[str], request: ExportRequest, format: str) -> list[str]:
    extension = {"markdown": "md", "table": "txt"}.get(format, format)
    folder = session.destinations.place(request.output)
    # If there are no attributes any more, overwrite an earlier export's files of them, so that none looks current.
    unwritten = [view for view in views.WITH_ATTRIBUTES if view not in [*names, *session.metadata.users_own]]
    names += [view for view in unwritten if not request.views and earlier_export.wrote(view, folder, extension)]
    results = [_view_rows(session, name, request) for name in names]
    files = [f"{_file_name(name.lower())}.{extension}" for name in names]
    with session.destinations.folder(request.output, files) as drafts:
        for result, draft in zip(results, drafts, strict=True):
            write_draft(result, draft, format, request.header)
    if request.hide_living and (others := sorted(entry.name for entry in folder.iterdir() if entry.name not in files)):
        return [f"The folder also holds files that this export did not write or hide: {first_few(others)}."]
    return []


def _notes_on_reloading(session: Session, names: Sequence[str], request: ExportRequest) -> list[str]:
    """Return notes on what would be misread or lost if the exported files were loaded again."""
    notes = []
    if ids := list(fetch.people(session, {*markers.WORDS, *markers.STUDBOOK_WORDS})):
        option = advice.option("not-missing", ids)
        notes.append(f"Some ids look like unknown parents. Add {option} to load the export again.")
    has_attributes = bool({"details", "attributes"} & {*names})
    if "people" in names and not has_attributes and not request.hide_living and masking.private_ids(session):
        notes.append("Some people are marked as private. Export `details` or `attributes` too, which hold the mark.")
    identical = twins.identical_twin_ids(session)
    if identical and not (has_attributes and _count_labelled_twins(session) == len(identical)):
        remedy = "" if request.hide_living else " Export `details` or `attributes` too, which hold their labels."
        notes.append(f"The files do not say that these are identical twins: {first_few(identical)}.{remedy}")
    if not has_attributes and selfings.of_everyone(session):
        notes.append("Some lines were selfed after their cross. Export `details` or `attributes` too, which say so.")
    return notes


def _count_labelled_twins(session: Session) -> int:
    """Count the twins whom the exported attributes label as twins. --hide-living may have removed labels."""
    return session.engine.count(catalog.rows_of("famsql_twin_sets").then("WHERE flaw IS NULL"))


def _view_rows(session: Session, name: str, request: ExportRequest) -> Result:
    """Return the rows to export for one view."""
    if name == "parents":
        return results.result(session, query("export/parents_to_export"), order=("child", "parent", "role", "kind"))
    if name == "grandparents":
        return grandparents.every_pair(session, named=False)
    if name in ("ancestors", "lineage", "bridge") and name not in session.metadata.users_own:
        return ancestors.whole_view(session, name)
    if name == "levels" and name in computed_tables.available(session):
        return Result(session, session.answer(levels.rows(session), "path, id, root"))
    rows = catalog.rows_of(name) if name in catalog.views() else Query(f"SELECT * FROM {quoted(name)}")
    if name not in computed_tables.with_public_views(session):
        return Result(session, QueryAnswer(lambda: session.engine, rows, results.every_column(session, rows)))
    if name in views.WITH_ATTRIBUTES and not session.engine.has_dates:
        rows = views.with_all_digits(session.engine, session.metadata, name)
    rows = rows._replace(types=views.column_types(name, session.metadata))
    if name in views.WITH_ATTRIBUTES and request.hide_living:
        rows = _without_empty_columns(session, rows, fixed=details.FIXED_COLUMNS[name])
    return Result(session, session.answer(rows, results.every_column(session, rows), name))


def _without_empty_columns(session: Session, rows: Query, fixed: Sequence[str]) -> Query:
    """Drop the empty columns of attributes, since the title of a withheld one may name a hidden person."""
    names = session.engine.columns(rows)
    counts = ", ".join(f"count({quoted(name)})" for name in names)
    (filled,) = session.engine.rows(rows.select(counts))
    columns = [name for name, cells in zip(names, filled, strict=True) if cells or name in fixed]
    return rows.select(", ".join(map(quoted, columns)))


def _file_name(view: str) -> str:
    """Return a view's name with unsafe characters escaped as in a URL, so that no two views share a file."""
    return re.sub(r'[%/\\:*?"<>|\x00-\x1f]', lambda match: f"%{ord(match[0]):02X}", view)
