"""The shared options. Each set is a function, whose parameters registry.py adds to a command's signature."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from typer import Option

from famsql.errors import StoreError
from famsql.family import Family
from famsql.text import excerpt


def _panel(title: str) -> Callable[..., Any]:
    """Return a function that makes Typer options, which --help lists under this title."""
    return lambda *names, help, metavar=None: Option(
        *names, help=help, metavar=metavar, rich_help_panel=title, show_default=False
    )


_store, _reading, _group, _output = map(_panel, ("Store", "Reading files", "Choosing a group", "Output"))
Text = str | None
Texts = list[str] | None


def store(
    db: Annotated[Text, _store(metavar="PATH", help="The store. Default: FAMSQL_DB, or family.duckdb.")] = None,
    engine: Annotated[Text, _store(metavar="NAME", help="duckdb, sqlite or spark.")] = None,
    memory_limit: Annotated[Text, _store(metavar="SIZE", help="Such as 2GB. Default: half of the memory.")] = None,
    threads: Annotated[int | None, _store(metavar="N", help="Default: all cores.")] = None,
    wait: Annotated[float, _store(metavar="SECONDS", help="Wait so long for another writer's lock.")] = 0,
    integer_ids: Annotated[bool, _store("--integer-ids", help="Give the ids in results as BIGINT.")] = False,
    master: Annotated[Text, _store(metavar="URL", help="Spark's master. Default: this machine.")] = None,
    conf: Annotated[Texts, _store(metavar="KEY=VALUE", help="A Spark setting. Repeat it for more.")] = None,
    quiet: Annotated[bool, _store("--quiet", "-q", help="Print no summary and no progress.")] = False,
) -> tuple[Family, bool, bool]:
    """Return the family, whether to be quiet, and whether --engine or --master chose its engine."""
    for setting in conf or ():
        if "=" not in setting:
            raise StoreError(f"--conf takes KEY=VALUE, and not {excerpt(setting)}.")
    settings = {key: value for key, _, value in (setting.partition("=") for setting in conf or ())}
    family = Family(
        db,
        engine=engine,
        memory_limit=memory_limit,
        threads=threads,
        wait=wait,
        integer_ids=integer_ids,
        master=master,
        conf=settings,
    )
    return family, quiet, bool(engine or master)


def reading(
    columns: Annotated[
        Text, _reading(metavar="ROLES", help="By name or position: id=Strain,parent=2,parent=3.")
    ] = None,
    delimiter: Annotated[Text, _reading(metavar="CHAR", help="The separator, or tab or space.")] = None,
    header: Annotated[Text, _reading(metavar="yes|no", help="Whether the first row names the columns.")] = None,
    encoding: Annotated[Text, _reading(metavar="NAME", help="Of text that is not UTF-8, such as cp1252.")] = None,
    missing: Annotated[Texts, _reading(metavar="WORDS", help="Further marks of an unknown parent: XX,999.")] = None,
    not_missing: Annotated[Texts, _reading(metavar="WORDS", help="Ids that only look like such marks: 0,OP.")] = None,
    ids: Annotated[Text, _reading(metavar="family|file", help="What an id is unique in.")] = None,
    compound: Annotated[Text, _reading(metavar="parents|crosses|ids", help="What a parent A;B or A/B is.")] = None,
    sheet: Annotated[Text, _reading(metavar="NAME", help="The sheet of a workbook.")] = None,
    table: Annotated[Text, _reading(metavar="NAME", help="The table or view of a database.")] = None,
    query: Annotated[Text, _reading(metavar="SQL", help="Read this query's rows from a database.")] = None,
    filter: Annotated[Text, _reading(metavar="CONDITION", help="Only the rows that meet this SQL condition.")] = None,
    prefix: Annotated[Texts, _reading(metavar="TEXT", help="Put before each id. {file} is the file's name.")] = None,
    follow: Annotated[Texts, _reading(metavar="KINDS", help="Also follow these links: adopted,step.")] = None,
) -> dict[str, Any]:
    return {name: value for name, value in locals().items() if value is not None}


def group(
    where: Annotated[Text, _group(metavar="CONDITION", help="SQL over the view details: born >= 2020.")] = None,
    among: Annotated[Text, _group(metavar="FILE", help="A list, with one person on each line.")] = None,
    of: Annotated[Texts, _group(metavar="PERSON", help="One person. Repeat it for more.")] = None,
) -> dict[str, Any]:
    return {name: value for name, value in locals().items() if value is not None}


def from_files(
    from_: Annotated[Texts, _reading("--from", metavar="SOURCE", help="Answer from files, and store nothing.")] = None,
    skip_errors: Annotated[bool, _reading("--skip-errors", help="Set errors aside, and read the rest.")] = False,
) -> tuple[list[str], bool]:
    return from_ or [], skip_errors


class Output(NamedTuple):
    path: str | None
    format: str | None
    header: bool


def output(
    path: Annotated[
        Text, _output("--output", "-o", metavar="PATH", help="Write here, in the extension's format.")
    ] = None,
    format: Annotated[
        Text,
        _output(
            metavar="NAME", help="table, tsv, csv, json, jsonl, markdown, parquet, xlsx, hadoop, or one named above."
        ),
    ] = None,
    no_header: Annotated[bool, _output("--no-header", help="Leave out the header row.")] = False,
) -> Output:
    return Output(None if path == "-" else path, format and format.lower(), not no_header)
