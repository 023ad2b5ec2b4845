"""The command line. It parses, calls the API and prints."""

import io
import logging
import sys
import warnings
from typing import Annotated

import typer

import famsql
from famsql.cli import commands, console, interrupts  # noqa: F401 (importing the commands registers them)
from famsql.cli.running import COMMANDS
from famsql.errors import FamsqlError
from famsql.text import first_line

REFUSED = 2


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
        callback=_root,
        no_args_is_help=True,
        add_completion=not alone,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, run in COMMANDS.items():
        if name == only or not alone:
            app.command(name)(run)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    interrupts.watch()
    logging.disable()  # libraries log tracebacks of what famsql reports in a line
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # and warn their programmers, not our users
    try:
        build(sys.argv[1] if sys.argv[1:] else None)(prog_name="famsql")
    except KeyboardInterrupt:
        sys.exit(interrupts.INTERRUPTED)
    except FamsqlError as refusal:
        _refuse(str(refusal))
    except MemoryError:
        _refuse("This needs more memory than there is. Ask about one PERSON, or a smaller file.")
    except OSError as error:
        console.discard_output()
        _refuse(f"Cannot write the result or a temporary file: {first_line(error)}. Make room there or in TMPDIR.")


def _refuse(message: str) -> None:
    console.tell(f"famsql: {message}")
    sys.exit(REFUSED)
