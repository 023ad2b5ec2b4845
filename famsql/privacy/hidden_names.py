"""Search a text for the names of the people whom an export hides. A doubtful match counts as a match."""

import re
from collections import defaultdict
from collections.abc import Iterable

from famsql.text import folded

_NEARBY_WORDS = 4
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")  # Thai, Lao and CJK scripts
_NOT_NAMES = {
    *("living", "private", "unknown", "son", "daughter", "the", "and", "of"),
    *("de", "del", "von", "van", "der", "den", "mr", "mrs", "jr", "sr", "st"),
}
# Ranks can be given names, or be typed into a name, but a title that contains one does not point to that person.
_RANKS = {
    *("king", "queen", "prince", "princess", "duke", "duchess", "earl", "count", "countess", "viscount", "marquis"),
    *("baron", "baroness", "lord", "lady", "sir", "dame", "major", "captain", "colonel", "dean", "bishop", "rev", "dr"),
}


def _words(text: str) -> list[str]:
    """Split a text into words, without case or accents. `ZeldaQuill` is two words."""
    return re.findall(r"[^\W\d_]+", folded(re.sub("(?<=[a-z]{3})(?=[A-Z][a-z])", " ", text)))


def _name_words(text: str) -> set[str]:
    return {word for word in _words(text) if len(word) > 1} - _NOT_NAMES


def _given_and_surnames(name: str) -> tuple[set[str], set[str]]:
    """Return a name's given names and surnames. The surname is between slashes, or else any word but the first."""
    before, slash, rest = name.partition("/")
    surname, _, after = rest.partition("/")
    if slash:
        return _name_words(f"{before} {after}"), _name_words(surname)
    words = name.split()
    return _name_words(" ".join(words[:-1] or words)), _name_words(" ".join(words[1:]))


class HiddenNames:
    """An index of the hidden people's names. Each of the three `has_` searches finds all that the one before does."""

    def __init__(self, shown_names: Iterable[str]) -> None:
        """`shown_names` are those of the people who are not hidden, whose words are published in any case."""
        self._shown_words = {word for name in shown_names for word in _words(name)}
        self._given: set[str] = set()
        self._surnames: set[str] = set()
        self._given_by_surname: dict[str, set[str]] = defaultdict(set)
        self._joined: set[str] = set()  # full names written as one word, as in a file's name or an email address
        self._unspaced_by_initial: dict[str, set[str]] = defaultdict(set)  # names in scripts that use no spaces

    def add(self, names: Iterable[str], partners_names: Iterable[str] = ()) -> None:
        """Add one person. Any of their given names may go with any of their surnames, or with a partner's."""
        given, surnames = set[str](), set[str]()
        for name in names:
            new_given, new_surnames = _given_and_surnames(name)
            given |= new_given
            surnames |= new_surnames
            if _UNSPACED_SCRIPT.search(name):
                parts = name.replace("/", " ").split()
                for spelling in ("".join(parts), "".join(reversed(parts))):
                    self._unspaced_by_initial[spelling[0]].add(spelling)
        self._surnames |= surnames
        surnames.update(*(_given_and_surnames(name)[1] for name in partners_names))
        self._given |= given
        self._add_pairs(given, surnames)

    def add_full_name(self, name: str) -> None:
        """Add a name that is looked for only in full, because it may as well be a company's."""
        if words := [word for word in _words(name) if len(word) > 1]:
            self._add_pairs(set(words[:-1]), {words[-1]})

    def _add_pairs(self, given: set[str], surnames: set[str]) -> None:
        for surname in surnames:
            self._given_by_surname[surname] |= given - {surname}
            self._joined.update(*({first + surname, surname + first} for first in given))

    def has_full_name(self, text: str) -> bool:
        """Whether the text has someone's given name close to their surname."""
        words = _words(text)
        for position, word in enumerate(words):
            nearby = words[max(0, position - _NEARBY_WORDS) : position + _NEARBY_WORDS + 1]
            if word in self._joined or not self._given_by_surname.get(word, set()).isdisjoint(nearby):
                return True
        initials = self._unspaced_by_initial.keys() & set(text)
        return any(name in text for initial in initials for name in self._unspaced_by_initial[initial])

    def has_distinctive_name(self, text: str) -> bool:
        """Whether the text has a full name, or a given name that only hidden people have."""
        given = self._given.intersection(_words(text))
        return bool(given - self._shown_words - _RANKS) or self.has_full_name(text)

    def has_any_name(self, text: str) -> bool:
        """Whether the text has a full name, any given name, or a surname that only hidden people have."""
        for word in _words(text):
            if word in self._given or (word in self._surnames and word not in self._shown_words):
                return True
        return self.has_full_name(text)
