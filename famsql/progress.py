"""What a family is busy with, in the words of the progress line."""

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
