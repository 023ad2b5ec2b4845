"""Planning a change: which of the store's sources (files, tables or frames) stay, which go, and which arrive."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from famsql.errors import InputError, StoreError
from famsql.files import fingerprints
from famsql.files.places import identity, is_uri
from famsql.load.plan import Arrival, ErrorPolicy, Plan
from famsql.load.sources import source_names
from famsql.model import KINDS, Edit
from famsql.readers import values
from famsql.readers.finder import Finder
from famsql.readers.options import ReadingKeywords, merge_options, parse_options, split_entries
from famsql.readers.sources import Argument, Source
from famsql.store.contents import Contents
from famsql.store.metadata import SourceRecord
from famsql.text import clean, counted, excerpt, first_few, printable

Found = Mapping[Argument, Sequence[Source]]  # the sources that each file, folder or glob gives


class LoadRequest(NamedTuple):
    """What a load is asked to do. `Family.load` describes the options."""

    arguments: Sequence[Argument]
    options: ReadingKeywords
    append: bool = False
    update: bool = False
    replace: bool = False
    skip_errors: bool = False
    keep_edits: bool | None = None  # what `replace` does with the store's edits
    erase: bool = False  # an update's empty cells override too
    max_parents: int | None = None  # None keeps the store's limit
    max_loss: float | None = None  # in percent
    allow_empty: bool = False  # for `check`: files with nothing readable still have problems to show

    @property
    def is_adding(self) -> bool:
        return self.append or self.update


def plan_edit(stored: Contents, edits: Sequence[Edit], *, undone: Edit | None, skip_errors: bool) -> Plan:
    """Plan to keep every source, and to replace the store's edits with `edits`."""
    errors = ErrorPolicy(skip_errors, is_edit=True, undone=undone)
    return _keeping_all(stored, errors)._replace(edits=edits, is_fresh=not stored.sources)


def _keeping_all(stored: Contents, errors: ErrorPolicy) -> Plan:
    last = max([stored.metadata.position, *(record.position for record in stored.sources)])
    rules, edits = (stored.metadata.follow, stored.metadata.max_parents), stored.edits
    return Plan(stored.sources, (), *rules, False, edits, edits, errors, is_fresh=False, position=last)


def plan_unload(arguments: Sequence[Argument], stored: Contents, finder: Finder) -> Plan:
    """Plan to remove the sources that the arguments name. Errors that this causes are set aside."""
    gone = source_names.to_unload(_as_stored(arguments, stored, finder), stored.sources, finder.store)
    kept = [record for record in stored.sources if record not in gone]
    return _keeping_all(stored, ErrorPolicy(skip=True))._replace(kept=kept, gone=gone)


