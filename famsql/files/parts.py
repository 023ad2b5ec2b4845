"""Names and recognises the files in a Hadoop-style output folder: numbered `part-*` files, and a `_SUCCESS` file."""

import re
from collections.abc import Iterator
from itertools import takewhile

from famsql.files.places import Place

FINISHED = "_SUCCESS"
_JOB_FILE_NAME = re.compile(r"part-([a-z]-)?\d+(-[0-9a-f-]{36}[\w.-]*|\.\w+)?|_SUCCESS|\..*\.crc")
_PARQUET_FILE_NAME = re.compile(r"part-\d{5,}\.parquet|_SUCCESS|\..*\.crc")
_NUMBERED_PART = re.compile(r"(part-(?:[a-z]-)?)(\d{5})([-.].*)?")
_ONE_TEXT_NOTE = b"Joined in their order, these parts are one file.\n"


def text_name(number: int) -> str:
    return f"part-r-{number:05}"


def parquet_name(number: int) -> str:
    return f"part-{number:05}.parquet"


def mark_finished(folder: Place) -> None:
    """Write `_SUCCESS`. For several text parts it notes that they are one file, so that only the first has a header."""
    with (folder / FINISHED).open("wb") as mark:
        if (folder / text_name(1)).exists():
            mark.write(_ONE_TEXT_NOTE)


def are_one_text(folder: Place) -> bool:
    """Return whether `mark_finished` noted that the folder's parts are one text file."""
    if not (folder / FINISHED).is_file():
        return False
    with (folder / FINISHED).open("rb") as mark:
        return bool(mark.read(100) == _ONE_TEXT_NOTE)


def is_job_output(file: Place) -> bool:
    """Return whether this is a file that a Hadoop or Spark job would write, going by its name."""
    return bool(_JOB_FILE_NAME.fullmatch(file.name)) and not file.is_dir()


def is_parquet(place: Place) -> bool:
    """Return whether this is a folder that famsql wrote in place of a Parquet file, with nothing added since."""
    if not (place.is_dir() and (place / parquet_name(0)).exists() and (place / FINISHED).exists()):
        return False
    return all(_PARQUET_FILE_NAME.fullmatch(entry.name) and not entry.is_dir() for entry in place.iterdir())


def earlier_parts(part: Place) -> Iterator[Place]:
    """Yield the earlier parts of the same result, from the first up to any that is missing."""
    if found := _NUMBERED_PART.fullmatch(part.name):
        names = (f"{found[1]}{number:05}{found[3] or ''}" for number in range(int(found[2])))
        yield from takewhile(lambda earlier: earlier.is_file(), (part.parent / name for name in names))
