"""The names in a folder that holds one result in parts."""

import re

from famsql.files.places import Place

FINISHED = "_SUCCESS"
_OF_ANY_JOB = re.compile(r"part-([a-z]-)?\d+(-[0-9a-f-]{36}[\w.-]*|\.\w+)?|_SUCCESS|\..*\.crc")
_OF_PARQUET = re.compile(r"part-\d{5,}\.parquet|_SUCCESS|\..*\.crc")
_LATER_PART = re.compile(r"(part-(?:[a-z]-)?)(?!0{5})\d{5,}((?:\.\w+)*)")


def of_hadoop(number: int) -> str:
    return f"part-r-{number:05}"


def of_parquet(number: int) -> str:
    return f"part-{number:05}.parquet"


def mark_finished(folder: Place) -> None:
    (folder / FINISHED).open("wb").close()


def is_of_a_job(file: Place) -> bool:
    return bool(_OF_ANY_JOB.fullmatch(file.name)) and not file.is_dir()


def is_parquet(place: Place) -> bool:
    """Whether it is a folder that famsql wrote in place of a Parquet file, and nothing has been added to."""
    if not (place.is_dir() and (place / of_parquet(0)).exists() and (place / FINISHED).exists()):
        return False
    return all(_OF_PARQUET.fullmatch(entry.name) and not entry.is_dir() for entry in place.iterdir())


def first_of(part: Place) -> Place | None:
    """The first part of the same result, if this is a later one."""
    found = _LATER_PART.fullmatch(part.name)
    return first if found and (first := part.parent / f"{found[1]}00000{found[2]}").is_file() else None
