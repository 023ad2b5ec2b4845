"""The decorators that register a command. They add the shared options, open the `Family` and show progress."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, NamedTuple

from famsql.cli import console, interrupts, options
from famsql.engines import selection
from famsql.errors import InputError
from famsql.family import Family

Command = Callable[..., None]
OptionSet = Callable[..., Any]  # a function of options.py
COMMANDS: dict[str, Command] = {}


class Call(NamedTuple):
    """What every command receives first: the open `Family`, and the values of the shared options."""

    family: Family
    quiet: bool
    reading: dict[str, Any]  # the options for reading files, such as --delimiter
    output: options.Output
    sources: list[str]  # of --from
    group: dict[str, Any]  # the options that choose people: --where, --among and --of


def _register(
    option_sets: Sequence[OptionSet],
    function: Command,
    *,
    reads_sources: bool = False,
    list_parameters: Sequence[str] = (),
) -> Command:
    """Register `function(call, ...)` in COMMANDS, with the shared options of `option_sets` after its own.

    The files of --from are read before the function runs, unless it `reads_sources` itself. `list_parameters` names
    those of its own parameters that give a file of people, which --encoding applies to.
    """
    is_question = options.from_files in option_sets

    def take(option_set: OptionSet, given: dict[str, Any]) -> Any:
        """Remove a set's options from `given`, and call it with them. A set that the command lacks gets none."""
        parameters = _parameters(option_set) if option_set in option_sets else []
        return option_set(**{parameter.name: given.pop(parameter.name) for parameter in parameters})

    @wraps(function)
    def run(**given: Any) -> None:
        family, quiet, chose_engine = take(options.store, given)
        reading = take(options.reading, given)
        sources, skip_errors = take(options.from_files, given)
        output = take(options.output, given)
        group = take(options.group, given)
        reads_a_list = "among" in group or any(map(given.get, list_parameters))
        if reads_a_list and "encoding" in reading:
            group["encoding"] = reading["encoding"]
        unused = [name for name in reading if name not in group]
        if (unused or skip_errors) and is_question and not (sources or given.get("sources")):
            option = unused[0].replace("_", "-") if unused else "skip-errors"
            raise InputError(f"--{option} says how to read files. Name them with --from.")
        if not (quiet or chose_engine or selection.has_duckdb()) and family.engine == "sqlite":
            console.print_message("DuckDB is not installed, so famsql uses SQLite.")
        if not is_question:
            interrupts.track_load_step(lambda: family.step)
        with family, console.progress(family.progress, hidden=quiet):
            if sources and not reads_sources:
                for note in family.read(sources, skip_errors=skip_errors, **reading):
                    console.print_message(note)
            with console.ignore_broken_pipe():
                function(Call(family, quiet, reading, output, sources, group), **given)

    shared = [parameter for option_set in option_sets for parameter in _parameters(option_set)]
    signature = inspect.Signature(_parameters(function)[1:] + shared)
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    COMMANDS[function.__name__] = run
    return function


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


_OF_A_QUESTION = (options.output, options.from_files, options.reading, options.store)
command = partial(_register, (options.reading, options.store))
command_without_reading = partial(_register, (options.store,))
question = partial(_register, _OF_A_QUESTION)
question_about_a_group = partial(_register, (options.group, *_OF_A_QUESTION))