def plan_load(request: LoadRequest, stored: Contents, finder: Finder) -> Plan:
    """Find the request's sources, and plan which stored ones they replace. Raise if it would mix pedigrees unasked."""
    records = stored.sources
    if not request.replace:
        request = request._replace(arguments=_as_stored(request.arguments, stored, finder))
    elif request.is_adding:
        option = "--update" if request.update else "--append"
        raise InputError(f"{option} and --replace contradict each other. Choose one.")
    if request.erase and not request.update:
        raise InputError("--erase says what the empty cells of an --update do. Add --update, or leave it out.")
    edits = _edits_that_stay(request, stored, finder.store)
    found = {argument: finder.sources(argument) for argument in dict.fromkeys(request.arguments)}
    _refuse_database_options(request.options, found)
    # A stream or a frame has no identity, so it never counts as read again.
    lasting = {argument: sources for argument, sources in found.items() if all(source.identity for source in sources)}
    named = {source_names.absolute(argument) for argument, sources in lasting.items() if sources}
    again = [] if request.replace else _read_again(request, records, named, lasting)
    # An update stays when another comes from the same place, and only the last of them can be read again.
    last_versions = dict(sorted((record.place, record.version) for record in again))
    again = [record for record in again if record.version == last_versions[record.place]]
    corrects_last = request.append and not request.update
    gone = list(records) if request.replace else [one for one in again if not one.is_update or corrects_last]
    kept = [record for record in records if record not in gone]
    arguments = {name for record in records if not record.is_update or record in again for name in record.arguments}
    is_reload = all(record.is_update for record in kept) and lasting == found and named == arguments
    if records and not (request.is_adding or request.replace or is_reload):
        raise _already_loaded(records, finder.store)
    errors = ErrorPolicy(request.skip_errors, accept_stored=request.is_adding, suggest_update=not request.update)
    plan = _keeping_all(stored, errors)
    follow, max_parents = _kinds_to_follow(request, plan.follow), request.max_parents
    if max_parents is None:
        max_parents = 0 if request.replace else plan.max_parents
    plan = plan._replace(
        kept=kept,
        gone=gone,
        follow=follow,
        max_parents=max_parents,
        changes_rules=(follow, max_parents) != (plan.follow, plan.max_parents),
        edits=edits,
        is_fresh=request.replace or not records,
        options=request.options,
        needs_people=not (request.allow_empty or (request.update and kept and not gone)),  # a week may have no news
        unread_folders=finder.unread_folders,
        position=plan.position + 1,
    )
    return plan._replace(arrivals=_arrivals(request, plan, found, again, finder.store))


def _as_stored(arguments: Sequence[Argument], stored: Contents, finder: Finder) -> list[Argument]:
    """Return the arguments, with each URI spelt as the store has it, if it has another name for the same place."""
    known = dict.fromkeys(name for record in stored.sources for name in (*record.arguments, *record.files))
    return [finder.as_known(argument, known) for argument in arguments]


def _already_loaded(records: Sequence[SourceRecord], store: str) -> StoreError:
    files = [file for record in records for file in record.files]
    remedy = "Add --append to mix the two, or --replace to discard it."
    if files and not any(is_uri(file) or os.path.exists(file) for file in files):
        remedy = (
            "If those have only moved here, add --replace to read them anew. Otherwise add --append to mix the two."
        )
    names = first_few([record.name for record in records], 3)
    return StoreError(f"{printable(store)} already holds a pedigree, from {names}. {remedy}")


def _edits_that_stay(request: LoadRequest, stored: Contents, store: str) -> Sequence[Edit]:
    edits, starts_afresh = stored.edits, request.replace or not stored.sources
    if request.keep_edits is not None and not starts_afresh:
        raise InputError("--edits says what --replace does with a store's edits. Any other load keeps them.")
    if edits and starts_afresh and request.keep_edits is None:
        raise StoreError(
            f"{printable(store)} holds {counted(len(edits), 'edit')}. "
            "Add --edits keep if they also hold for the new sources, or --edits drop to discard them."
        )
    return () if request.keep_edits is False else edits


def _refuse_database_options(options: ReadingKeywords, found: Found) -> None:
    if source_names.selection(options) and not any(source.is_database for each in found.values() for source in each):
        raise InputError("--table and --query read a DuckDB file, a SQLite file or postgresql://. Leave them out here.")


def _read_again(
    request: LoadRequest, stored: Sequence[SourceRecord], named: set[str], found: Found
) -> list[SourceRecord]:
    """Return the stored sources that the load replaces: the same files, or all that the same folder or glob gave."""
    sources = {source.identity: source for each in found.values() for source in each}
    files = set(sources)
    again = []
    for record in stored:
        source = sources.get(record.files[0]) if record.files and source_names.selection(request.options) else None
        given = source.own_options(request.options) if source else request.options
        if source_names.is_another_part(given, record.options):
            continue
        if named >= set(record.arguments) or (len(record.arguments) == 1 and files >= set(record.files) != set()):
            again.append(record)
        elif request.is_adding and (named & set(record.arguments) or files & set(record.files)):
            raise source_names.inseparable(record)
    return again


