"""Which of the store's sources stay, which go, and what arrives, with the options to read it by."""

import os
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from famsql.errors import InputError, StoreError
from famsql.files import marks
from famsql.files.places import identity, is_uri
from famsql.model import KINDS
from famsql.readers import values
from famsql.readers.finder import STANDARD_INPUT, Finder
from famsql.readers.options import ReadingKeywords, checked, listed, overlaid
from famsql.readers.sources import FileSource, Source
from famsql.store.metadata import SourceRecord
from famsql.text import clean, excerpt, first_few, printable

_STREAM = "standard input"


class Request(NamedTuple):
    arguments: Sequence[str]
    options: ReadingKeywords = {}  # noqa: RUF012
    append: bool = False
    update: bool = False
    replace: bool = False
    skip_errors: bool = False
    unload: bool = False
    checking: bool = False  # files with nothing readable still have findings to show


class Arrival(NamedTuple):
    record: SourceRecord
    source: Source


class Plan(NamedTuple):
    request: Request
    kept: Sequence[SourceRecord]
    gone: Sequence[SourceRecord]
    arrivals: Sequence[Arrival]
    follow: Sequence[str]
    unread_folders: Sequence[str] = ()

    @property
    def sources(self) -> dict[int, SourceRecord]:
        """All that the store will hold, by number."""
        return {record.number: record for record in (*self.kept, *(record for record, _ in self.arrivals))}

    @property
    def first_new(self) -> int:
        """Arrivals are numbered from here."""
        return max((record.number for record in (*self.kept, *self.gone)), default=0) + 1

    @property
    def is_fresh(self) -> bool:
        """Whether it starts from nothing, so that there is nothing to compare the result with."""
        return self.request.replace or not (self.kept or self.gone)


def plan(request: Request, held: Sequence[SourceRecord], follow: Sequence[str], finder: Finder) -> Plan:
    if request.unload:
        gone = _to_unload(request.arguments, held, finder.store)
        return Plan(request, [record for record in held if record not in gone], gone, (), follow)
    adding = request.append or request.update
    if adding and request.replace:
        raise InputError(
            f"--{'update' if request.update else 'append'} and --replace contradict each other. Choose one."
        )
    found = {argument: finder.sources(argument) for argument in dict.fromkeys(request.arguments)}
    named = {_absolute(argument, sources) for argument, sources in found.items() if sources}
    gone = list(held) if request.replace else _read_again(request, held, named, found)
    kept = [record for record in held if record not in gone]
    if (
        held
        and not (adding or request.replace)
        and (kept or named != {one for record in held for one in record.arguments})
    ):
        raise StoreError(
            f"{printable(finder.store)} already holds a pedigree, from {first_few([one.name for one in held], 3)}. "
            "Add --append to mix the two, or --replace to discard it."
        )
    given = request.options.get("follow")
    follow = () if request.replace or not (adding or given is None) else follow
    partial = Plan(request, kept, gone, (), _kinds([*follow, *listed(given or ())]), finder.unread_folders)
    return partial._replace(arrivals=_arrivals(partial, found, finder.store))


def _absolute(argument: str, sources: Sequence[Source] = ()) -> str:
    if argument == STANDARD_INPUT or any(source.identity is None for source in sources):
        return _STREAM
    return argument.rstrip("/") if is_uri(argument) else os.path.abspath(os.path.expanduser(argument))


def _read_again(
    request: Request, held: Sequence[SourceRecord], named: set[str], found: dict[str, list[FileSource]]
) -> list[SourceRecord]:
    """The sources whose place the arrivals take: the same files, or all that the same folder or glob gave."""
    files = {source.identity for sources in found.values() for source in sources}
    named, sheet = named - {_STREAM}, request.options.get("sheet")
    again = []
    for record in held:
        if sheet is not None and sheet.casefold() != (record.options.get("sheet") or "").casefold():
            continue
        if named >= set(record.arguments) or (len(record.arguments) == 1 and files >= set(record.files) != set()):
            again.append(record)
        elif (request.append or request.update) and (named & set(record.arguments) or files & set(record.files)):
            raise _inseparable(record)
    return again


