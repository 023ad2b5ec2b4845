"""The names by which a store knows its sources, and finding the sources that `unload` is asked to remove."""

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
    """Return the argument as the store records it: an absolute path, a URI, or a database's or frame's name."""
    if not isinstance(argument, str):
        return argument.title
    if address := addresses.parse(argument):
        return address.identity
    if argument == STANDARD_INPUT:
        return STREAM
    return argument.rstrip("/") if is_uri(argument) else os.path.abspath(os.path.expanduser(argument))


def selection(options: ReadingKeywords) -> str:
    """Return the table or query that is read from a database, as text, or "" if none is given."""
    if table := options.get("table"):
        return f"table {table}"
    return f"query {text.strip()}" if (text := options.get("query")) else ""


def part(options: ReadingKeywords) -> str:
    """Return a suffix such as " (sheet 2)", for the name of a file that can hold several sources."""
    chosen = selection(options) or (f"sheet {options['sheet']}" if options.get("sheet") else "")
    return chosen and f" ({chosen})"


def is_another_part(given: ReadingKeywords, stored: ReadingKeywords) -> bool:
    """Whether the given options choose another table, query or sheet than the stored ones do."""
    if selection(stored):
        return selection(given) not in ("", selection(stored))
    sheet = given.get("sheet")
    return sheet is not None and sheet.casefold() != (stored.get("sheet") or "").casefold()


def inseparable(record: SourceRecord) -> StoreError:
    return StoreError(
        f"An older famsql merged what came from {record.title}, so no part of that can change alone. "
        "Load them together once, with --replace."
    )


def to_unload(arguments: Sequence[Argument], stored: Sequence[SourceRecord], store: str) -> list[SourceRecord]:
    """Return the stored sources that the arguments name. Raise if one names nothing, or only part of a source."""
    names: set[str] = set()
    for argument in map(str, arguments):
        spellings = _spellings(argument, stored)
        if not any(_parts_named(record, spellings) for record in stored):
            holds = first_few([record.name for record in stored]) or "none"
            raise InputError(f"{printable(store)} has no source {excerpt(argument, 200)}. It holds {holds}.")
        names |= spellings
    gone = [record for record in stored if _parts_named(record, names)]
    for record in gone:
        parts = _parts_named(record, names)
        by_files = parts >= set(record.files) and STREAM not in record.arguments
        if not (by_files or parts >= set(record.arguments) or not parts.isdisjoint(_names_of(record))):
            raise inseparable(record)
    return gone


def _spellings(argument: str, stored: Sequence[SourceRecord]) -> set[str]:
    """Return the names that the store may have for an argument. A name in `sources` need not be a valid address."""
    if is_uri(argument) and any(argument in _names_of(record) for record in stored):
        return {argument}
    return {argument, absolute(argument), identity(absolute(argument))} if argument else set()


def _parts_named(record: SourceRecord, names: set[str]) -> set[str]:
    """Return the source's name, arguments and files that `names` match, directly or by a folder. None need exist."""
    folders = tuple(f"{name}/" for name in names)
    in_folders = {file for file in record.files if file.startswith(folders)}
    return names & {*_names_of(record), *record.arguments, *record.files} | in_folders


def _names_of(record: SourceRecord) -> set[str]:
    """Return the name that all updates from one place share, and the one that ends in this update's own number."""
    return {record.place, f"{record.place}#{record.version}"}
