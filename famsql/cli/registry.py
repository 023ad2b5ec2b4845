"""What surrounds every command: the shared options, the open family, and progress."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, NamedTuple

from famsql.cli import console, options
from famsql.engines import selection
from famsql.errors import InputError
from famsql.family import Family

Command = Callable[..., None]
COMMANDS: dict[str, Command] = {}


class Call(NamedTuple):
    family: Family
    quiet: bool
    reading: dict[str, Any]
    output: options.Output
    sources: list[str]  # of --from
    group: dict[str, Any]


def command(
    function: Command,
    *,
    asks: bool = False,
    reads_sources: bool = True,
    reads: bool = True,
    grouped: bool = False,
    lists: Sequence[str] = (),
) -> Command:
    """Register `function(call, ...)`. A command that `asks` also takes --from and the output options.

    `lists` are its own parameters that name a file of people, which --encoding applies to.
    """

    @wraps(function)
    def run(**given: Any) -> None:
        family, quiet, chose_engine = options.take(options.store, given)
        reading = options.take(options.reading, given) if reads else {}
        sources, skip_errors = options.take(options.from_files, given) if asks else ([], False)
        output = options.take(options.output, given) if asks else options.output()
        group = options.take(options.group, given) if grouped else {}
        reads_a_list = "among" in group or any(map(given.get, lists))
        if reads_a_list and "encoding" in reading:
            group["encoding"] = reading["encoding"]
        idle = [name for name in reading if name not in group]
        if (idle or skip_errors) and asks and not (sources or given.get("sources")):
            option = next(iter(idle), "skip_errors").replace("_", "-")
            raise InputError(f"--{option} says how to read files. Name them with --from.")
        if not (quiet or chose_engine or selection.has_duckdb()) and family.engine == "sqlite":
            console.tell("DuckDB is not installed, so famsql uses SQLite.")
        with family, console.progress(family.progress, hidden=quiet):
            if sources and not reads_sources:
                for note in family.read(sources, skip_errors=skip_errors, **reading):
                    console.tell(note)
            with console.until_the_pipe_closes():
                function(Call(family, quiet, reading, output, sources, group), **given)

    sets: list[Callable[..., object]] = [options.output, options.from_files] if asks else []
    sets = [*[options.group] * grouped, *sets, *[options.reading] * reads, options.store]
    shared = [parameter for one in sets for parameter in options.parameters(one)]
    signature = inspect.Signature(options.parameters(function)[1:] + shared)
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    COMMANDS[function.__name__] = run
    return function


command_without_reading = partial(command, reads=False)
question = partial(command, asks=True, reads_sources=False)
question_about_a_group = partial(question, grouped=True)
question_about_sources = partial(command, asks=True, reads_sources=True)
