"""Loading: reader, staging tables of text cells, shared SQL, stored tables. All of it or nothing."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError, StoreError
from famsql.files import marks
from famsql.files.places import is_uri, scratch
from famsql.loading import link_columns, merging, rules, staging
from famsql.loading.summary import LoadSummary, describe_tables
from famsql.readers import formats, values
from famsql.readers.options import Options
from famsql.readers.sources import STANDARD_INPUT, Finder, Source
from famsql.readers.table import PARENT_ROLES, Doubt
from famsql.sql.catalog import Query, query
from famsql.steps import Step
from famsql.store import opening as store
from famsql.store.opening import Memory
from famsql.text import clean, excerpt, first_few, printable


class Request(NamedTuple):
    arguments: Sequence[str]
    options: Options
    append: bool = False
    replace: bool = False
    skip_errors: bool = False
    checking: bool = False  # files with nothing readable still have findings to show
    counting: bool = True  # counting people reads every link again, so it is done only for a summary


def load(engine: Engine, request: Request, report_step: Callable[[Step], None]) -> tuple[LoadSummary, Memory]:
    if request.append and request.replace:
        raise InputError("--append and --replace contradict each other. Choose one.")
    applied = store.version(engine)
    before = store.recall(engine) if applied else Memory()
    kept = before if request.append else Memory()
    follow = _followed_kinds(request, kept)

    report_step(Step.READING)
    with scratch() as folder:
        finder = Finder(folder, engine)
        sources = _prefixed(finder, request)
        arguments = _absolute(request, streamed=finder.streamed)
        _refuse_guessing(engine, request, arguments, before)
        tables = [
            (table, prefix) for source, prefix in sources for table in formats.read(source, request.options, engine)
        ]
        if not tables:
            raise _nobody(request)
        known_by = [marks.of(source.place, engine.location) for source, _ in sources if isinstance(source.place, Path)]
        staged = staging.stage(engine, tables)

    with engine.transaction():
        store.migrate(engine, applied)
        merging.keep_old(engine, append=request.append)
        report_step(Step.CHECKING)
        unread = [Doubt("unread_folder", None, f"the subfolder {name} was not read") for name in finder.unread_folders]
        reading = rules.apply(engine, staged, kept, request.options, unread)
        staged = reading.staged
        if not (request.checking or merging.finds_anyone(engine) or engine.count("famsql_bad_rows")):
            raise _nobody(request)
        if not request.checking:
            _refuse_unread_links(engine, request, staged)
        errors = merging.merge(engine, staged, follow, request.skip_errors, report_step)
        report_step(Step.SAVING)
        links = engine.rows(query("load/links_by_kind"))
        if not (request.checking or links or engine.count("famsql_people")):
            raise _nobody(request)
        memory = Memory(
            arguments=sorted({*kept.arguments, *arguments}),
            files=sorted({*kept.files, *finder.files}),
            marks=sorted({*map(tuple, kept.marks), *known_by}),
            phenotypes=sorted(set(kept.phenotypes).union(*(table.layout.phenotypes for table in staged.tables))),
            follow=follow,
            has_names=bool(engine.rows(Query("SELECT 1 FROM famsql_people WHERE name IS NOT NULL LIMIT 1"))),
            has_families=kept.has_families
            or reading.ids_by_family
            or any("family" in table.layout.roles for table in staged.tables),
            ids_by_family=reading.ids_by_family,
            key_sample=store.key_sample(engine),
            links=sum(int(count) for *_, count in links),
        )
        people = merging.count_people(engine, memory.links) if request.counting else 0
        store.remember(engine, memory)
        report_step(Step.COMMITTING)
    summary = LoadSummary(
        store=engine.location,
        people=people,
        links=memory.links,
        links_by_kind={kind: int(count) for kind, _, count in links},
        followed=follow,
        markers=reading.markers,
        selfed=reading.selfed,
        set_aside=errors,
        sources=describe_tables(staged.tables),
        warnings=reading.warnings,
        ids_by_family=reading.ids_by_family,
    )
    return summary, memory


def _followed_kinds(request: Request, kept: Memory) -> list[str]:
    kinds = {"birth", *kept.follow}
    for word in request.options.follow or ():
        if (kind := values.kind(word)) is None:
            raise InputError(f"--follow takes {', '.join(values.KINDS[1:])}, and not {excerpt(word)}.")
        kinds.add(kind)
    return [kind for kind in values.KINDS if kind in kinds]


def _prefixed(finder: Finder, request: Request) -> list[tuple[Source, str]]:
    prefixes = list(request.options.prefix) or [""]
    if len(prefixes) == 1:
        prefixes *= len(request.arguments)
    if len(prefixes) != len(request.arguments):
        raise InputError("Give one --prefix for all sources, or one for each source in their order.")
    return [
        (source, _spelt_out(prefix, source))
        for argument, prefix in zip(request.arguments, prefixes, strict=True)
        for source in finder.sources(argument)
    ]


def _spelt_out(prefix: str, source: Source) -> str:
    """Clean as the start of an id must be, while its end may be a space."""
    return printable(clean(prefix.replace("{file}", source.stem) + ".")[:-1])


def _absolute(request: Request, *, streamed: bool) -> list[str]:
    sheet = f" (sheet {request.options.sheet})" if request.options.sheet else ""
    names = {
        (name.rstrip("/") if is_uri(name) else os.path.abspath(os.path.expanduser(name))) + sheet
        for name in request.arguments
        if name != STANDARD_INPUT
    }
    return sorted(names | {"standard input"} if streamed else names)


def _refuse_guessing(engine: Engine, request: Request, arguments: list[str], before: Memory) -> None:
    same_again = arguments == before.arguments and "standard input" not in arguments
    if before.arguments and not (request.append or request.replace or same_again):
        raise StoreError(
            f"{printable(engine.location)} already holds a pedigree, from {first_few(before.arguments, 3)}. "
            "Add --append to mix the two, or --replace to discard it."
        )


def _nobody(request: Request) -> InputError:
    names = ["standard input" if name == STANDARD_INPUT else name for name in request.arguments]
    return InputError(f"Found nobody in {first_few(names)}: it is empty, or has no readable rows. Check the source.")


def _refuse_unread_links(engine: Engine, request: Request, staged: staging.Staged) -> None:
    """A table with other columns, in a load without a single link, is more likely misread than a list of people."""
    any_link = Query("SELECT 1 FROM famsql_old_links UNION ALL SELECT 1 FROM famsql_stated_links LIMIT 1")
    for group in staged.groups:
        layout = group.layout
        is_suspect = layout.guessed_id and layout.having("attribute") and not layout.having(*PARENT_ROLES)
        if is_suspect and not engine.rows(any_link):
            raise link_columns.no_parents(engine, group, request.options)
