"""Views into files, and the pedigree itself into other programs' formats."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from famsql import writers
from famsql.engines.running import quoted
from famsql.errors import OutputError, QueryError
from famsql.files.replacing import writing_locally
from famsql.model import Link, Person
from famsql.questions import answers, computed, fetching, grandparents, lines
from famsql.readers import advice, markers
from famsql.result import Result, write_draft
from famsql.sql import catalog
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.text import excerpt, first_few
from famsql.writers import breeding, gedcom, phenotypes
from famsql.writers.pedigree import Losses

DEFAULT_VIEWS = ("people", "parents", "grandparents")
PEDIGREE_FORMATS = {"gedcom": "GEDCOM", "plink": "PLINK", "blupf90": "BLUPF90"}
_BY_EXTENSION = {"ged": "gedcom", "fam": "plink"}


def export(
    session: Session, views: Sequence[str], output: str, format: str | None, header: bool, lossy: bool
) -> list[str]:
    """Returns notes on what the files could not hold."""
    if not output:
        raise OutputError("Name the file or folder to export to with -o.")
    extension = writers.extension(output)
    format = format or _BY_EXTENSION.get(extension)
    if format in PEDIGREE_FORMATS:
        if views:
            raise OutputError(f"{format} holds the pedigree itself, and not a view. Leave out the view's name.")
        return _export_pedigree(session, output, format, lossy)

    has_details = bool(session.metadata.details) and "details" not in session.metadata.users_own
    results = {name.lower(): _exported(session, name) for name in views or DEFAULT_VIEWS + ("details",) * has_details}
    is_folder = output.endswith("/") or Path(output).is_dir() or not (extension or format or output.startswith("/dev/"))
    if len(results) == 1 and (format == "hadoop" or not is_folder):
        next(iter(results.values())).write(output, format, header=header)
    else:
        if format == "hadoop" or (extension in writers.FORMATS and not is_folder):
            raise OutputError("Several views go to a folder, a file each. Name one view, or give -o a folder.")
        format = writers.format_for(None, format or "parquet")
        ending = {"markdown": "md", "table": "txt"}.get(format, format)
        with session.destinations.folder(output, [f"{_file_name(name)}.{ending}" for name in results]) as drafts:
            for result, draft in zip(results.values(), drafts, strict=True):
                write_draft(result, draft, format, header)
    return _on_loading_again(session) if {"people", "parents"} & results.keys() else []


def _on_loading_again(session: Session) -> list[str]:
    if not (ids := list(fetching.people(session, {*markers.WORDS, *markers.STUDBOOK_WORDS}))):
        return []
    return [f"Some ids look like unknown parents. Add {advice.option('not-missing', ids)} to load the export again."]


def _exported(session: Session, view: str) -> Result:
    if view.lower() == "parents":
        return answers.result(session, query("questions/parents_to_export"), order=("child", "parent", "role", "kind"))
    if view.lower() == "grandparents":
        return Result(session, session.answer(grandparents.every_pair(session), "grandchild, grandparent"))
    if view.lower() in ("ancestors", "lineage"):
        return lines.whole_view(session, view.lower())
    own = {table for table in session.engine.tables() if not table.startswith("famsql_")}
    known = {table.lower(): table for table in [*catalog.public_views(), *computed.TABLES, *sorted(own)]}
    if not (name := known.get(view.lower())):
        raise QueryError(f"There is no view {excerpt(view)}. Choose from {first_few(sorted(known.values()), 20)}.")
    computed.provide(session, [name])
    rows = catalog.rows_of(name) if name in catalog.views() else Query(f"SELECT * FROM {quoted(name)}")
    if name == "details" and name not in session.metadata.users_own:
        rows = rows._replace(dates=tuple(column for column, type in session.metadata.details if type == "DATE"))
    return Result(session, session.answer(rows, answers.every_column(session, rows)))


def _file_name(view: str) -> str:
    """Escaped as in a URL, so that no two views share one."""
    return re.sub(r'[%/\\:*?"<>|\x00-\x1f]', lambda mark: f"%{ord(mark[0]):02X}", view)


def _phenotypes(session: Session, losses: Losses) -> phenotypes.Column:
    titles = [title for (title,) in session.ask("attribute_titles")]
    chosen = phenotypes.titles_among(titles, session.metadata.phenotypes, losses)
    return [(title, id, value) for title in chosen for id, value in session.ask("attribute_values", attribute=title)]


def _export_pedigree(session: Session, output: str, format: str, lossy: bool) -> list[str]:
    people = {row[0]: Person(*row) for row in session.ask("everyone_with_family")}
    every_link = catalog.rows_of("parents").order_by("child, parent, role, kind")
    links = [Link(child, parent, kind, role=role) for child, parent, role, kind in session.engine.rows(every_link)]
    losses = Losses(PEDIGREE_FORMATS[format], lossy)
    files: dict[str, Iterable[str]]
    if format == "gedcom":
        files = {output: gedcom.lines(people, links, losses)}
    elif format == "plink":
        unknowns = (*markers.WORDS, *markers.NUMBERS)
        coded = phenotypes.coded(_phenotypes(session, losses), losses)
        files = {output: breeding.plink(people, links, coded, losses, unknowns, session.metadata.ids_by_family)}
    else:
        lines, key = breeding.blupf90(people, links, losses)
        files = {output: lines, f"{output}.key": [key]}
        losses.notes.append(f"The key from numbers to ids is {output}.key.")
    with session.destinations.files(*files) as drafts:
        for draft, content in zip(drafts, files.values(), strict=True):
            with writing_locally(draft) as path, path.open("w", encoding="utf-8", newline="") as file:
                file.writelines(content)
    return losses.notes
