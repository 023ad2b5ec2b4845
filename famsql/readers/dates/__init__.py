"""Parse a date from a table or a GEDCOM file into the first and last day that it allows, and its year if it has one.

GEDCOM's own date parsers take neither version 7 nor what people type, so only the calendars come from a library.
"""

import re
import unicodedata
from collections.abc import Collection

from famsql import days
from famsql.readers.dates.points import NUMERIC, Date, Style, point

__all__ = ["Date", "Style", "read", "read_all", "read_as_gedcom", "style_of_table", "without_phrase"]

ABOUT_YEARS = 10  # "about 1900" allows this many years on either side
_PHRASE = re.compile(r"(.*?) ?\((?!B\.?C)(.*)\)")
_ABOUT = re.compile(
    r"(?:(?:ABT|ABOUT|EST|ESTIMATED|CAL|CALC|CALCULATED|CIRCA|CIR|CA|C|APPROX|AROUND|UM|VERS|ENV|HACIA|OMSTREEKS"
    r"|OMKRING|OMKR|OMK|OKOŁO|OK|ETWA|ENVIRON|PROBABLY|PROB)"
    r"(?![A-Z])\.?|[~≈±?]) ?(.+)|(.+?) ?(?:\?|(?:ABT|ABOUT|CIRCA|APPROX|EST|CA|PROBABLY)\.?)"
)
_OPEN = re.compile(
    r"(?:(?P<before>BEF|BEFORE|BFR|PRE|ANTE|PRIOR TO|VOR|AVANT|ANTES DE|VOOR|FØR|FÖRE|PRZED|PRIMA DEL|<(?!=))"
    r"|(?P<after>AFT|AFTER|POST|NACH|APRÈS|APRES|NA|EFTER|ETTER|PO|DOPO|DESPUÉS DE|DEPOIS DE|>(?!=))"
    r"|(?P<until>TO|BY|UNTIL|BIS|<=|≤)|(?P<since>FROM|SINCE|>=|≥))(?![A-Z])[-. ]*(?P<date>.+)"
)
_RANGE = re.compile(
    r"(?:(?:BET|BETW|BETWEEN|BTW|FROM|ZWISCHEN|ENTRE)\.? )?(.+?) (?:AND|TO|OR|&|UND|ET|[-–—]) (.+)"
    r"|(?:BET\.? |BETWEEN )?(.*\d{4}) ?[-–—] ?(.*\d{4})"
)
_DECADE = re.compile(r"([12]\d)(?:00'?S|[-?X_*]{2})|((?:1\d|20)\d)(?:0'?S|[-?X_*])")  # or a century
_SPACED_DAY = re.compile(r"\d{4} - \d\d - \d\d?|.* - \d+:[\d:]+")  # a day or its time, which only looks like a range
_BLANKS = re.compile(r"^(?:[?_]{2,}[-/. ]+)+")  # for a day or month that is not known, as in ??/??/1850
_AGE = re.compile(r"AGED? \d+")
_LONGEST_DATE = 200  # characters, without a phrase
_END_OF_ANTIQUITY = 500
# Three digits, a minus sign, an era, a century such as 18--, or the French Republic's count of years.
_HAS_A_WHOLE_YEAR = re.compile(r"(?i)\d{3}|^-|(?<![A-Z])(?:A\.?D|B\.? ?C|C\.?E)|\d[-?X_*]{2}|FRENCH")


def read(text: str, style: Style) -> Date | None:
    """Parse a date. Return None if it is not one, or has an unknown word that may change its meaning."""
    text = " ".join(unicodedata.normalize("NFKC", text).upper().split())
    if text.startswith("INT "):  # GEDCOM's interpreted date, whose phrase is only what the source said
        text = without_phrase(text)
    if len(text) > _LONGEST_DATE:
        return None
    text = _BLANKS.sub("", text)
    if plain := point(text, style, strict=True):
        return plain
    if not (phrased := _PHRASE.fullmatch(text)):
        return _parse_qualified(text, style, strict=False)
    date, phrase = phrased.groups()
    if not date:  # programs put brackets round whatever they cannot read
        return _parse_qualified(phrase, style, strict=True)
    if _AGE.fullmatch(phrase):
        return _parse_qualified(date, style, strict=False)
    if _ABOUT.fullmatch(f"{phrase} 1") and _ABOUT.fullmatch(date):  # both say that it is an estimate
        return _parse_qualified(date, style, strict=False)
    return _parse_qualified(f"{phrase} {date}", style, strict=False)  # as in `1800 (before)`


def read_all(texts: Collection[str], style: Style) -> dict[str, Date | None]:
    """Parse the dates of one source. One whose year seems to have lost its century is None."""
    shortened = _shortened_years(texts, whole_years=style.whole_years)
    return {text: None if text in shortened else read(text, style) for text in texts}


