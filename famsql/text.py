"""Users' text: how a value becomes a cell, and how a cell is shown safely."""

import datetime
import json
import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

# White space, and the invisible marks that copying and old exports leave around a value.
PADDING = (
    " \t\n\r\x0b\x0c\x00\x1a\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000\ufeff\u200e\u200f"
    + "".join(map(chr, range(0x2000, 0x200C)))
)
_ACTS_ON_A_TERMINAL = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def clean(cell: str) -> str:
    """Trim and NFC-normalise: the only change that famsql makes to an id."""
    cell = cell.strip(PADDING)
    return cell if cell.isascii() else unicodedata.normalize("NFC", cell)


def cell_text(value: object) -> str:
    """Spell a typed value from a workbook, a frame or the like as the cell that a text file would hold."""
    if isinstance(value, str):
        return clean(value)
    if value is None or str(value != value) != "False":  # NaN, and pandas' NaT and NA
        return ""
    if type(value).__name__ == "bool":  # NumPy's too
        return str(value).lower()
    if isinstance(value, float | Decimal) and math.isfinite(value) and value == int(value):
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    if isinstance(value, bytes):
        return clean(value.decode())
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def bare(title: str) -> str:
    """A column's title without case, accents, punctuation or a remark in brackets."""
    title = re.sub(r"\(.*\)|\[.*\]", "", title[:200]) or title[:200]
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))


def printable(text: str) -> str:
    """Spell out control characters, so that they are seen and not obeyed."""
    if text.isprintable():
        return text
    return re.sub(_ACTS_ON_A_TERMINAL, lambda found: ascii(found[0])[1:-1], text)


def excerpt(text: str, length: int = 60) -> str:
    """Quote users' text for a message."""
    return "'" + printable(text if len(text) <= length else text[:length] + "...") + "'"


def first_few(items: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    rest = len(items) - most
    return separator.join(map(printable, items[:most])) + (f" and {rest:,} more" if rest > 0 else "")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def lifespan(born: int | None, died: int | None) -> str:
    if born is None:
        return "" if died is None else f"d. {died}"
    return f"b. {born}" if died is None else f"{born}–{died}"


def first_line(error: BaseException) -> str:
    """What another library's error says, without its SQL dump or stack."""
    said = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return printable(said.strip().split("\n")[0][:300].rstrip(".")) or type(error).__name__
