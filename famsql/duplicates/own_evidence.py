"""Weigh what two records say of their own people: their sexes, names and dates. Relatives play no part here."""

import math
from typing import NamedTuple

from famsql import days
from famsql.duplicates import names
from famsql.duplicates.names import Likeness, Names
from famsql.duplicates.records import Record
from famsql.readers.dates import Date

_CENTURY = 100 * days.A_YEAR  # the span in which the dates of two namesakes are taken to fall by chance
_MOST_BITS_OF_A_DATE = 11
_SLIP_OF_A_DATE, _MOST_YEARS_APART = 2, 10  # in years
_MOST_YEARS_BETWEEN_GUESSES = 60
# What a difference costs, in bits. A woman may have taken her husband's surname.
_OTHER_GIVEN_NAME, _OTHER_MIDDLE_NAME, _OTHER_SURNAME, _MARRIED_NAME = 8, 4, 6, 3
_NEAR_DATE, _FAR_DATE, _OTHER_ERA = 5, 10, 8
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
    if birth is None or death is None or _died_before(one, other) or _died_before(other, one):
        return None
    if not birth and one.era and other.era and abs(one.era - other.era) > _MOST_YEARS_BETWEEN_GUESSES:
        birth = -_OTHER_ERA
    compared = [known_names.compare(ours, theirs) for ours in one.names for theirs in other.names]
    may_have_married = "M" not in (one.sex, other.sex)
    name_bits, name = max((_name_bits(name, may_have_married), name) for name in compared)
    return Evidence(name, name_bits, birth, death)


def _name_bits(name: Likeness, may_have_married: bool) -> float:
    cost = _OTHER_GIVEN_NAME if name.given == names.UNLIKE else 0
    if name.has_other_surname:
        cost += _MARRIED_NAME if may_have_married else _OTHER_SURNAME
    elif name.has_other_words and name.given not in (names.UNLIKE, names.UNKNOWN):
        cost += _OTHER_MIDDLE_NAME
    return name.given_bits + name.other_bits - cost


def _date_bits(one: Date | None, other: Date | None) -> float | None:
    """Return more bits the more exact two overlapping dates are, or None for dates that are too far apart."""
    if not (one and other):
        return 0
    if not (gap := one.days_until(other) or other.days_until(one)):
        return min(_MOST_BITS_OF_A_DATE, math.log2(_CENTURY / min(max(one.length, other.length), _CENTURY / 1.5)))
    if gap > _MOST_YEARS_APART * days.A_YEAR:
        return None
    return -_NEAR_DATE if gap <= _SLIP_OF_A_DATE * days.A_YEAR else -_FAR_DATE


def _died_before(one: Record, other: Record) -> bool:
    """Whether one died before the other was born, unless that is an error in one's own record."""
    if not (one.death and other.birth and one.death.days_until(other.birth)):
        return False
    return not (one.birth and one.death.days_until(one.birth))
