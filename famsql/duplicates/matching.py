"""Match the likeliest pairs first, and then score their relatives again, since each match is evidence for those."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from famsql import gc_pause
from famsql.core.shared import results
from famsql.duplicates import candidates, records
from famsql.duplicates.candidates import Pair, in_order
from famsql.duplicates.names import Names
from famsql.duplicates.records import Record
from famsql.duplicates.scoring import Score, Scorer
from famsql.result import Result
from famsql.store.session import Session

_THRESHOLDS = (12, 6, 3, 0)  # in bits; a pair waits until the relatives of all surer pairs have been scored
_BITS_TO_DOUBLE_THE_ODDS = 4  # in the score that is shown, which would otherwise be 1 for nearly all
_MOST_IDS_OF_A_PERSON = 10
_GENERATIONS_CHECKED = 6
_IMPLIED_MATCH = 6  # the bits of two records that are matched only through a third
_CLEAR_LEAD = 8  # the bits by which a match must beat a rival, for its score to stand
_COLUMNS = "person TEXT, duplicate TEXT, score DOUBLE, reasons TEXT"


@gc_pause.paused()
def duplicates(session: Session) -> Result:
    """Return the pairs, likeliest first. The person of the earlier source comes first, as the one to keep."""
    rows = []
    for pair, (bits, reasons, _) in _likeliest_first(_Matching(records.fetch(session)).run()):
        person, duplicate = sorted(pair, key=lambda record: (not record.has_row, record.source))
        score = 1 / (1 + 2 ** (-bits / _BITS_TO_DOUBLE_THE_ODDS))
        rows.append((person.id, duplicate.id, round(score, 3), ", ".join(reasons)))
    return results.computed(session, Result, _COLUMNS, rows, ids=["person", "duplicate"])


def _likeliest_first(scores: dict[Pair, Score]) -> list[tuple[Pair, Score]]:
    return sorted(scores.items(), key=lambda entry: (-entry[1].bits, entry[0][0].position, entry[0][1].position))


class _Matching:
    def __init__(self, everyone: Sequence[Record]) -> None:
        self._everyone = everyone
        self._names = Names(name for record in everyone for name in record.names)
        self._scorer = Scorer(self._names, len(everyone), self._score_of_match)
        self._matches: dict[Pair, Score] = {}
        self._rejected: dict[Pair, Score] = {}
        self._waiting: dict[Pair, Score] = {}
        self._same_person: dict[Record, list[Record]] = {}  # matched records share one list

    def run(self) -> dict[Pair, Score]:
        self._score(candidates.among(self._everyone, self._names), is_found_by_key=True)
        for threshold in _THRESHOLDS:
            while ready := {pair: score for pair, score in self._waiting.items() if score.bits >= threshold}:
                self._waiting = {pair: score for pair, score in self._waiting.items() if pair not in ready}
                matched = [pair for pair, score in _likeliest_first(ready) if self._match(pair, score)]
                self._rejected |= {pair: score for pair, score in ready.items() if pair not in self._matches}
                self._score({found for pair in matched for found in self._relatives(*pair)}, is_found_by_key=False)
        matches = self._with_rivals()
        return {pair: it._replace(reasons=self._with_parents(pair, it.reasons)) for pair, it in matches.items()}

    def _with_parents(self, pair: Pair, reasons: Sequence[str]) -> list[str]:
        """Return the reasons, which must not call a father or a mother alike who is still two people after all."""
        apart = {}
        for relation in ("father", "mother"):
            one, other = (record.relatives.get(relation, [None])[0] for record in pair)
            if one and other and one is not other and self._score_of_match(one, other) is None:
                apart[f"alike {relation}"] = f"another {relation}"
        return [apart.get(reason, reason) for reason in reasons]

    def _with_rivals(self) -> dict[Pair, Score]:
        """Return the matches. One that has a rival, who fits nearly as well and has no match, scores only its lead."""
        rivals: dict[Record, list[tuple[float, str]]] = defaultdict(list)
        for pair, score in self._rejected.items():
            for record, rival in (pair, pair[::-1]):
                if rival not in self._same_person:
                    rivals[record].append((score.bits, rival.id))
        matches = dict(self._matches)
        for (one, other), score in self._matches.items():
            bits, rival_id = max(rivals[one] + rivals[other], default=(-math.inf, ""))
            if (lead := score.bits - bits) < _CLEAR_LEAD:
                reasons = [*score.reasons, f"but {rival_id} fits too"]
                matches[one, other] = score._replace(bits=max(0, lead), reasons=reasons)
        return matches

    def _score(self, pairs: Iterable[Pair], *, is_found_by_key: bool) -> None:
        for pair in pairs:
            if score := self._scorer.score(*pair, is_found_by_key=is_found_by_key):
                self._waiting[pair] = score

    def _score_of_match(self, one: Record, other: Record) -> float | None:
        if other not in self._same_person.get(one, ()):
            return None
        return self._matches[one, other].bits if (one, other) in self._matches else _IMPLIED_MATCH

    def _relatives(self, one: Record, other: Record) -> Iterable[Pair]:
        """Yield the pairs of corresponding relatives, but none who has a match in the other's source already."""
        for relation in one.relatives.keys() & other.relatives.keys():
            ours = [record for record in one.relatives[relation] if not self._is_matched_in(record, other.source)]
            theirs = [record for record in other.relatives[relation] if not self._is_matched_in(record, one.source)]
            yield from candidates.between(ours, theirs, self._names)

    def _is_matched_in(self, record: Record, source: int) -> bool:
        return any(same is not record and same.source == source for same in self._same_person.get(record, ()))

    def _match(self, pair: Pair, score: Score) -> bool:
        """Match the pair, unless that would make one person of two records that are unlikely to be."""
        ours, theirs = (self._same_person.get(record) or [record] for record in pair)
        if ours is theirs or len(ours) + len(theirs) > _MOST_IDS_OF_A_PERSON:
            return False
        implied = [in_order(one, other) for one in ours for other in theirs]
        if any(_descends(*both) or _descends(*both[::-1]) for both in implied if both[0].source == both[1].source):
            return False
        scores = (self._scorer.score(*both) for both in implied if both != pair)
        if not all(score and not score.is_disputed for score in scores):
            return False
        self._matches[pair] = score
        self._same_person |= dict.fromkeys(ours + theirs, ours + theirs)
        return True


def _descends(person: Record, ancestor: Record) -> bool:
    generation = {person}
    for _ in range(_GENERATIONS_CHECKED):
        generation = {parent for record in generation for parent in record.parents()}
        if ancestor in generation:
            return True
    return False
