"""Views into files."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from famsql import writers
from famsql.core import ancestors, grandparents
from famsql.core.shared import computed_tables, fetch, results
from famsql.engines.runner import quoted
from famsql.errors import OutputError, QueryError
from famsql.export import earlier_export, narrowed_views
from famsql.genetics import twins
from famsql.model import FACTS
from famsql.privacy import masking
from famsql.readers import advice, markers
from famsql.result import Result, write_draft
from famsql.sql import catalog
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store import views
from famsql.store.session import Session
from famsql.text import excerpt, first_few

_DEFAULT = ("people", "parents", "grandparents")


class ViewExport(NamedTuple):
    names: Sequence[str]  # of the views, as `chosen` gives them
    output: str
    format: str | None
    header: bool
    is_default: bool  # the user named no view
    hide_living: bool


def chosen(session: Session, names: Sequence[str], *, is_whole: bool) -> list[str]:
    """As the store spells them."""
    known = session.metadata
    own = {table for table in session.engine.tables() if not table.startswith("famsql_")}
    ours = {*catalog.public_views(), *computed_tables.available(session)} - {*known.users_own}
    spelt = {table.lower(): table for table in [*sorted(ours), *sorted(own)]}
    for name in names:
        if name.lower() not in spelt:
            raise QueryError(f"There is no view {excerpt(name)}. Choose from {first_few(sorted(spelt.values()), 20)}.")
        if not (is_whole or name.lower() in ours - narrowed_views.ALWAYS_WHOLE):
            raise QueryError(
                f"famsql cannot tell whom each row of {excerpt(name)} speaks of. "
                "Leave it out, or export it with no group and without --hide-living."
            )
    default = [*_DEFAULT, *["details"] * (bool(known.details) and "details" in ours)]
    return list(dict.fromkeys(spelt[name.lower()] for name in names)) or default


def write(session: Session, request: ViewExport) -> list[str]:
    """Write the views, and return notes on what the files do not hold."""
    names, output, format = request.names, request.output, request.format
    extension = writers.extension(output)
    names_a_file = extension or format or output.startswith("/dev/")
    is_folder = output.endswith("/") or session.destinations.is_folder(output) or not names_a_file
    notes = []
    if len(names) == 1 and (format == "hadoop" or not is_folder):
        _exported(session, names[0], request).write(output, format, header=request.header)
    elif format == "hadoop" or (extension in writers.FORMATS and not is_folder):
        raise OutputError("Several views go to a folder, a file each. Name one view, or give -o a folder.")
    else:
        notes += _write_folder(session, request, writers.format_for(None, format or "parquet"))
    if {"people", "parents"} & {*names}:
        notes += _on_loading_again(session, request)
    return notes


def _write_folder(session: Session, request: ViewExport, format: str) -> list[str]:
    ending = {"markdown": "md", "table": "txt"}.get(format, format)
    names, folder = list(request.names), session.destinations.place(request.output)
    # The store has no attributes any more, but an earlier export's file of them must not pass for today's.
    lacks_details = request.is_default and "details" not in names and "details" not in session.metadata.users_own
    if lacks_details and earlier_export.wrote_details(folder, ending):
        names.append("details")
    results = [_exported(session, name, request) for name in names]
    files = [f"{_file_name(name.lower())}.{ending}" for name in names]
    with session.destinations.folder(request.output, files) as drafts:
        for result, draft in zip(results, drafts, strict=True):
            write_draft(result, draft, format, request.header)
    if request.hide_living and (others := sorted(entry.name for entry in folder.iterdir() if entry.name not in files)):
        return [f"The folder also holds files that this export did not write or hide: {first_few(others)}."]
    return []


def _on_loading_again(session: Session, request: ViewExport) -> list[str]:
    notes = []
    if ids := list(fetch.people(session, {*markers.WORDS, *markers.STUDBOOK_WORDS})):
        again = advice.option("not-missing", ids)
        notes.append(f"Some ids look like unknown parents. Add {again} to load the export again.")
    has_attributes = bool({"details", "attributes"} & {*request.names})
    if "people" in request.names and not has_attributes and not request.hide_living and masking.marked(session):
        notes.append("Some people are marked as private. Export `details` or `attributes` too, which hold the mark.")
    identical = twins.everyone(session)
    if identical and not (has_attributes and _labelled_twins(session) == len(identical)):
        remedy = "" if request.hide_living else " Export `details` or `attributes` too, which hold their labels."
        notes.append(f"The files do not say that these are identical twins: {first_few(identical)}.{remedy}")
    return notes


def _labelled_twins(session: Session) -> int:
    """How many twins the exported attributes show to be such. --hide-living may have taken their labels."""
    return session.engine.count(catalog.rows_of("famsql_twin_sets").then("WHERE flaw IS NULL"))


def _exported(session: Session, name: str, request: ViewExport) -> Result:
    if name == "parents":
        return results.result(session, query("export/parents_to_export"), order=("child", "parent", "role", "kind"))
    if name == "grandparents":
        return Result(session, session.answer(grandparents.every_pair(session), "grandchild, grandparent"))
    if name in ("ancestors", "lineage"):
        return ancestors.whole_view(session, name)
    rows = catalog.rows_of(name) if name in catalog.views() else Query(f"SELECT * FROM {quoted(name)}")
    rows = rows._replace(dates=views.date_columns(name, session.metadata))
    if name == "details" and request.hide_living:
        rows = _without_empty_columns(session, rows)
    return Result(session, session.answer(rows, results.every_column(session, rows)))


def _without_empty_columns(session: Session, details: Query) -> Query:
    """The title of an attribute that was left out may itself name a hidden person."""
    places = sorted(place for (place,) in session.ask("export/filled_details"))
    columns = ["id", *FACTS, *(session.metadata.details[place][0] for place in places)]
    dates = tuple(name for name in details.dates if name in columns)
    return details._replace(sql=f"SELECT {', '.join(map(quoted, columns))} FROM details", dates=dates)


def _file_name(view: str) -> str:
    """Escaped as in a URL, so that no two views share one."""
    return re.sub(r'[%/\\:*?"<>|\x00-\x1f]', lambda mark: f"%{ord(mark[0]):02X}", view)
