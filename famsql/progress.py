"""The steps of a running command, as the progress line names them."""

from enum import StrEnum


class Step(StrEnum):
    WORKING = "Working"
    READING = "Reading"
    CHECKING = "Checking rows"
    MERGING = "Merging links"
    CYCLES = "Looking for cycles"
    SAVING = "Saving"
    COMMITTING = "Committing"
    STORED = "Stored"
