"""Recognise the columns that say when a row held: its START date, its END date, or a FLAG such as `is_current`."""

import re

from famsql.readers.table import Layout
from famsql.text import title_key

_PREFIX = "(dbt|fivetran|row|rec|record|dw|scd|sys)?"
_PERIOD = f"{_PREFIX}(valid|validity|effective|eff|active|gultig|gueltig)"
_WHEN = "(date|dt|at|on|time|datetime|timestamp|ts|datekey)"
END = re.compile(
    rf"{_PERIOD}(to|until|till|thru|through|end|bis){_WHEN}?|{_PREFIX}(end|ended|ends|expiry|expiration|expires|"
    rf"expired|to|thru|until){_WHEN}?|date(to|end|ended|until)|endda|datbi"
)
# Unlike a bare `start_date`, which may be the day of hiring, these surely date the row itself.
VALID_FROM = re.compile(rf"{_PERIOD}(from|since|start|begin|ab|von|{_WHEN}){_WHEN}?|begda|datab")
START = re.compile(rf"{VALID_FROM.pattern}|{_PREFIX}(start(ed|s)?|begin|from|since){_WHEN}?|date(from|start(ed)?)")
FLAG = re.compile(rf"{_PREFIX}(is)?(active|current|latest|valid|deleted)(flag|flg|ind|indicator|row|record|yn)?|status")
# What tables write for a period that has no end: a word, zeros, or a year from 3000 on (2958465 in a spreadsheet).
NEVER = re.compile(r"(?i)infinity|present|current|open|now|0+([-/.]0+)*|9999\d{4}|2958465|(.*[^\d:])?[3-9]\d{3}(\D.*)?")


def titled(layout: Layout, pattern: re.Pattern[str]) -> list[int]:
    """Return the positions of the attributes whose titles fit the pattern. A herd's `status` is no such flag."""
    keys = {number: title_key(layout.title(number)) for number in layout.columns_with("attribute")}
    fitting = [number for number, key in keys.items() if pattern.fullmatch(key)]
    return [number for number in fitting if keys[number] != "status" or layout.has_one_parent_column]
