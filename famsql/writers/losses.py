"""`Losses`: what a pedigree format cannot hold, which is an error or, with --lossy, a note."""

from collections.abc import Sequence

from famsql.errors import OutputError
from famsql.text import first_few


class Losses:
    """Handles data that a format cannot hold: it raises an error or, with --lossy (`accepted`), collects a note."""

    def __init__(self, format: str, accepted: bool) -> None:
        self.format = format
        self._accepted = accepted
        self.notes: list[str] = []

    def add(self, people: Sequence[str], what: str, fallback: str) -> None:
        """Report that the format cannot hold `what` for these people, if any. The file then has `fallback`."""
        if people:
            problem = f"{self.format} cannot hold {what}: {first_few(people)}."
            self.raise_or_note(problem, "Correct the pedigree", fallback)

    def raise_or_note(self, problem: str, fix: str, fallback: str) -> None:
        """Raise an error that suggests `fix`. With --lossy, note instead that the file has `fallback`."""
        if not self._accepted:
            raise OutputError(f"{problem} {fix}, or add --lossy to have {fallback}.")
        self.notes.append(f"{problem} The file has {fallback}.")
