"""The names by which a store knows its sources."""

import os
from collections.abc import Sequence

from famsql.errors import InputError, StoreError
from famsql.files.places import identity, is_uri
from famsql.readers.databases import addresses
from famsql.readers.finder import STANDARD_INPUT, STREAM
from famsql.readers.options import ReadingKeywords
from famsql.readers.sources import Argument
from famsql.store.metadata import SourceRecord
from famsql.text import excerpt, first_few, printable


def absolute(argument: Argument) -> str:
    if not isinstance(argument, str):
        return argument.title
    if address := addresses.parse(argument):
        return address.identity
    if argument == STANDARD_INPUT:
        return STREAM
    return argument.rstrip("/") if is_uri(argument) else os.path.abspath(os.path.expanduser(argument))


def selection(options: ReadingKeywords) -> str:
    """What is read of a database."""
    if table := options.get("table"):
        return f"table {table}"
    return f"query {text.strip()}" if (text := options.get("query")) else ""


def part(options: ReadingKeywords) -> str:
    """What follows the name of a file that can be several sources."""
    chosen = selection(options) or (f"sheet {options['sheet']}" if options.get("sheet") else "")
    return chosen and f" ({chosen})"


def is_another_part(given: ReadingKeywords, held: ReadingKeywords) -> bool:
    if selection(held):
        return selection(given) not in ("", selection(held))
    sheet = given.get("sheet")
    return sheet is not None and sheet.casefold() != (held.get("sheet") or "").casefold()


def inseparable(record: SourceRecord) -> StoreError:
    return StoreError(
        f"An older famsql merged what came from {record.title}, so no part of that can change alone. "
        "Load them together once, with --replace."
    )


def to_unload(arguments: Sequence[Argument], held: Sequence[SourceRecord], store: str) -> list[SourceRecord]:
    names: set[str] = set()
    for argument in map(str, arguments):
        spellings = _spellings(argument, held)
        if not any(_parts_named(record, spellings) for record in held):
            holds = first_few([record.name for record in held]) or "none"
            raise InputError(f"{printable(store)} has no source {excerpt(argument, 200)}. It holds {holds}.")
        names |= spellings
    gone = [record for record in held if _parts_named(record, names)]
    for record in gone:
        parts = _parts_named(record, names)
        by_files = parts >= set(record.files) and STREAM not in record.arguments
        if not (by_files or parts >= set(record.arguments) or record.name in parts):
            raise inseparable(record)
    return gone


def _spellings(argument: str, held: Sequence[SourceRecord]) -> set[str]:
    """The names that the store may have for an argument. One from the view `sources` need not be a valid address."""
    if is_uri(argument) and any(argument == record.name for record in held):
        return {argument}
    return {argument, absolute(argument), identity(absolute(argument))} if argument else set()


def _parts_named(record: SourceRecord, names: set[str]) -> set[str]:
    """A source goes by its name in `sources`, its argument, its file or a folder above. It need not exist any more."""
    folders = tuple(f"{name}/" for name in names)
    return names & {record.name, *record.arguments, *record.files} | {f for f in record.files if f.startswith(folders)}
