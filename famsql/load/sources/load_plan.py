"""Which of the store's sources stay, which go, and what arrives, with the options to read it by."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from famsql.errors import InputError, StoreError
from famsql.files import fingerprints
from famsql.files.places import identity, is_uri
from famsql.load.sources import source_names
from famsql.model import KINDS, Edit
from famsql.readers import values
from famsql.readers.finder import Finder
from famsql.readers.options import ReadingKeywords, checked, listed, overlaid
from famsql.readers.sources import Argument, Source
from famsql.store.contents import Contents
from famsql.store.metadata import SourceRecord
from famsql.text import clean, counted, excerpt, first_few, printable

Found = Mapping[Argument, Sequence[Source]]


class Request(NamedTuple):
    arguments: Sequence[Argument]
    options: ReadingKeywords = {}  # noqa: RUF012
    append: bool = False
    update: bool = False
    replace: bool = False
    skip_errors: bool = False
    keep_edits: bool | None = None  # with `replace`
    unload: bool = False
    checking: bool = False  # files with nothing readable still have findings to show
    edits: Sequence[Edit] | None = None  # in place of the store's
    undone: Edit | None = None

    @property
    def is_adding(self) -> bool:
        return self.append or self.update

    @property
    def reads_nothing(self) -> bool:
        return self.unload or self.edits is not None

    @property
    def needs_people(self) -> bool:
        return not (self.checking or self.reads_nothing)


class Arrival(NamedTuple):
    record: SourceRecord
    source: Source


class Plan(NamedTuple):
    request: Request
    kept: Sequence[SourceRecord]
    gone: Sequence[SourceRecord]
    arrivals: Sequence[Arrival]
    follow: Sequence[str]
    edits: Sequence[Edit]
    earlier_edits: Sequence[Edit]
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
    def is_gone(self) -> str:
        """A condition on the column `source`."""
        return f"source IN ({', '.join(str(record.number) for record in self.gone) or -1})"

    @property
    def has_updates(self) -> bool:
        return any(record.is_update for record in self.sources.values())

    @property
    def is_fresh(self) -> bool:
        """Whether it starts from nothing, so that there is nothing to compare the result with."""
        return self.request.replace or not (self.kept or self.gone)


def plan(request: Request, store: Contents, finder: Finder) -> Plan:
    held, follow = store.sources, store.metadata.follow
    if not request.replace:
        known = dict.fromkeys(name for record in held for name in (*record.arguments, *record.files))
        request = request._replace(arguments=[finder.as_known(argument, known) for argument in request.arguments])
    if request.reads_nothing:
        gone = source_names.to_unload(request.arguments, held, finder.store)
        edits = store.edits if request.edits is None else request.edits
        return Plan(request, [record for record in held if record not in gone], gone, (), follow, edits, store.edits)
    if request.is_adding and request.replace:
        raise InputError(
            f"--{'update' if request.update else 'append'} and --replace contradict each other. Choose one."
        )
    edits = _edits_that_stay(request, store, finder.store)
    found = {argument: finder.sources(argument) for argument in dict.fromkeys(request.arguments)}
    _refuse_idle_options(request.options, found)
    lasting = {argument: its for argument, its in found.items() if all(source.identity for source in its)}
    named = {source_names.absolute(argument) for argument, sources in lasting.items() if sources}
    gone = list(held) if request.replace else _read_again(request, held, named, lasting)
    kept = [record for record in held if record not in gone]
    is_mirror = not kept and lasting == found and named == {one for record in held for one in record.arguments}
    if held and not (request.is_adding or request.replace or is_mirror):
        raise _already_held(held, finder.store)
    given = request.options.get("follow")
    follow = () if request.replace or not (request.is_adding or given is None) else follow
    follow = _kinds([*follow, *listed(given or ())])
    partial = Plan(request, kept, gone, (), follow, edits, store.edits, finder.unread_folders)
    return partial._replace(arrivals=_arrivals(partial, found, finder.store))


def _already_held(held: Sequence[SourceRecord], store: str) -> StoreError:
    files = [file for record in held for file in record.files]
    remedy = "Add --append to mix the two, or --replace to discard it."
    if files and not any(is_uri(file) or os.path.exists(file) for file in files):
        remedy = (
            "If those have only moved here, add --replace to read them anew. Otherwise add --append to mix the two."
        )
    return StoreError(
        f"{printable(store)} already holds a pedigree, from {first_few([one.name for one in held], 3)}. {remedy}"
    )


def _edits_that_stay(request: Request, held: Contents, store: str) -> Sequence[Edit]:
    edits, starts_afresh = held.edits, request.replace or not held.sources
    if request.keep_edits is not None and not starts_afresh:
        raise InputError("--edits says what --replace does with a store's edits. Any other load keeps them.")
    if edits and starts_afresh and request.keep_edits is None:
        raise StoreError(
            f"{printable(store)} holds {counted(len(edits), 'edit')}. "
            "Add --edits keep if they also hold for the new sources, or --edits drop to discard them."
        )
    return () if request.keep_edits is False else edits


def _refuse_idle_options(options: ReadingKeywords, found: Found) -> None:
    if source_names.selection(options) and not any(source.is_database for its in found.values() for source in its):
        raise InputError("--table and --query read a DuckDB file, a SQLite file or postgresql://. Leave them out here.")


def _read_again(request: Request, held: Sequence[SourceRecord], named: set[str], found: Found) -> list[SourceRecord]:
    """The sources whose place the arrivals take: the same files, or all that the same folder or glob gave."""
    sources = {source.identity: source for its in found.values() for source in its}
    files = set(sources)
    again = []
    for record in held:
        source = sources.get(record.files[0]) if record.files and source_names.selection(request.options) else None
        if source_names.is_another_part(
            source.own_options(request.options) if source else request.options, record.options
        ):
            continue
        if named >= set(record.arguments) or (len(record.arguments) == 1 and files >= set(record.files) != set()):
            again.append(record)
        elif request.is_adding and (named & set(record.arguments) or files & set(record.files)):
            raise source_names.inseparable(record)
    return again


def _arrivals(plan: Plan, found: Found, store: str) -> list[Arrival]:
    request = plan.request
    numbers = count(plan.first_new)
    last = max((record.position for record in (*plan.kept, *plan.gone)), default=0)
    earlier_ones = () if request.replace else plan.gone
    by_file = _grouped((file, record) for record in earlier_ones for file in record.files)
    by_argument = _grouped((argument, record) for record in earlier_ones for argument in record.arguments)
    arrivals = []
    for argument, given in _options_of_each(request).items():
        for source in found[argument]:
            absolute = source_names.absolute(argument) if source.identity else source.title
            earlier = by_file.get(source.identity or "") or by_argument.get(absolute) or ()
            # A workbook or a database is a source once for each of its parts that the store holds.
            for before in {source_names.part(record.options): record for record in earlier}.values() or [None]:
                options = source.own_options(overlaid(before.options if before else {}, given))
                stays_put = before is not None and not request.update
                # One file of a folder, read again alone, is still that folder's.
                home = before if before and request.is_adding and before.files == [identity(absolute)] else None
                if home:
                    source.partition = home.partition
                record = SourceRecord(
                    number=next(numbers),
                    name=printable((source.identity or source.title) + source_names.part(options)),
                    title=source.title,
                    arguments=home.arguments if home else [absolute],
                    files=[source.identity] if source.identity else [],
                    options=options,
                    position=before.position if before and stays_put else last + 1,
                    is_update=before.is_update if before and stays_put else request.update,
                    marks=fingerprints.of(source.place, store) if source.place else (),
                    partition=source.partition,
                    prefix=_spelt_out("".join(checked(options).prefix), source),
                )
                arrivals.append(Arrival(record, source))
    return arrivals


def _grouped(pairs: Iterable[tuple[str, SourceRecord]]) -> dict[str, list[SourceRecord]]:
    groups: dict[str, list[SourceRecord]] = {}
    for key, record in pairs:
        groups.setdefault(key, []).append(record)
    return groups


def _options_of_each(request: Request) -> dict[Argument, ReadingKeywords]:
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
