"""Recognise the titles of columns about a couple: `spouse`, `wife`, `Partner 2` or `Date married`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from famsql.text import title_key

_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "1st": "1", "2nd": "2", "3rd": "3", "4th": "4"}
_ORDINAL = f"({'|'.join(_ORDINALS)})?"
_SPOUSE = re.compile(rf"{_ORDINAL}(spouse|husband|wife|wive|partner|marriedto)s?(\d*)(?:id|no|nr|number|names?)?(\d*)")
_EVENT = re.compile(
    rf"{_ORDINAL}(?:date|year)?(?:of)?(married|marriage|marr|wedding|wed|divorced?|div)(\d*)(?:date|year|yr|on|in)?(\d*)"
)
_MEANINGS = {"wiv": "wife", "wif": "wife", "hus": "husband", "par": "partner", "div": "divorce"}  # by the first letters


class Column(NamedTuple):
    meaning: str  # spouse, husband, wife or partner, or else the event: marriage or divorce
    number: str  # that of `Spouse 2` and `Married 2`, which belong together

    @property
    def is_event(self) -> bool:
        return self.meaning in ("marriage", "divorce")


def column_for(title: str) -> Column | None:
    for pattern, usual in ((_SPOUSE, "spouse"), (_EVENT, "marriage")):
        if found := pattern.fullmatch(title_key(title)):
            ordinal, word, before, after = found.groups()
            return Column(_MEANINGS.get(word[:3], usual), _ORDINALS.get(ordinal) or before or after or "1")
    return None


def names_a_spouse(title: str) -> bool:
    return bool((column := column_for(title)) and not column.is_event)


def spouse_columns(titles: Sequence[str], among: Sequence[int]) -> tuple[int, ...]:
    """Return the positions, `among` some, of the spouses. `Spouse name` gives way to `Spouse` or `Spouse ID`."""
    spouses = [number for number in among if names_a_spouse(titles[number])]
    by_id = {column_for(titles[number]) for number in spouses if "name" not in title_key(titles[number])}
    return tuple(n for n in spouses if "name" not in title_key(titles[n]) or column_for(titles[n]) not in by_id)
