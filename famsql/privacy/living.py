"""Work out who may be alive: everyone whose own dates, and those of their relatives, do not rule it out.

The dates give each person a first and a last day on which they can have been born. Someone is dead if their source
says so, or if both of those days are longer ago than anyone lives. docs/privacy.md states the bounds.
"""

import datetime
from collections.abc import Iterator

from famsql import days
from famsql.core.shared import traversal
from famsql.readers import dates
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.session import Session

# All in years.
LONGEST_LIFE = 110
_OLDEST_FATHER = 90  # and the oldest parent whose role is not known
_OLDEST_MOTHER = 60
_WIDEST_GAP_OF_A_COUPLE = 90

_STEPS_OF_KINSHIP = 6  # how many links a bound on a birth is passed along; ancestors get it at any distance
_DOUBTFUL_YEARS = {*range(1, 300), *range(900, 1000)}  # a recent year that has lost a digit or two looks like these
# Databases and spreadsheets write these days where a date is empty.
_PLACEHOLDER_DAYS = {days.number(*day) for day in ((1, 1, 1), (1899, 12, 30), (1900, 1, 1), (1970, 1, 1))}
_DEATH_WITHOUT_A_DATE = {"y", "yes", "dead", "deceased", "young", "child", "infant", "in infancy", "stillborn"}


def ids(session: Session, among: Relation | None) -> list[str]:
    """Return the ids of those who may be alive. `among` holds the numbers (integer keys) to test; None is everyone."""
    engine, today = session.engine, datetime.date.today()
    long_ago = days.number(today.year - LONGEST_LIFE, today.month, 1) + today.day - 1
    kin = query(
        "privacy/age_gaps",
        oldest_father=_in_days(_OLDEST_FATHER),
        oldest_mother=_in_days(_OLDEST_MOTHER),
        couple_gap=_in_days(_WIDEST_GAP_OF_A_COUPLE),
    )
    columns = "date TEXT, first_day INTEGER, last_day INTEGER, passed_by INTEGER"
    parsed_dates = engine.insert(columns, list(_read_dates(session, today)))
    longest_life = _in_days(LONGEST_LIFE)
    own = engine.materialize(query("privacy/life_by_own_dates", dates=parsed_dates, longest_life=longest_life))
    earliest = engine.materialize(query("privacy/earliest_births", own=own, kin=kin))

    # Find who was certainly born before `long_ago`: by their own dates, by a parent's death, or through relatives.
    known = compose("SELECT number, latest_birth FROM $own WHERE latest_birth < $long_ago", own=own, long_ago=long_ago)
    by_parents_death = query("privacy/born_by_parents_death", own=own, earliest=earliest, long_ago=long_ago)
    ancient = engine.materialize(union_all([known, by_parents_death]))
    newest = ancient
    for _ in range(_STEPS_OF_KINSHIP):
        inputs = {"newest": newest, "known": ancient, "kin": kin, "earliest": earliest}
        newest = engine.materialize(query("privacy/latest_births_of_kin", long_ago=long_ago, **inputs))
        if not engine.has_rows(newest):
            break
        both = compose("SELECT * FROM $known UNION ALL SELECT * FROM $new", known=ancient, new=newest)
        ancient = engine.materialize(both)

    inputs = {"own": own, "earliest": earliest, "ancient": ancient}
    ancestor_links = traversal.ancestry(session, ancient, birth_only=True)
    everyone = among or Query("FROM famsql_ids")
    rows = session.ask("privacy/may_be_alive", among=everyone, above=ancestor_links, long_ago=long_ago, **inputs)
    return [id for (id,) in rows]


def _in_days(years: int) -> int:
    return round(years * days.A_YEAR)


def _read_dates(session: Session, today: datetime.date) -> Iterator[tuple[str, int | None, int | None, int | None]]:
    """Yield each trusted date's text, its first day, its last day unless that is doubtful, and `_last_past_day`.

    The dates are parsed again, because a database from an older famsql holds `alive in 1900` as the year 1900.
    """
    widest = dates.Style(whole_years=True, bounds_are_included=True)
    for (text,) in session.engine.rows(Query("SELECT DISTINCT date FROM famsql_events WHERE date IS NOT NULL")):
        if date := dates.read(text, widest):
            if date.first == date.last and date.last in _PLACEHOLDER_DAYS:
                date = dates.Date(None, date.first, None)
            is_doubtful = date.last is not None and (date.year or days.parts(date.last)[0]) in _DOUBTFUL_YEARS
            yield text, date.first, None if is_doubtful else date.last, _last_past_day(date, today)
        elif text.strip("()<>. ").lower() in _DEATH_WITHOUT_A_DATE:
            yield text, None, None, today.toordinal()


def _last_past_day(date: dates.Date, today: datetime.date) -> int | None:
    """Return a date's last day if the date is past, or else None. An estimate such as `ABT 2020` goes by its year."""
    if date.year and date.first is not None:
        return date.last if date.year <= today.year and date.first <= today.toordinal() else None
    return date.last if date.last is not None and date.last <= today.toordinal() else None
