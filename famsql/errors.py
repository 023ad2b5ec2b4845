"""The exceptions that famsql raises. Each message says what is wrong, where, and what to do."""

from famsql.text import without_passwords


class FamsqlError(Exception):
    """The base of all famsql's errors. The CLI prints the `message`, and exits with status 2.

    The `message` names the options of the command line, where `str()` names the parameters of the Python API.
    """

    def __init__(self, message: str) -> None:
        self.message = without_passwords(message)
        super().__init__(self.message)

    def __str__(self) -> str:
        from famsql.keywords import for_python

        return for_python(self.message)


class InputError(FamsqlError):
    """A source is missing, unreadable or ambiguous, or its rows hold errors."""


class StoreError(FamsqlError):
    """The store is missing, locked, damaged or not famsql's, or its engine cannot run."""


class LockError(StoreError):
    """Another writer has locked the store, or a database to be loaded. It may work later, so the CLI exits with 75."""


class PersonError(FamsqlError):
    """A PERSON matches nobody, or several people."""


class QueryError(FamsqlError):
    """A question cannot be answered as it was asked."""


class OutputError(FamsqlError):
    """A result cannot be written where, or in the format, it was asked for."""
