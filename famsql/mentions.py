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
    return re.findall(r"[^\W\d_]+", folded(text))


def _telling(text: str) -> set[str]:
    return {word for word in _words(text) if len(word) > 1} - _NO_NAMES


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
        self._unspaced: set[str] = set()

    def add(self, person: str, name: str, also_given: str = "", other_surnames: str = "") -> None:
        """The surname is between slashes. Without them, any word may be it."""
        before, slash, rest = name.partition("/")
        surname, _, after = rest.partition("/")
        given, surnames = _telling(f"{before} {after} {also_given}"), _telling(f"{surname} {other_surnames}")
        if not slash and len(words := name.split()) > 1:
            surnames, given = surnames | given, _telling(f"{' '.join(words[:-1])} {also_given}") or given
        for word in given:
            self._bearers[word].add(person)
        for word in surnames or given:
            self._given_with[word] |= given - {word} or (set() if surnames else given)
        if _UNSPACED.search(name):
            parts = [part.strip() for part in (before, surname, after)] if slash else name.split()
            self._unspaced |= {"".join(parts), "".join(reversed(parts))}

    def occur_in(self, text: str, near: Iterable[set[str]]) -> bool:
        """A given name close to its surname, or else alone if it is that of someone in a family `near`."""
        words = _words(text)
        bearers = [self._bearers[word] for word in words if word in self._bearers]
        if any(not family.isdisjoint(people) for family in near for people in bearers):
            return True
        for place, word in enumerate(words):
            nearby = words[max(0, place - _NEARBY_WORDS) : place + _NEARBY_WORDS + 1]
            if word in self._given_with and not self._given_with[word].isdisjoint(nearby):
                return True
        return bool(_UNSPACED.search(text)) and any(name in text for name in self._unspaced)
