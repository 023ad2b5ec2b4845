"""Text helpers: convert values to cells (their text form), compare names, and show users' text safely in messages."""

import datetime
import json
import math
import re
import unicodedata
from collections.abc import Collection, Container, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import count
from typing import Any

# White space, and the invisible marks that copying and old exports leave around a value.
PADDING = (
    " \t\n\r\x0b\x0c\x00\x1a\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000\ufeff\u200e\u200f"
    + "".join(map(chr, range(0x2000, 0x200C)))
)
# From these sizes up, floats skip whole numbers. Such values are written with an exponent, which in an id is an error.
EXACT_FLOATS, EXACT_DOUBLES = 2**24, 2**53
ACCENTS = "[\u0300-\u036f]"
BETWEEN_WORDS = r"[\s,;/_()–]+"  # what separates the words of a name in a search
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "’": "'", "æ": "ae", "œ": "oe", "ß": "ss", "ς": "σ"}
_TO_PLAIN_LETTERS = str.maketrans(PLAIN_LETTERS)
_ACTS_ON_A_TERMINAL = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_BEFORE_A_PASSWORD = r"(\w:/{1,2}[^:/\s]*:)"
_PASSWORD = re.compile(
    rf"{_BEFORE_A_PASSWORD}\S+(?=@)|(\b\w++:)(?!/)\S+(?=@[\w.-]+(?::\d+)?/)|(\bpassword=)(?:'[^']*'|[^\s&]+)",
    re.IGNORECASE,
)


def clean(cell: str) -> str:
    """Trim and NFC-normalise: the only change that famsql makes to an id."""
    cell = cell.strip(PADDING)
    return cell if cell.isascii() else unicodedata.normalize("NFC", cell)


def cell_text(value: object) -> str:
    """Return a typed value from a workbook, a frame or the like as the text that a CSV file would hold."""
    if isinstance(value, str):
        return clean(value)
    if type(value).__module__ == "numpy":
        return cell_text(_from_numpy(value))
    if value is None or type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float | Decimal):
        return _number_text(value, EXACT_DOUBLES)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    if isinstance(value, bytes):
        return clean(value.decode())
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def _from_numpy(value: Any) -> object:
    """Convert a NumPy value to a Python value, or straight to text for float32 and times."""
    if type(value).__name__ == "float32":
        return _number_text(float(str(value)), EXACT_FLOATS)
    return str(value) if value.dtype.kind in "mM" and not value.ndim else value.tolist()


def _number_text(value: float | Decimal, exact_below: int) -> str:
    if value != value:  # NaN
        return ""
    if not math.isfinite(value) or value != int(value):
        return f"{value:f}" if isinstance(value, Decimal) else str(value)
    return f"{value:.16E}" if isinstance(value, float) and abs(value) >= exact_below else str(int(value))


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    """Return a column's title without case, accents, punctuation or a remark in brackets."""
    title = re.sub(r"\(.*\)|\[.*\]", "", title[:200]) or title[:200]
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))


def folded(text: str) -> str:
    """Return a name without case or accents, for comparing."""
    without_accents = re.sub(ACCENTS, "", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", without_accents).translate(_TO_PLAIN_LETTERS)


def matching_title(title: str, known: Collection[str]) -> str:
    """Return the `known` title that equals this one apart from case, or else the title itself."""
    return title if title in known else min((name for name in known if name.lower() == title.lower()), default=title)


def natural_order(text: str) -> tuple[str, str]:
    """Return a key that sorts the numbers in a text by their value, so that I9 comes before I10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text), text


def spare_names(start: str, taken: Container[str]) -> Iterator[str]:
    """Yield `start` with 1, 2, 3 and so on appended, skipping the names that are `taken`."""
    return (name for number in count(1) if (name := f"{start}{number}") not in taken)


def is_valid(text: str) -> bool:
    """Return whether the text is free of NULs and of lone surrogates, which a terminal that is not UTF-8 may cause."""
    return not re.search("[\ud800-\udfff\0]", text)


def printable(text: str) -> str:
    """Escape control characters, so that a terminal shows them and does not act on them."""
    if text.isprintable():
        return text
    return re.sub(_ACTS_ON_A_TERMINAL, lambda found: ascii(found[0])[1:-1], text)


def without_passwords(text: str) -> str:
    """Replace the password in any URI or connection string in the text with ***, even in a mistyped one."""
    return _PASSWORD.sub(lambda found: "".join(filter(None, found.groups())) + "***", text)


def excerpt(text: str, length: int = 60) -> str:
    """Quote a user's text for a message: shortened, escaped, and without passwords."""
    # In one value, unlike a whole message, a password may even hold spaces.
    text = without_passwords(re.sub(rf"{_BEFORE_A_PASSWORD}.*(?=@)", r"\1***", text[:2_000]))
    return "'" + printable(text if len(text) <= length else text[:length] + "...") + "'"


def first_few(items: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    """Join the first `most` items for a message, and say how many more there are."""
    rest = len(items) - most
    return separator.join(map(printable, items[:most])) + (f" and {rest:,} more" if rest > 0 else "")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def lifespan(born: int | None, died: int | None) -> str:
    if born is None:
        return "" if died is None else f"d. {died}"
    return f"b. {born}" if died is None else f"{born}–{died}"


def first_line(error: BaseException) -> str:
    """Return the first line of another library's error, without its SQL dump or stack trace."""
    message = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return printable(message.strip().split("\n")[0][:300].rstrip(".")) or type(error).__name__
