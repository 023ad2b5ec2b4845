"""Views into files."""

import re
from collections.abc import Sequence

from famsql import writers
from famsql.engines.running import quoted
from famsql.errors import OutputError, QueryError
from famsql.questions import answers, computed, fetching, grandparents, lines, privacy
from famsql.readers import advice, markers
from famsql.result import Result, write_draft
from famsql.sql import catalog
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store import narrowing, views
from famsql.store.session import Session
from famsql.text import excerpt, first_few

_DEFAULT = ("people", "parents", "grandparents")


def chosen(session: Session, names: Sequence[str], *, is_whole: bool) -> list[str]:
    """As the store spells them."""
    known = session.metadata
    own = {table for table in session.engine.tables() if not table.startswith("famsql_")}
    ours = {*catalog.public_views(), *computed.TABLES} - {*known.users_own} - computed.users_own(own)
    spelt = {table.lower(): table for table in [*sorted(ours), *sorted(own)]}
    for name in names:
        if name.lower() not in spelt:
            raise QueryError(f"There is no view {excerpt(name)}. Choose from {first_few(sorted(spelt.values()), 20)}.")
        if not (is_whole or name.lower() in ours - narrowing.ALWAYS_WHOLE):
            raise QueryError(
                f"famsql cannot tell whom each row of {excerpt(name)} speaks of. "
                "Leave it out, or export it with no group and without --hide-living."
            )
    default = [*_DEFAULT, *["details"] * (bool(known.details) and "details" in ours)]
    return list(dict.fromkeys(spelt[name.lower()] for name in names)) or default


def write(session: Session, names: Sequence[str], output: str, format: str | None, header: bool) -> list[str]:
    """Returns notes."""
    results = [_exported(session, name) for name in names]
    extension = writers.extension(output)
    names_a_file = extension or format or output.startswith("/dev/")
    is_folder = output.endswith("/") or session.destinations.is_folder(output) or not names_a_file
    if len(results) == 1 and (format == "hadoop" or not is_folder):
        results[0].write(output, format, header=header)
    else:
        if format == "hadoop" or (extension in writers.FORMATS and not is_folder):
            raise OutputError("Several views go to a folder, a file each. Name one view, or give -o a folder.")
        format = writers.format_for(None, format or "parquet")
        ending = {"markdown": "md", "table": "txt"}.get(format, format)
        with session.destinations.folder(output, [f"{_file_name(name.lower())}.{ending}" for name in names]) as drafts:
            for result, draft in zip(results, drafts, strict=True):
                write_draft(result, draft, format, header)
    return _on_loading_again(session, names) if {"people", "parents"} & {*names} else []


def _on_loading_again(session: Session, names: Sequence[str]) -> list[str]:
    notes = []
    if ids := list(fetching.people(session, {*markers.WORDS, *markers.STUDBOOK_WORDS})):
        again = advice.option("not-missing", ids)
        notes.append(f"Some ids look like unknown parents. Add {again} to load the export again.")
    if "people" in names and not {"details", "attributes"} & {*names} and privacy.marked(session):
        notes.append("Some people are marked as private. Export `details` or `attributes` too, which hold the mark.")
    return notes


def _exported(session: Session, name: str) -> Result:
    if name == "parents":
        return answers.result(session, query("questions/parents_to_export"), order=("child", "parent", "role", "kind"))
    if name == "grandparents":
        return Result(session, session.answer(grandparents.every_pair(session), "grandchild, grandparent"))
    if name in ("ancestors", "lineage"):
        return lines.whole_view(session, name)
    rows = catalog.rows_of(name) if name in catalog.views() else Query(f"SELECT * FROM {quoted(name)}")
    rows = rows._replace(dates=views.date_columns(name, session.metadata))
    return Result(session, session.answer(rows, answers.every_column(session, rows)))


def _file_name(view: str) -> str:
    """Escaped as in a URL, so that no two views share one."""
    return re.sub(r'[%/\\:*?"<>|\x00-\x1f]', lambda mark: f"%{ord(mark[0]):02X}", view)