def _inseparable(record: SourceRecord) -> StoreError:
    return StoreError(
        f"An older famsql merged what came from {record.title}, so no part of that can change alone. "
        "Load them together once, with --replace."
    )


def _arrivals(plan: Plan, found: dict[str, list[FileSource]], store: str) -> list[Arrival]:
    request = plan.request
    numbers = count(plan.first_new)
    last = max((record.position for record in (*plan.kept, *plan.gone)), default=0)
    earlier_ones = () if request.replace else plan.gone
    by_file = _grouped((file, record) for record in earlier_ones for file in record.files)
    by_argument = _grouped((argument, record) for record in earlier_ones for argument in record.arguments)
    arrivals = []
    for argument, given in _options_of_each(request).items():
        absolute = _absolute(argument, found[argument])
        for source in found[argument]:
            earlier = by_file.get(source.identity or "") or by_argument.get(absolute) or ()
            # A workbook is a source once for each of its sheets that the store holds.
            for before in {record.options.get("sheet"): record for record in earlier}.values() or [None]:
                options = overlaid(before.options if before else {}, given)
                sheet = f" (sheet {options['sheet']})" if options.get("sheet") else ""
                stays_put = before is not None and not request.update
                record = SourceRecord(
                    number=next(numbers),
                    name=printable((source.identity or _STREAM) + sheet),
                    title=source.title,
                    arguments=[absolute],
                    files=[source.identity] if source.identity else [],
                    options=options,
                    position=before.position if before and stays_put else last + 1,
                    is_update=before.is_update if before and stays_put else request.update,
                    marks=marks.of(source.local_file, store) if source.local_file else (),
                    prefix=_spelt_out("".join(checked(options).prefix), source),
                )
                arrivals.append(Arrival(record, source))
    return arrivals


def _grouped(pairs: Iterable[tuple[str, SourceRecord]]) -> dict[str, list[SourceRecord]]:
    groups: dict[str, list[SourceRecord]] = {}
    for key, record in pairs:
        groups.setdefault(key, []).append(record)
    return groups


def _options_of_each(request: Request) -> dict[str, ReadingKeywords]:
    """--follow is the store's, and each argument may have a --prefix of its own."""
    shared = request.options.copy()
    shared.pop("follow", None)
    prefixes = checked(shared).prefix
    if len(prefixes) <= 1:
        return dict.fromkeys(request.arguments, shared)
    if len(prefixes) != len(request.arguments):
        raise InputError("Give one --prefix for all sources, or one for each source in their order.")
    return {argument: shared | {"prefix": prefix} for argument, prefix in zip(request.arguments, prefixes, strict=True)}


def _spelt_out(prefix: str, source: Source) -> str:
    """Clean as the start of an id must be, while its end may be a space."""
    return printable(clean(prefix.replace("{file}", source.stem) + ".")[:-1])


def _kinds(words: Sequence[str]) -> list[str]:
    for word in words:
        if not values.kind(word):
            raise InputError(f"--follow takes {', '.join(KINDS[1:])}, and not {excerpt(word)}.")
    return [kind for kind in KINDS if kind == "birth" or kind in map(values.kind, words)]


def _to_unload(arguments: Sequence[str], held: Sequence[SourceRecord], store: str) -> list[SourceRecord]:
    for argument in arguments:
        if not any(_parts_named(record, [argument]) for record in held):
            holds = first_few([record.name for record in held]) or "none"
            raise InputError(f"{printable(store)} has no source {excerpt(argument, 200)}. It holds {holds}.")
    gone = [record for record in held if _parts_named(record, arguments)]
    for record in gone:
        parts = _parts_named(record, arguments)
        by_files = parts >= set(record.files) and _STREAM not in record.arguments
        if not (by_files or parts >= set(record.arguments) or record.name in parts):
            raise _inseparable(record)
    return gone


def _parts_named(record: SourceRecord, arguments: Sequence[str]) -> set[str]:
    """A source goes by its name in `sources`, its argument, its file or a folder above. It need not exist any more."""
    names = {name for one in arguments for name in (one, _absolute(one), identity(_absolute(one))) if one}
    folders = tuple(f"{name}/" for name in names)
    return names & {record.name, *record.arguments, *record.files} | {f for f in record.files if f.startswith(folders)}
