"""Recognise the titles of columns about a couple: `spouse`, `wife`, `Partner 2` or `Date married`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from famsql.text import title_key

_SPOUSE = re.compile(r"(spouse|husband|wife|wive|partner)s?(\d*)(id|no|nr|number|names?)?(\d*)")
_EVENT = re.compile(r"(?:date|year)?(?:of)?(married|marriage|wedding|divorced?)(\d*)(?:date|year|on|in)?(\d*)")


class Column(NamedTuple):
    meaning: str  # spouse, husband, wife or partner, or else the event: marriage or divorce
    number: str  # that of `Spouse 2` and `Married 2`, which belong together

    @property
    def is_event(self) -> bool:
        return self.meaning in ("marriage", "divorce")


def column_for(title: str) -> Column | None:
    if found := _SPOUSE.fullmatch(key := title_key(title)):
        return Column(found[1].replace("wive", "wife"), found[2] or found[4] or "1")
    if found := _EVENT.fullmatch(key):
        return Column("divorce" if "divorce" in key else "marriage", found[2] or found[3] or "1")
    return None


def names_a_spouse(title: str) -> bool:
    return bool((column := column_for(title)) and not column.is_event)


def spouse_columns(titles: Sequence[str], among: Sequence[int]) -> tuple[int, ...]:
    """Return the positions, `among` some, of the spouses. `Spouse name` gives way to `Spouse` or `Spouse ID`."""
    spouses = [number for number in among if names_a_spouse(titles[number])]
    by_id = {column_for(titles[number]) for number in spouses if "name" not in title_key(titles[number])}
    return tuple(n for n in spouses if "name" not in title_key(titles[n]) or column_for(titles[n]) not in by_id)
