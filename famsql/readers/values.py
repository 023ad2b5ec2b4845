"""What the words in cells mean: sexes, roles, kinds and years."""

import re
import unicodedata
from collections.abc import Collection

from famsql.readers import markers

_NO_YEAR_FROM = 3000  # such as 9999 for unknown, or 9803 for March 1998


def _by_word(meanings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


_SEXES = _by_word(
    {
        "M": "1 m male man boy bull steer ram boar stallion gelding colt männlich homme masculino ♂ 男",
        "F": "2 f female woman girl cow heifer ewe sow gilt mare filly bitch weiblich femme femenino ♀ 女",
        "": "0 3 9 -1 -9 u x n und other undetermined",
    }
)
_ROLES = _by_word({"father": "father sire dad", "mother": "mother dam mom mum", "": "parent"})
_KINDS = _by_word(
    {
        "birth": "birth biological natural",
        "adopted": "adopted adoptive adoption",
        "foster": "foster fostered",
        "step": "step stepchild",
        "other": "other",
    }
)


def _look_up(meanings: dict[str, str], word: str) -> str | None:
    return "" if word in markers.WORDS else meanings.get(word.casefold().removesuffix(".0"))


def sex(word: str) -> str | None:
    """M, F, "" where the word says that it is not known, or None where it is not understood."""
    return _look_up(_SEXES, word)


def role(word: str) -> str | None:
    return _look_up(_ROLES, word)


def kind(word: str) -> str | None:
    return _look_up(_KINDS, word)


def year(date: str) -> int | None:
    """The year, from any spelling of a date that shows it. Of a range, the first."""
    found = _number_of_year(date)
    return None if found is None or found >= _NO_YEAR_FROM or found in (-99, -999, -9999) else found


def _number_of_year(date: str) -> int | None:
    date = unicodedata.normalize("NFKC", date[:200])
    if re.fullmatch(r"-?\d{1,4}(\.0)?", date):
        return None if date in markers.NUMBERS else int(float(date)) or None
    if before_christ := re.search(
        r"(?<!\d)(\d{1,4})(?:-\d\d-\d\d)?\s*\(?B\.?\s?C\b", date.upper().replace("BCE", "BC")
    ):
        return -int(before_christ[1])
    if packed := re.fullmatch(r"([12]\d{3})[01]\d[0-3]\d(\.0|T.*)?|[0-3]\d[0-3]\d([12]\d{3})", date):
        return int(packed[1] or packed[3])
    found = re.search(r"(^-)?(?<!\d)(\d{4})(?!\d)", date) or re.search(r"(^-)?(?<![\d.:,])(\d{3})(?![\d,])", date)
    return (int(found[2]) * (-1 if found[1] else 1) or None) if found else None


def shortened_years(dates: Collection[str]) -> set[str]:
    """Those of a table's dates that are years without a century, such as 98 and 01.

    They are taken as they stand only beside other years of antiquity, or where none has two digits.
    """
    short = {date for date in dates if re.fullmatch(r"\d\d?(\.0)?", date) and year(date)}
    others = [found for date in dates if date not in short and (found := year(date))]
    is_ancient = any(found < 1000 for found in others)
    return (
        short if not is_ancient and (others or short == {"1"} or any(date[1:2].isdigit() for date in short)) else set()
    )
