"""The Typer application, and what becomes of errors."""

import io
import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

import famsql
from famsql.cli import commands, console, interrupts
from famsql.cli.registry import COMMANDS
from famsql.errors import FamsqlError, LockError
from famsql.text import first_line, without_passwords

REFUSED = 2
LOCKED = 75  # EX_TEMPFAIL in sysexits.h, which tells a scheduler to try again


def _untyped_flags(parameters: list[Any]) -> list[Any]:
    """Typer would show <bool> beside each."""
    for parameter in parameters:
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    return parameters


@contextmanager
def _usage_without_passwords() -> Iterator[None]:
    """Typer's own refusals quote the arguments."""
    try:
        yield
    except Exception as error:
        if isinstance(message := getattr(error, "message", None), str):
            error.message = without_passwords(message)  # type: ignore[attr-defined]
        raise


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _untyped_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with _usage_without_passwords():
            return super().invoke(ctx)

    def get_params(self, ctx: Any) -> list[Any]:
        return _untyped_flags(super().get_params(ctx))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"famsql {famsql.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Load child-parent records into DuckDB, and ask who descends from whom.

    Start with: famsql load FILE && famsql grandparents
    """


def build(only: str | None = None) -> typer.Typer:
    """Typer examines every option of every command that it is given, so a known command is given alone."""
    alone = only in COMMANDS
    app = typer.Typer(
        cls=_Group,
        callback=_root,
        no_args_is_help=True,
        add_completion=not alone,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for purpose, names in commands.PURPOSES.items():
        for name in names:
            if name == only or not alone:
                app.command(name, cls=_Command, rich_help_panel=purpose)(COMMANDS[name])
    return app


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    logging.disable()  # libraries log tracebacks of what famsql reports in a line
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # and warn their programmers, not our users
    try:
        try:
            interrupts.watch()
            _run_command()
        finally:
            interrupts.conclude()
    except KeyboardInterrupt:  # it came just as the command ended
        interrupts.conclude()


def _run_command() -> None:
    try:
        build(sys.argv[1] if sys.argv[1:] else None)(prog_name="famsql")
    except FamsqlError as refusal:
        _refuse(str(refusal), LOCKED if isinstance(refusal, LockError) else REFUSED)
    except MemoryError:
        _refuse("This needs more memory than there is. Close other programs, or lower --memory-limit.")
    except OSError as error:
        console.discard_output()
        _refuse(f"Cannot write the result or a temporary file: {first_line(error)}. Make room there or in TMPDIR.")


def _refuse(message: str, status: int = REFUSED) -> None:
    if not interrupts.heard.is_set():  # a library may have turned the interrupt into an error of its own
        console.tell(f"famsql: {message}")
    sys.exit(status)