def read_as_gedcom(text: str) -> Date | None:
    """Parse a date whose year is complete however short it is, as in GEDCOM."""
    return read(text, Style(whole_years=True))


def without_phrase(text: str) -> str:
    """Return only the date of GEDCOM's `INT date (phrase)`. Any other text is returned as it is."""
    return text[4:].partition("(")[0].strip() if text.upper().startswith("INT ") else text


def _parse_qualified(text: str, style: Style, *, strict: bool) -> Date | None:
    """Parse a date that may be a decade, a range, an estimate, or open at one end as `BEF 1900` is."""
    if decade := _DECADE.fullmatch(text):
        first, last = (int((decade[1] or decade[2]).ljust(4, digit)) for digit in "09")
        return _between(days.number(first, 1, 1), days.number(last, 12, 31))
    if estimate := re.fullmatch(r"<(.+)>|\[(.+)\]", text):  # as FamilySearch and archives write an estimate
        return _widen_to_estimate(_parse_qualified(estimate[1] or estimate[2], style, strict=True))
    if (found := _RANGE.fullmatch(text)) and not _SPACED_DAY.fullmatch(text):
        ends = [_parse_qualified(end, style, strict=True) for end in _complete_range(*filter(None, found.groups()))]
        allowed = [day for end in ends if end for day in (end.first, end.last) if day is not None]
        return _between(min(allowed), max(allowed)) if len(allowed) == 4 else None
    if found := _OPEN.fullmatch(text):
        return _parse_open_ended(found, style, strict)
    if found := _ABOUT.fullmatch(text):
        return _widen_to_estimate(_parse_qualified(found[1] or found[2], style, strict=strict))
    return point(text, style, strict=strict)


def _complete_range(start: str, end: str) -> tuple[str, str]:
    """Fill in what one end of a range leaves to the other, as in `BET 3 AND 5 MAR 1900` or `1950 TO 85`."""
    if (year := re.search(r"\d{4}$", start)) and re.fullmatch(r"\d\d", end):
        later = int(year[0][:2] + end)
        return start, str(later if later >= int(year[0]) else later + 100)
    own, whole = start.split(), end.split()
    is_a_day = re.fullmatch(r"\d\d?", start) and len(whole) == 3
    if is_a_day or re.fullmatch(r"(\d\d? )?[A-Z]{3,9}", start):
        return " ".join(own + whole[-2 if is_a_day else -1 :]), end
    return start, end


def _between(first: int, last: int) -> Date:
    year = days.parts(first)[0]
    return Date(year if year == days.parts(last)[0] else None, first, last)


def _parse_open_ended(found: re.Match[str], style: Style, strict: bool) -> Date | None:
    date = _parse_qualified(found["date"], style, strict=strict)
    if not date or date.first is None or date.last is None:
        return None
    is_loose = style.bounds_are_included or (date.last - date.first) > days.A_YEAR + 1
    if found["before"] or found["until"]:
        return Date(None, None, date.last if found["until"] or is_loose else date.first - 1)
    return Date(None, date.first if found["since"] or is_loose else date.last + 1, None)


def _widen_to_estimate(date: Date | None) -> Date | None:
    if not date or date.first is None or date.last is None:
        return date
    first, last = days.parts(date.first)[0] - ABOUT_YEARS, days.parts(date.last)[0] + ABOUT_YEARS
    return Date(date.year, days.number(first or -1, 1, 1), days.number(last or 1, 12, 31))


def style_of_table(dates: Collection[str]) -> Style:
    """Work out whether a table puts the day first: `13/02/2020` shows how to read `01/02/2020` beside it."""
    numbers = [(int(found[1]), int(found[3])) for date in dates if (found := NUMERIC.fullmatch(date))]
    day_first, month_first = (any(pair[place] > 12 >= pair[1 - place] for pair in numbers) for place in (0, 1))
    return Style(day_first=day_first if day_first != month_first else None)


def _shortened_years(dates: Collection[str], *, whole_years: bool) -> set[str]:
    """Return the dates of one source whose years lack a century, such as `98` and `12 MAR 85`.

    Return none if the short years look real: other dates are ancient, or all dates are short and of single digits.
    """
    style = Style(whole_years=whole_years)
    short = {date for date in dates if not _HAS_A_WHOLE_YEAR.search(date) and read(date, style)}
    if not short:
        return short
    others = [found.year for date in dates if date not in short and (found := read(date, style)) and found.year]
    is_ancient = any(year < _END_OF_ANTIQUITY for year in others)
    is_shortened = others or short == {"1"} or any(re.search(r"\d\d", date) for date in short)
    return short if is_shortened and not is_ancient else set()
