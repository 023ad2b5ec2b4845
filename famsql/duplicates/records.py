"""Fetch everyone as a `Record`: their names, sex and dates, and their parents, partners and children."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import permutations

from famsql import days
from famsql.duplicates import names
from famsql.duplicates.names import Name
from famsql.readers.dates import Date
from famsql.sql.query import Query
from famsql.store import metadata
from famsql.store.session import Session

PARENTS = ("father", "mother", "parent")
# By how many years someone's relatives are older, on average.
_YEARS_OLDER = {**dict.fromkeys(PARENTS, 30), "partner": 0, "child": -30}
_AGE_AT_DEATH = 45
# Words without digits, and perhaps a number in brackets that tells namesakes apart.
_NAME_AS_ID = re.compile(r"([^\d(/]+?)(?: ?\(\d+\))?")


@dataclass(slots=True, eq=False)
class Record:
    position: int  # in the order of the ids, so that every engine gives the same pairs
    id: str
    source: int  # the first that has a row for them, or else a relative's; -1 if there is none
    has_row: bool
    sex: str | None
    names: list[Name]  # the main one first, which may have no words
    birth: Date | None = None
    death: Date | None = None
    birth_year: float | None = None  # the year of birth, or a guess at it
    relatives: dict[str, list["Record"]] = field(default_factory=dict)  # by a relation of _YEARS_OLDER

    def parents(self) -> list["Record"]:
        return [parent for relation in PARENTS for parent in self.relatives.get(relation, ())]


def fetch(session: Session) -> list[Record]:
    session.refuse_if_too_large_to_fetch(suggest_group=False)
    prefixes = {source.prefix for source in metadata.sources(session.engine)}
    records = {}
    for position, (number, id, name, sex, source, is_unnamed) in enumerate(session.ask("duplicates/people")):
        parsed = names.parse(name or _id_as_name(metadata.without_prefix(id, prefixes)), is_unnamed=bool(is_unnamed))
        has_row = source is not None and source >= 0
        records[number] = Record(position, id, source if has_row else -1, has_row, sex, [parsed])
    for number, name in sorted(session.engine.rows(Query("SELECT person, name FROM famsql_other_names"))):
        _add_name(records[number], names.parse(name))
    for number, is_birth, *date in session.ask("duplicates/dates"):
        if number in records:
            setattr(records[number], "birth" if is_birth else "death", Date(*date))
    _add_relatives(session, records)
    for record in (record for record in records.values() if not record.has_row):
        kin = (relative for relatives in record.relatives.values() for relative in relatives)
        record.source = min((relative.source for relative in kin if relative.has_row), default=-1)
    for record in records.values():  # the store has `/Legge/` as Legge, which only a parent shows to be a surname
        if len(words := record.names[0].words) == 1 and any(_has_surname(one, *words) for one in record.parents()):
            record.names[0] = Name(words, has_given_name=False)
    _guess_birth_years(records.values())
    return list(records.values())


def _has_surname(record: Record, word: str) -> bool:
    return record.names[0].words[1:][-1:] == (word,)


def _id_as_name(id: str) -> str:
    """Return an id that reads as a name, as `Ann` and `John Reed (2)` do. A code gives nothing."""
    found = _NAME_AS_ID.fullmatch(id)
    return found[1] if found and len(id) > 2 else ""


def _add_name(record: Record, name: Name) -> None:
    """Add another name. A married name is only a surname and a nickname only a given name, so the main one fills in."""
    main = record.names[0]
    if not name.has_given_name:
        name = Name((*main.words[:1], *name.words), main.has_given_name)
    elif len(name.words) == 1:
        name = Name((*name.words, *main.words[1:][-1:]), True)
    if name not in record.names:
        record.names.append(name)


def _add_relatives(session: Session, records: dict[int, Record]) -> None:
    for child, parent, relation in session.ask("duplicates/links"):
        records[child].relatives.setdefault(relation, []).append(records[parent])
        records[parent].relatives.setdefault("child", []).append(records[child])
    spouses = session.engine.rows(Query("SELECT person, partner FROM famsql_spouses"))
    couples = {(records[one], records[other]) for one, other in spouses}
    couples.update(pair for record in records.values() for pair in permutations(record.parents()[:2], 2))
    for one, other in couples:
        one.relatives.setdefault("partner", []).append(other)
    for record in records.values():
        for relatives in record.relatives.values():
            relatives.sort(key=lambda relative: relative.position)


def _guess_birth_years(records: Collection[Record]) -> None:
    """Give everyone a year of birth: their own, or else a guess from their death or from their near relatives."""
    for record in records:
        if record.birth:
            record.birth_year = _middle_year(record.birth)
        elif record.death:
            record.birth_year = _middle_year(record.death) - _AGE_AT_DEATH
    for _ in range(2):
        guesses = {record: _guess_from_relatives(record) for record in records if record.birth_year is None}
        for record, birth_year in guesses.items():
            record.birth_year = birth_year


def _guess_from_relatives(record: Record) -> float | None:
    years = [
        relative.birth_year + older
        for relation, older in _YEARS_OLDER.items()
        for relative in record.relatives.get(relation, ())
        if relative.birth_year is not None
    ]
    return sum(years) / len(years) if years else None


def _middle_year(date: Date) -> float:
    ends = [day for day in (date.first, date.last) if day is not None]
    return sum(ends) / len(ends) / days.A_YEAR
