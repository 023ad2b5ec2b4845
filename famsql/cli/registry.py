"""The decorators that register a command. They add the shared options, open the `Family` and show progress."""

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
    """What every command receives first: the open `Family`, and the values of the shared options."""

    family: Family
    quiet: bool
    reading: dict[str, Any]  # the options for reading files, such as --delimiter
    output: options.Output
    sources: list[str]  # of --from
    group: dict[str, Any]  # the options that choose people: --where, --among and --of


def command(
    function: Command,
    *,
    is_question: bool = False,
    reads_sources: bool = True,
    takes_reading: bool = True,
    takes_group: bool = False,
    list_parameters: Sequence[str] = (),
) -> Command:
    """Register `function(call, ...)` in COMMANDS. A question also takes --from and the output options.

    The files of --from are read before the function runs, unless it `reads_sources` itself. `list_parameters` names
    those of its own parameters that give a file of people, which --encoding applies to.
    """

    @wraps(function)
    def run(**given: Any) -> None:
        family, quiet, chose_engine = options.pop_and_call(options.store, given)
        reading = options.pop_and_call(options.reading, given) if takes_reading else {}
        sources, skip_errors = options.pop_and_call(options.from_files, given) if is_question else ([], False)
        output = options.pop_and_call(options.output, given) if is_question else options.output()
        group = options.pop_and_call(options.group, given) if takes_group else {}
        reads_a_list = "among" in group or any(map(given.get, list_parameters))
        if reads_a_list and "encoding" in reading:
            group["encoding"] = reading["encoding"]
        unused = [name for name in reading if name not in group]
        if (unused or skip_errors) and is_question and not (sources or given.get("sources")):
            option = unused[0].replace("_", "-") if unused else "skip-errors"
            raise InputError(f"--{option} says how to read files. Name them with --from.")
        if not (quiet or chose_engine or selection.has_duckdb()) and family.engine == "sqlite":
            console.print_message("DuckDB is not installed, so famsql uses SQLite.")
        with family, console.progress(family.progress, hidden=quiet):
            if sources and not reads_sources:
                for note in family.read(sources, skip_errors=skip_errors, **reading):
                    console.print_message(note)
            with console.ignore_broken_pipe():
                function(Call(family, quiet, reading, output, sources, group), **given)

    option_sets: list[Callable[..., object]] = [options.group] if takes_group else []
    if is_question:
        option_sets += [options.output, options.from_files]
    if takes_reading:
        option_sets.append(options.reading)
    option_sets.append(options.store)
    shared = [parameter for option_set in option_sets for parameter in options.parameters(option_set)]
    signature = inspect.Signature(options.parameters(function)[1:] + shared)
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    COMMANDS[function.__name__] = run
    return function


command_without_reading = partial(command, takes_reading=False)
question = partial(command, is_question=True, reads_sources=False)
question_about_a_group = partial(question, takes_group=True)
question_about_sources = partial(command, is_question=True, reads_sources=True)
