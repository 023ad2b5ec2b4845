"""Convert dates in GEDCOM's Julian, Hebrew and French Republican calendars to Gregorian day numbers."""

import re

from famsql import days

NAMED = re.compile(r"(?:@#D(?P<escape>[^@]+)@ ?|(?P<word>GREGORIAN|JULIAN|HEBREW|FRENCH_R|_\w+) )(?P<date>.+)")
_JULIAN_DAY_OF_DAY_0 = 1_721_424.5
# In the order of convertdate's numbers.
_HEBREW = ("NSN", "IYR", "SVN", "TMZ", "AAV", "ELL", "TSH", "CSH", "KSL", "TVT", "SHV", "ADR", "ADS")
_FRENCH = ("VEND", "BRUM", "FRIM", "NIVO", "PLUV", "VENT", "GERM", "FLOR", "PRAI", "MESS", "THER", "FRUC", "COMP")
_LAST_FRENCH_YEAR = 100


def from_julian(written: int) -> int:
    """Return the true day number of a Julian date, given the number that it has when read as Gregorian."""
    from convertdate import julian

    year, month, day = days.parts(written)
    return int(julian.to_jd(year + (year < 0), month, day) - _JULIAN_DAY_OF_DAY_0)


def span(calendar: str, text: str) -> tuple[int, int] | None:
    """Return the first and last day of a Hebrew or French Republican date, or None if it is neither."""
    from convertdate import french_republican, hebrew

    is_hebrew, is_french = calendar == "HEBREW", calendar in ("FRENCH R", "FRENCH_R")
    months, new_year, to_jd = (_HEBREW, 7, hebrew.to_jd) if is_hebrew else (_FRENCH, 1, french_republican.to_jd)
    found = re.fullmatch(rf"(?:(?:([12]?\d|30) )?({'|'.join(months)}) )?([1-9]\d{{0,3}})", text)
    if not found or not (is_hebrew or (is_french and int(found[3]) <= _LAST_FRENCH_YEAR)):
        return None
    year = int(found[3])
    month = months.index(found[2]) + 1 if found[2] else new_year
    if is_hebrew:  # a common year has one Adar
        month = min(month, hebrew.year_months(year))
    first, last = to_jd(year, month, 1), to_jd(year + 1, new_year, 1) - 1
    if found[1]:
        first = last = first + int(found[1]) - 1
    elif found[2]:
        last = min(last, first + (hebrew.month_length(year, month) if is_hebrew else 30) - 1)
    return int(first - _JULIAN_DAY_OF_DAY_0), int(last - _JULIAN_DAY_OF_DAY_0)