def _arrivals(
    request: LoadRequest, plan: Plan, found: Found, again: Sequence[SourceRecord], store: str
) -> list[Arrival]:
    """Make a record for each source found. One that is read `again` inherits its earlier options and position."""
    numbers = count(plan.first_new)
    by_file = _grouped((file, record) for record in again for file in record.files)
    by_argument = _grouped((argument, record) for record in again for argument in record.arguments)
    arrivals = []
    for argument, given in _options_of_each(request).items():
        for source in found[argument]:
            absolute = source_names.absolute(argument) if source.identity else source.title
            earlier = by_file.get(source.identity or "") or by_argument.get(absolute) or ()
            # A workbook or a database is a source once for each of its parts that the store holds.
            for before in {source_names.part(record.options): record for record in earlier}.values() or [None]:
                options = source.own_options(merge_options(before.options if before else {}, given))
                # One file of a folder, read again alone, is still that folder's.
                home = before if before and request.is_adding and before.files == [identity(absolute)] else None
                if home:
                    source.partition = home.partition
                name = printable((source.identity or source.title) + source_names.part(options))
                record = SourceRecord(
                    number=next(numbers),
                    name=name,
                    title=source.title,
                    arguments=home.arguments if home else [absolute],
                    files=[source.identity] if source.identity else [],
                    options=options,
                    position=plan.position,
                    is_update=request.update,
                    marks=fingerprints.compute(source.place, store) if source.place else (),
                    partition=source.partition,
                    prefix=_expand_prefix("".join(parse_options(options).prefix), source),
                    erases=request.erase,
                )
                arrivals.append(Arrival(_after(before, record, plan) if before else record, source))
    return arrivals


def _after(before: SourceRecord, record: SourceRecord, plan: Plan) -> SourceRecord:
    """Return the record of a source that takes the place of an earlier one, or that is the next update after it."""
    is_next = before not in plan.gone
    if not record.is_update:
        position = record.position if is_next else before.position
        record = record._replace(position=position, is_update=before.is_update, erases=before.erases)
    if before.place != record.name:
        return record
    version = before.version + 1 if is_next else before.version
    return record._replace(name=record.name if version == 1 else f"{record.name}#{version}", version=version)


def _grouped(pairs: Iterable[tuple[str, SourceRecord]]) -> dict[str, list[SourceRecord]]:
    groups: dict[str, list[SourceRecord]] = {}
    for key, record in pairs:
        groups.setdefault(key, []).append(record)
    return groups


def _options_of_each(request: LoadRequest) -> dict[Argument, ReadingKeywords]:
    """Return each argument's options. Each may have its own --prefix, and --follow belongs to the store instead."""
    shared = request.options.copy()
    shared.pop("follow", None)
    prefixes = parse_options(shared).prefix
    if len(prefixes) <= 1:
        return dict.fromkeys(request.arguments, shared)
    if len(prefixes) != len(request.arguments):
        raise InputError("Give one --prefix for all sources, or one for each source in their order.")
    return {argument: shared | {"prefix": prefix} for argument, prefix in zip(request.arguments, prefixes, strict=True)}


def _expand_prefix(prefix: str, source: Source) -> str:
    """Fill in {file}, and clean the prefix as the start of an id. The added dot protects a final space."""
    return printable(clean(prefix.replace("{file}", source.stem) + ".")[:-1])


def _kinds_to_follow(request: LoadRequest, stored: Sequence[str]) -> list[str]:
    """Return the kinds of link to follow. --follow adds to the stored kinds in an append, and else replaces them."""
    given = request.options.get("follow")
    keeps_stored = not request.replace and (request.is_adding or given is None)
    words = [*(stored if keeps_stored else ()), *split_entries(given or ())]
    for word in words:
        if not values.kind(word):
            raise InputError(f"--follow takes {', '.join(KINDS[1:])}, and not {excerpt(word)}.")
    return [kind for kind in KINDS if kind == "birth" or kind in map(values.kind, words)]
