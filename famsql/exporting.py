"""Views into files, and the pedigree itself into other programs' formats."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from famsql import questions, writers
from famsql.catalog import Query
from famsql.errors import OutputError
from famsql.pedigree import Pedigree
from famsql.places import writing_locally
from famsql.readers import values
from famsql.writers import breeding, gedcom
from famsql.writers.pedigree import Link, Losses, Person

DEFAULT_VIEWS = ("people", "parents", "grandparents")
PEDIGREE_FORMATS = {"gedcom": "GEDCOM", "plink": "PLINK", "blupf90": "BLUPF90"}
_BY_EXTENSION = {"ged": "gedcom", "fam": "plink"}


def export(
    pedigree: Pedigree, views: Sequence[str], output: str, format: str | None, header: bool, lossy: bool
) -> list[str]:
    """Returns notes on what the files could not hold."""
    if not output:
        raise OutputError("Name the file or folder to export to with -o.")
    extension = writers.extension(output)
    format = format or _BY_EXTENSION.get(extension)
    if format in PEDIGREE_FORMATS:
        if views:
            raise OutputError(f"{format} holds the pedigree itself, and not a view. Leave out the view's name.")
        return _export_pedigree(pedigree, output, format, lossy)

    results = {name.lower(): questions.view(pedigree, name) for name in views or DEFAULT_VIEWS}
    is_folder = output.endswith("/") or Path(output).is_dir() or not (extension or format or output.startswith("/dev/"))
    if len(results) == 1 and (format == "hadoop" or not is_folder):
        next(iter(results.values())).write(output, format, header=header)
    else:
        if format == "hadoop" or (extension in writers.FORMATS and not is_folder):
            raise OutputError("Several views go to a folder, a file each. Name one view, or give -o a folder.")
        format = writers.format_for(None, format or "parquet")
        ending = {"markdown": "md", "table": "txt"}.get(format, format)
        with pedigree.destinations.folder(output, [f"{name.replace('/', '_')}.{ending}" for name in results]) as drafts:
            for result, draft in zip(results.values(), drafts, strict=True):
                result.write_draft(draft, format, header)
    roleless_selfing = Query("SELECT 1 FROM famsql_links WHERE selfed AND NOT is_father AND NOT is_mother LIMIT 1")
    if "parents" in results and pedigree.engine.rows(roleless_selfing):
        return ["Selfing without roles is two identical rows of `parents`, which load as one link. GEDCOM keeps it."]
    return []


def _export_pedigree(pedigree: Pedigree, output: str, format: str, lossy: bool) -> list[str]:
    people = {row[0]: Person(*row) for row in pedigree.ask("everyone_with_family")}
    links = [Link(*row) for row in questions.view(pedigree, "parents").rows()]
    losses = Losses(PEDIGREE_FORMATS[format], lossy)
    files: dict[str, Iterable[str]]
    if format == "gedcom":
        files = {output: gedcom.lines(people, links, losses)}
    elif format == "plink":
        markers = (*values.WORD_MARKERS, *values.NUMBER_MARKERS)
        files = {output: breeding.plink(people, links, losses, markers, pedigree.memory.ids_by_family)}
    else:
        lines, key = breeding.blupf90(people, links, losses)
        files = {output: lines, f"{output}.key": [key]}
        losses.notes.append(f"The key from numbers to ids is {output}.key.")
    with pedigree.destinations.files(*files) as drafts:
        for draft, content in zip(drafts, files.values(), strict=True):
            with writing_locally(draft) as path, path.open("w", encoding="utf-8", newline="") as file:
                file.writelines(content)
    return losses.notes
