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
START = re.compile(
    rf"{_PERIOD}(from|since|start|begin|ab|von|{_WHEN}){_WHEN}?|{_PREFIX}(start|started|starts|begin|from|since)"
    rf"{_WHEN}?|date(from|start|started)|begda|datab"
)
FLAG = re.compile(rf"{_PREFIX}(is)?(active|current|latest|valid|deleted)(flag|flg|ind|indicator|row|record|yn)?|status")


def titled(layout: Layout, pattern: re.Pattern[str]) -> list[int]:
    """Return the positions of the attributes whose titles fit END, START or FLAG. A herd's `status` is no such flag."""
    keys = {number: title_key(layout.title(number)) for number in layout.columns_with("attribute")}
    return [
        n for n, key in keys.items() if pattern.fullmatch(key) and (key != "status" or layout.has_one_parent_column)
    ]
