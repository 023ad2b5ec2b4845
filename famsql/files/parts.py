"""The names in a folder that holds one result in parts."""

import re
from collections.abc import Iterator
from itertools import takewhile

from famsql.files.places import Place

FINISHED = "_SUCCESS"
_OF_ANY_JOB = re.compile(r"part-([a-z]-)?\d+(-[0-9a-f-]{36}[\w.-]*|\.\w+)?|_SUCCESS|\..*\.crc")
_OF_PARQUET = re.compile(r"part-\d{5,}\.parquet|_SUCCESS|\..*\.crc")
_NUMBERED = re.compile(r"(part-(?:[a-z]-)?)(\d{5})([-.].*)?")
_ONE_TEXT = b"Joined in their order, these parts are one file.\n"


def of_hadoop(number: int) -> str:
    return f"part-r-{number:05}"


def of_parquet(number: int) -> str:
    return f"part-{number:05}.parquet"


def mark_finished(folder: Place) -> None:
    """Several parts of text are marked as such, so that no row at the top of one is taken for a header."""
    with (folder / FINISHED).open("wb") as mark:
        mark.write(_ONE_TEXT * (folder / of_hadoop(1)).exists())


def are_one_text(folder: Place) -> bool:
    if not (folder / FINISHED).is_file():
        return False
    with (folder / FINISHED).open("rb") as mark:
        return bool(mark.read(100) == _ONE_TEXT)


def is_of_a_job(file: Place) -> bool:
    return bool(_OF_ANY_JOB.fullmatch(file.name)) and not file.is_dir()


def is_parquet(place: Place) -> bool:
    """Whether it is a folder that famsql wrote in place of a Parquet file, and nothing has been added to."""
    if not (place.is_dir() and (place / of_parquet(0)).exists() and (place / FINISHED).exists()):
        return False
    return all(_OF_PARQUET.fullmatch(entry.name) and not entry.is_dir() for entry in place.iterdir())


def before(part: Place) -> Iterator[Place]:
    """The earlier parts of the same result, from the first."""
    if found := _NUMBERED.fullmatch(part.name):
        names = (f"{found[1]}{number:05}{found[3] or ''}" for number in range(int(found[2])))
        yield from takewhile(lambda one: one.is_file(), (part.parent / name for name in names))
