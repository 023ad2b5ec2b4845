"""Whether a text names certain people. Where it may, it is taken to."""

import re
from collections import defaultdict
from collections.abc import Iterable

from famsql.text import folded

_NEARBY_WORDS = 4
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")  # scripts without spaces round names
_NO_NAMES = {
    *("living", "private", "unknown", "son", "daughter", "the", "and", "of"),
    *("de", "del", "von", "van", "der", "den", "mr", "mrs", "jr", "sr"),
}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(re.sub("(?<=[a-z]{3})(?=[A-Z][a-z])", " ", text)))


def _telling(text: str) -> set[str]:
    return {word for word in _words(text) if len(word) > 1} - _NO_NAMES


def _given_and_surnames(name: str) -> tuple[set[str], set[str]]:
    """The surname is between slashes. Without them, it may be any word but the first."""
    before, slash, rest = name.partition("/")
    surname, _, after = rest.partition("/")
    if slash:
        return _telling(f"{before} {after}"), _telling(surname)
    words = name.split()
    return _telling(" ".join(words[:-1] or words)), _telling(" ".join(words[1:]))


def households(families: Iterable[Iterable[str]]) -> dict[str, list[set[str]]]:
    """For each person, the members of each family that they are in."""
    found: dict[str, list[set[str]]] = defaultdict(list)
    for members in map(set, families):
        for member in members:
            found[member].append(members)
    return found


class Names:
    def __init__(self) -> None:
        self._bearers: dict[str, set[str]] = defaultdict(set)  # of each given name
        self._given_with: dict[str, set[str]] = defaultdict(set)  # by surname
        self._whole: set[str] = set()  # one word that is all of a name, as in a file's name or an address
        self._unspaced: dict[str, set[str]] = defaultdict(set)  # by their first characters

    def add(self, person: str, names: Iterable[str], partners_names: Iterable[str] = ()) -> None:
        """Any of their given names may go with any of their surnames, or with a partner's."""
        given, surnames = set[str](), set[str]()
        for name in names:
            its_given, its_surnames = _given_and_surnames(name)
            given |= its_given
            surnames |= its_surnames
            parts = name.replace("/", " ").split()
            for spelling in ("".join(parts), "".join(reversed(parts))) if _UNSPACED.search(name) else ():
                self._unspaced[spelling[0]].add(spelling)
        self._whole |= set() if surnames else given
        surnames.update(*(_given_and_surnames(name)[1] for name in partners_names))
        for word in given:
            self._bearers[word].add(person)
        for word in surnames:
            self._given_with[word] |= given - {word}
            self._whole.update(*({first + word, word + first} for first in given))

    def occur_in(self, text: str, near: Iterable[set[str]] = ()) -> bool:
        """A given name close to its surname, or else alone if it is that of someone in a family `near`."""
        words = _words(text)
        bearers = [self._bearers[word] for word in words if word in self._bearers]
        if not self._whole.isdisjoint(words) or any(not one.isdisjoint(its) for one in near for its in bearers):
            return True
        for place, word in enumerate(words):
            nearby = words[max(0, place - _NEARBY_WORDS) : place + _NEARBY_WORDS + 1]
            if word in self._given_with and not self._given_with[word].isdisjoint(nearby):
                return True
        return any(name in text for first in self._unspaced.keys() & set(text) for name in self._unspaced[first])
