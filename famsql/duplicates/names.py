"""Compare names word by word. A rare word counts for more than a common one. Words may be respelt or shortened."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import jellyfish
from nicknames import NickNamer

from famsql.text import folded

_PARTICLES = {"of", "the", "de", "del", "der", "den", "di", "du", "la", "le", "van", "von", "zu", "mr", "mrs", "dr"}
_NUMBERING = re.compile(r"[ivx]+|.*\d.*|jr|sr")  # II and III are one letter apart, and two people
# In a small store, every word counts as if it had been seen this often among so many more names.
_ASSUMED_COUNT, _ASSUMED_NAMES = 3, 300
_MOST_USES_OF_A_TYPO = 2  # a word that so few people have may well be a slip of the pen
_MOST_BITS = 12  # for all the words after the given name, which tend to go together

# How two given names compare, in the words of a reason.
SAME, SHORTENED, RESPELT, INITIAL, UNKNOWN, UNLIKE = "same", "shortened", "respelt", "initial", "unknown", "unlike"


class Name(NamedTuple):
    words: tuple[str, ...]  # in lower case without accents; the given name is first, and the surname last
    has_given_name: bool

    @property
    def codes(self) -> set[str]:
        """The words that have a digit, as in `Bella 12` or `Dau. 2`."""
        return {word for word in self.words if not word.isalpha()}


class Likeness(NamedTuple):
    given: str  # how the given names compare
    given_bits: float
    other_bits: float
    has_other_words: bool  # whether each name has a word that the other lacks
    has_other_surname: bool


def parse(text: str, *, is_unnamed: bool = False) -> Name:
    """Split a name into words. `Reed, John` is John Reed, and GEDCOM's `/Reed/` has no given name."""
    surname, comma, given = text.partition(",")
    in_order = f"{given} {surname}" if comma and len(surname.split()) == 1 else text
    words = re.findall(r"[^\W_]+", in_order.lower() if in_order.isascii() else folded(in_order))
    kept = tuple([word for word in words if word not in _PARTICLES] or words)
    return Name(kept, bool(kept) and not (is_unnamed or text.startswith("/")))


class Names:
    """Compares names by how often their words occur among everyone's."""

    def __init__(self, everyones: Iterable[Name]) -> None:
        names = list(everyones)
        self._counts = Counter(word for name in names for word in name.words)
        total = len(names) + _ASSUMED_NAMES
        self._bits = {word: math.log2(total / (count + _ASSUMED_COUNT)) for word, count in self._counts.items()}
        self._nicknames = NickNamer()
        self._short_forms = cache(self._nicknames.nicknames_of)
        self._compare_words = cache(self._word_likeness)
        self.initials = cache(self._initials)

    def _initials(self, given: str) -> set[str]:
        """Return the first letters of a given name and of those that it may be short for, such as B and W for Bill."""
        return {given[0], *(full[0] for full in self._nicknames.canonicals_of(given))}

    def compare(self, one: Name, other: Name) -> Likeness:
        ours, theirs = one.words, other.words
        have_given_names = one.has_given_name and other.has_given_name
        given, given_bits = UNLIKE if have_given_names else UNKNOWN, 0.0
        bits, unmatched, rest = 0.0, [], list(range(len(theirs)))
        for position, word in enumerate(ours):
            how, word_bits, their_position = self._best_match(word, theirs, rest)
            if how == UNLIKE:
                unmatched.append(position)
                continue
            rest.remove(their_position)
            # One's given name may be the other's middle name, but not their surname.
            is_surname = 0 < position == len(ours) - 1 or 0 < their_position == len(theirs) - 1
            if 0 not in (position, their_position) or given not in (UNLIKE, UNKNOWN):
                bits += word_bits
            elif have_given_names and not is_surname:
                given, given_bits = how, word_bits
        have_surnames = min(len(ours), len(theirs)) > 1
        has_other_surname = have_surnames and len(ours) - 1 in unmatched and len(theirs) - 1 in rest
        return Likeness(given, given_bits, min(bits, _MOST_BITS), bool(unmatched and rest), has_other_surname)

    def _best_match(self, word: str, words: tuple[str, ...], positions: list[int]) -> tuple[str, float, int]:
        best = (UNLIKE, 0.0, 0)
        for position in positions:
            if word == words[position]:
                return SAME, self._bits[word], position
            if (found := self._compare_words(word, words[position]))[1] > best[1]:
                best = (*found, position)
        return best

    def _word_likeness(self, one: str, other: str) -> tuple[str, float]:
        """Return how two different words compare, and the bits that this is worth."""
        short, long = sorted((one, other), key=len)
        bits = min(self._bits[one], self._bits[other])
        if _NUMBERING.fullmatch(one) and _NUMBERING.fullmatch(other):
            return UNLIKE, 0
        if len(short) == 1 and short.isascii():
            return (INITIAL, 1) if long.startswith(short) else (UNLIKE, 0)
        is_nickname = one in self._short_forms(other) or other in self._short_forms(one)
        if is_nickname or (len(short) >= 3 and long.startswith(short)):
            return SHORTENED, max(1, bits - 1.5)
        if _is_respelt(short, long):
            may_be_a_typo = min(self._counts[one], self._counts[other]) <= _MOST_USES_OF_A_TYPO
            return RESPELT, max(1, bits - (1.5 if may_be_a_typo else 3))
        return UNLIKE, 0


def _is_respelt(short: str, long: str) -> bool:
    """Whether two words differ by a slip or two, or sound the same. In a short Chinese name, one sign is no slip."""
    if len(long) < (3 if long.isascii() else 4) or len(long) - len(short) > 2:
        return False
    slips = jellyfish.damerau_levenshtein_distance(short, long)
    sound_alike = long.isascii() and jellyfish.metaphone(short) == jellyfish.metaphone(long)
    return slips <= 1 + (len(short) >= 8) + (sound_alike and len(short) >= 5)
