"""Score a pair of records, by their own evidence and by their relatives'. A score is the odds, in bits, of one person.

Two records may be found among everyone, which takes much evidence. Or they may be corresponding relatives of two who
were matched already, which takes little, since a family has few members. The better of the two ways counts.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from famsql.duplicates import candidates, names, own_evidence
from famsql.duplicates.names import Names
from famsql.duplicates.own_evidence import Evidence
from famsql.duplicates.records import PARENTS, Record

_FEWEST_PEOPLE = 500  # a smaller store is judged as if it had so many
# The odds before any evidence, for two records whose relatives of some relation are one person.
_ODDS_BY_MATCH = {"child": 5, "partner": -2, **dict.fromkeys(PARENTS, -2)}
_ODDS_IN_ONE_SOURCE = {"partner": -6, **dict.fromkeys(PARENTS, -3)}  # where that is one and the same record
# The rest are in bits too.
_ALIKE_RELATIVE = 7
_ALL_RELATIVES = 16
_EQUAL_NAMES = 2
_ONE_SOURCE_PENALTY = 3
_NAME_ALONE_PENALTY = 6
_OTHER_PARENT_PENALTY = 9
_UNLIKE_BELOW = -4  # parents whose own evidence is below this are two people
_SHORTEST_RESPELT = 5  # among siblings, Tim and Tom are two names

_NAME_REASONS = {
    names.SAME: "similar name",
    names.SHORTENED: "shortened name",
    names.RESPELT: "name spelt differently",
    names.INITIAL: "same initial",
    names.UNKNOWN: "no given name",
    names.UNLIKE: "another given name",
}
# Returns the score of the match that made two records one person, or else None.
Matched = Callable[[Record, Record], float | None]


class Score(NamedTuple):
    bits: float
    reasons: Sequence[str]
    is_disputed: bool  # whether the two differ in a parent, or in a date that is stated or guessed


class _Relatives(NamedTuple):
    """How two people's relatives of one relation compare, by the best pair of them."""

    bits: float
    reason: str
    match: float | None = None  # the score of that pair, if it is matched
    is_same_record: bool = False


class Scorer:
    def __init__(self, known_names: Names, people: int, matched: Matched) -> None:
        self._names, self._matched = known_names, matched
        self._odds_among_all = -math.log2(max(people, _FEWEST_PEOPLE))
        self._weigh = cache(lambda one, other: own_evidence.weigh(one, other, known_names))

    def score(self, one: Record, other: Record, *, is_found_by_key: bool = False) -> Score | None:
        """Return the score, or None if the two are likelier to be two people. They must be in order."""
        own = self._weigh(one, other)
        if own is None or (is_found_by_key and own.bits <= 0) or _are_close_kin(one, other, own):
            return None
        shared = one.relatives.keys() & other.relatives.keys()
        relatives = {relation: self._compare(relation, one, other) for relation in _ODDS_BY_MATCH if relation in shared}
        has_own_family = any(relatives[relation].bits > 0 for relation in shared & {"child", "partner"})
        if own.name.given == names.UNLIKE and not has_own_family:  # twins have all else in common
            return None
        against = sum(found.bits for found in relatives.values() if found.bits < 0)
        bits = max(self._among_all(one, other, own, relatives), _in_a_family(one, other, own, relatives)) + against
        if _is_plain_repeat(one, other, own):
            bits = max(bits, 0)
        is_disputed = min(against, own.birth_bits, own.death_bits) < 0
        return Score(bits, _reasons(one, other, own, relatives), is_disputed) if bits >= 0 else None

    def _among_all(self, one: Record, other: Record, own: Evidence, relatives: dict[str, _Relatives]) -> float:
        support = min(_ALL_RELATIVES, sum(found.bits for found in relatives.values() if found.bits > 0))
        is_name_alone = not (support or own.birth_bits > 0 or own.death_bits > 0)
        costs = _NAME_ALONE_PENALTY * is_name_alone + _ONE_SOURCE_PENALTY * (one.source == other.source)
        return self._odds_among_all + own.bits + support - costs

    def _compare(self, relation: str, one: Record, other: Record) -> _Relatives:
        ours, theirs = one.relatives[relation], other.relatives[relation]
        if not set(ours).isdisjoint(theirs):
            # Within one source a shared relative is no evidence: the two are usually siblings or successive spouses.
            bits = 0 if one.source == other.source else _ALIKE_RELATIVE
            return _Relatives(bits, f"same {relation}", math.inf, is_same_record=True)
        pairs = list(candidates.between(ours, theirs, self._names))
        if matches := [score for pair in pairs if (score := self._matched(*pair)) is not None]:
            return _Relatives(_ALIKE_RELATIVE, f"alike {relation}", max(matches))
        best = -math.inf
        # Pairs of one name come first, since the search ends with a pair that is alike enough.
        for pair in sorted(pairs, key=lambda pair: pair[0].names[0] != pair[1].names[0]):
            if (own := self._weigh(*pair)) and (best := max(best, own.bits_in_a_family)) >= _ALIKE_RELATIVE:
                break
        is_only_one = relation in ("father", "mother") or (relation == "parent" and min(len(ours), len(theirs)) > 1)
        if best < _UNLIKE_BELOW and is_only_one:
            return _Relatives(-_OTHER_PARENT_PENALTY, f"another {relation}")
        return _Relatives(min(best, _ALIKE_RELATIVE), f"alike {relation}") if best > 2 else _Relatives(0, "")


