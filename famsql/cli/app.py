"""Build and run the Typer application, and turn errors into one-line messages and exit statuses."""

import io
import logging
import sys
import warnings
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

import famsql
from famsql.cli import commands, console, interrupts
from famsql.cli.registry import COMMANDS
from famsql.errors import FamsqlError, LockError
from famsql.text import first_line, without_passwords

REFUSED = 2  # the exit status after a FamsqlError
LOCKED = 75  # EX_TEMPFAIL in sysexits.h, which tells a scheduler to try again


def _hide_flag_types(parameters: list[Any]) -> list[Any]:
    """Blank the metavar of each flag, since Typer's help would show <bool> beside it."""
    for parameter in parameters:
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _hide_flag_types(super().get_params(ctx))


class _Group(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Run the command, and mask passwords in Typer's usage errors, which quote the arguments."""
        try:
            return super().invoke(ctx)
        except Exception as error:
            if isinstance(message := getattr(error, "message", None), str):
                error.message = without_passwords(message)  # type: ignore[attr-defined]
            raise

    def get_params(self, ctx: Any) -> list[Any]:
        return _hide_flag_types(super().get_params(ctx))


def _print_version(requested: bool) -> None:
    if requested:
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
    """Build the application. If `only` names a command, add just that one, since Typer inspects every option."""
    is_single_command = only in COMMANDS
    app = typer.Typer(
        cls=_Group,
        callback=_root,
        no_args_is_help=True,
        add_completion=not is_single_command,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for heading, names in commands.HELP_SECTIONS.items():
        for name in names:
            if name == only or not is_single_command:
                app.command(name, cls=_Command, rich_help_panel=heading)(COMMANDS[name])
    return app


def run() -> None:
    """Set up the streams, logging and signal handlers, and run the command in `sys.argv`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    logging.disable()  # libraries log tracebacks for errors that famsql reports in one line
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # libraries' warnings are meant for programmers, not for our users
    try:
        try:
            interrupts.install_handlers()
            _run_command()
        finally:
            interrupts.finish()
    except KeyboardInterrupt:  # the interrupt came just as the command ended
        interrupts.finish()


def _run_command() -> None:
    try:
        build(sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="famsql")
    except FamsqlError as refusal:
        _fail(refusal.message, LOCKED if isinstance(refusal, LockError) else REFUSED)
    except MemoryError:
        _fail("This needs more memory than there is. Close other programs, or lower --memory-limit.")
    except OSError as error:
        console.discard_output()
        _fail(f"Cannot write the result or a temporary file: {first_line(error)}. Make room there or in TMPDIR.")


def _fail(message: str, status: int = REFUSED) -> None:
    if not interrupts.received.is_set():  # a library may have turned the interrupt into an error of its own
        console.print_message(f"famsql: {message}")
    sys.exit(status)
