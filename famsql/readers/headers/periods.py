"""Recognise the columns that say when a row was valid: its START, its END, or a FLAG such as `is_current`.

The titles `endda`, `datbi`, `begda` and `datab` are SAP's.
"""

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
START = re.compile(
    rf"{_PERIOD}(from|since|start|begin|ab|von|{_WHEN}){_WHEN}?|{_PREFIX}(start|started|starts|begin|from|since)"
    rf"{_WHEN}?|date(from|start|started)|effective|(asof|snapshot){_WHEN}?|begda|datab"
)
FLAG = re.compile(rf"{_PREFIX}(is)?(active|current|latest|valid|deleted)(flag|flg|ind|indicator|row|record|yn)?|status")
# What tables write for a period that has no end: a word, zeros, or a year from 3000 on (2958465 in a spreadsheet).
OPEN_END = re.compile(
    r"(?i)infinity|present|current|open|now|0+([-/.]0+)*|9999\d{4}|2958465|(.*[^\d:])?[3-9]\d{3}(\D.*)?"
)


def columns_matching(layout: Layout, pattern: re.Pattern[str]) -> list[int]:
    """Return the attributes whose titles fit, by position. `status` counts only beside one parent column."""
    keys = {number: title_key(layout.title(number)) for number in layout.columns_with("attribute")}
    fitting = [number for number, key in keys.items() if pattern.fullmatch(key)]
    return [number for number in fitting if keys[number] != "status" or layout.has_one_parent_column]