def _in_a_family(one: Record, other: Record, own: Evidence, relatives: dict[str, _Relatives]) -> float:
    """Return the best odds that a matched relative gives. They are never better than that relative's own."""
    best = -math.inf
    # One source's nameless people may be lines or animals that it tells apart by their ids alone.
    if one.source == other.source and own.name.given == names.UNKNOWN:
        relatives = {"child": relatives["child"]} if "child" in relatives and _is_father_or_mother(one) else {}
    for relation, found in relatives.items():
        if found.is_same_record and one.source == other.source:
            if relation in _ODDS_IN_ONE_SOURCE and own.name.given_bits > 1:
                best = max(best, _ODDS_IN_ONE_SOURCE[relation] + own.bits_in_a_family)
        elif found.match is not None:
            equal_names = _EQUAL_NAMES * (one.names[0].words == other.names[0].words or own.name.given == names.UNKNOWN)
            best = max(best, min(found.match, _ODDS_BY_MATCH[relation] + own.bits_in_a_family + equal_names))
    return best


def _is_father_or_mother(record: Record) -> bool:
    """Whether the person has a role of which a child has only one, and is not just any parent."""
    return record not in record.relatives["child"][0].relatives.get("parent", ())


def _are_close_kin(one: Record, other: Record, own: Evidence) -> bool:
    """Whether the two are linked to each other, or are siblings whom their source tells apart, however slightly."""
    if any(other in relatives for relation, relatives in one.relatives.items() if relation != "child"):
        return True
    if one.source != other.source or set(one.parents()).isdisjoint(other.parents()):
        return one in other.parents()
    length = min(len(record.names[0].words[0]) if record.names[0].words else 0 for record in (one, other))
    is_respelt = own.name.given == names.RESPELT and length >= _SHORTEST_RESPELT
    has_one_name = own.name.given in (names.SAME, names.SHORTENED) or is_respelt
    has_other_middle_name = own.name.has_other_words and not own.name.has_other_surname
    return not has_one_name or has_other_middle_name or min(own.birth_bits, own.death_bits) < 0


def _is_plain_repeat(one: Record, other: Record, own: Evidence) -> bool:
    """Whether the two are what the warning `probable_duplicate` reports."""
    has_same_year = one.birth and other.birth and one.birth.year and one.birth.year == other.birth.year
    has_same_name = one.names[0] == other.names[0] and own.name.given == names.SAME
    do_dates_agree = own.birth_bits > 0 and own.death_bits >= 0
    return bool(has_same_year and has_same_name and do_dates_agree) and set(one.parents()) == set(other.parents())


def _reasons(one: Record, other: Record, own: Evidence, relatives: dict[str, _Relatives]) -> list[str]:
    is_same_name = own.name.given == names.SAME and not set(one.names).isdisjoint(other.names)
    reasons = ["same name" if is_same_name else _NAME_REASONS[own.name.given]]
    if own.name.has_other_surname:
        reasons.append("another surname")
    for event, ours, theirs in (("birth", one.birth, other.birth), ("death", one.death, other.death)):
        if ours and theirs:
            word = "same" if ours == theirs else "overlapping" if ours.overlaps(theirs) else "another"
            reasons.append(f"{word} {event}")
    return reasons + [found.reason for found in reversed(relatives.values()) if found.reason]
