"""Weigh what two records say of their own people: their sexes, names and dates. Relatives are not compared here."""

import math
from typing import NamedTuple

from famsql import days
from famsql.duplicates import names
from famsql.duplicates.names import Likeness, Names
from famsql.duplicates.records import Record
from famsql.readers.dates import Date

_CENTURY = 100 * days.A_YEAR  # the span in which the dates of two namesakes are taken to fall by chance
_MOST_BITS_OF_A_DATE = 11
# In years.
_SLIP_OF_A_DATE = 2
_MOST_YEARS_APART = 10
_MOST_YEARS_BETWEEN_GUESSES = 60
_CHILDHOOD = 12
# In bits.
_GIVEN_NAME_PENALTY = 8
_MIDDLE_NAME_PENALTY = 4
_SURNAME_PENALTY = 6
_MARRIED_NAME_PENALTY = 3  # a woman may have taken her husband's surname
_NEAR_DATE_PENALTY = 5
_FAR_DATE_PENALTY = 10
_GUESSED_DATE_PENALTY = 8
_SHARED_IN_A_FAMILY = 2  # the most that a surname says about two members of one family


class Evidence(NamedTuple):
    name: Likeness
    name_bits: float
    birth_bits: float
    death_bits: float

    @property
    def bits(self) -> float:
        return self.name_bits + self.birth_bits + self.death_bits

    @property
    def bits_in_a_family(self) -> float:
        """The bits, where it is known that the two belong to one family."""
        return self.bits - max(0, self.name.other_bits - _SHARED_IN_A_FAMILY)


def weigh(one: Record, other: Record, known_names: Names) -> Evidence | None:
    """Return the evidence that two records are of one person, or None if they cannot be."""
    if one.sex and other.sex and one.sex != other.sex:
        return None
    birth, death = _date_bits(one.birth, other.birth), _date_bits(one.death, other.death)
    if birth is None or death is None or _died_too_early(one, other) or _died_too_early(other, one):
        return None
    years_apart = abs(one.birth_year - other.birth_year) if one.birth_year and other.birth_year else 0
    if not birth and years_apart > _MOST_YEARS_BETWEEN_GUESSES:
        birth = -_GUESSED_DATE_PENALTY
    compared = [known_names.compare(ours, theirs) for ours in one.names for theirs in other.names]
    may_have_married = "M" not in (one.sex, other.sex)
    name_bits, name = max((_name_bits(name, may_have_married), name) for name in compared)
    if name.has_other_words and (ours := one.names[0].codes) and (theirs := other.names[0].codes) and ours != theirs:
        return None
    return Evidence(name, name_bits, birth, death)


def _name_bits(name: Likeness, may_have_married: bool) -> float:
    cost = _GIVEN_NAME_PENALTY if name.given == names.UNLIKE else 0
    if name.has_other_surname:
        cost += _MARRIED_NAME_PENALTY if may_have_married else _SURNAME_PENALTY
    elif name.has_other_words and name.given not in (names.UNLIKE, names.UNKNOWN):
        cost += _MIDDLE_NAME_PENALTY
    return name.given_bits + name.other_bits - cost


def _date_bits(one: Date | None, other: Date | None) -> float | None:
    """Return more bits the more exact two overlapping dates are, or None for dates that are too far apart."""
    if not (one and other):
        return 0
    if not (gap := one.days_until(other) or other.days_until(one)):
        return min(_MOST_BITS_OF_A_DATE, math.log2(_CENTURY / min(max(one.length, other.length), _CENTURY / 1.5)))
    if gap > _MOST_YEARS_APART * days.A_YEAR:
        return None
    return -_NEAR_DATE_PENALTY if gap <= _SLIP_OF_A_DATE * days.A_YEAR else -_FAR_DATE_PENALTY


def _died_too_early(one: Record, other: Record) -> bool:
    """Whether one's death rules out the other's life, and does not also rule out one's own by some error."""
    return _rules_out(one, other) and not _rules_out(one, one)


def _rules_out(dead: Record, record: Record) -> bool:
    """Whether a death came before the record's birth, or too early for its partners or children."""
    if not (death := dead.death) or death.last is None:
        return False
    if record.birth and death.days_until(record.birth):
        return True
    if not record.relatives.keys() & {"partner", "child"}:
        return False
    if dead.birth and dead.birth.first is not None and death.last - dead.birth.first < _CHILDHOOD * days.A_YEAR:
        return True
    births = (child.birth for child in record.relatives.get("child", ()))
    return any(birth and death.days_until(birth) > _SLIP_OF_A_DATE * days.A_YEAR for birth in births)
