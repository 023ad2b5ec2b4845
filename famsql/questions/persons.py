"""From what a user typed to a person's id."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

from famsql.errors import PersonError
from famsql.pictures.chart import Person
from famsql.result import Result
from famsql.sql.catalog import Query, query
from famsql.store.session import Pedigree
from famsql.text import clean, excerpt, first_few

_WITHOUT_STROKE = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "’": "'"})
_LIGATURES = {"ss": "ßẞ", "ae": "æÆ", "oe": "œŒ"}
_ACCENTS = "[\u0300-\u036f]"
_LONGEST_FOR_SUGGESTIONS = 40
_ABSENT_SHOWN = 20


def _folded(text: str) -> str:
    bare = re.sub(_ACCENTS, "", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_WITHOUT_STROKE).replace("æ", "ae").replace("œ", "oe")


@cache
def _spellings() -> dict[str, str]:
    """Every Latin, Greek and Cyrillic letter that folds to each plain one."""
    found: dict[str, str] = defaultdict(str)
    for letter in map(chr, chain(range(0x41, 0x530), range(0x1E00, 0x2000), [0x2019])):
        found[_folded(letter)] += letter
    return found


def _letter_patterns(text: str) -> list[str]:
    """A regular expression for each letter, in any case and with any accent. All engines read them alike."""

    def any_of(letters: str) -> str:
        return f"[{''.join(map(re.escape, sorted(set(letters))))}]{_ACCENTS}*"

    def pattern(letters: str) -> str:
        if letters in _LIGATURES:
            return f"(?:{''.join(map(pattern, letters))}|[{_LIGATURES[letters]}])"
        if letters.isspace():
            return "[ \t\xa0\u3000]+"
        return any_of(letters + letters.upper()[:1] + _spellings().get(letters, ""))

    return [pattern(letters) for letters in re.findall(r"ss|ae|oe|\s+|.", _folded(text))]


def _typed(text: object) -> str:
    typed = clean(str(text))
    if re.search("[\ud800-\udfff\0]", typed):
        raise PersonError(f"{excerpt(typed)} is not valid text. Check that the terminal uses UTF-8.")
    return typed


def _containing(text: str) -> Query:
    """Its words in their order, so that `Mary Windsor` finds Mary Anne Windsor."""
    return query("questions/find", pattern=".*".join("".join(_letter_patterns(word)) for word in text.split()))


def find(pedigree: Pedigree, text: str) -> Result:
    return pedigree.result(_containing(_typed(text)), order=["id"])


def exists(pedigree: Pedigree, person: str) -> bool:
    if pedigree.scans_by_keys:
        return bool(pedigree.ask("has_key", person=person)[0][0])
    return bool(pedigree.ask("has_id", person=person))


def _known_as(pedigree: Pedigree, text: str) -> list[Person]:
    """Those who fit best, by name or by an id without its family."""
    if not (pedigree.memory.has_names or pedigree.memory.has_families):
        return []
    matches = pedigree.ask("known_as", person=text, pattern=f"^{''.join(_letter_patterns(text))}$")
    return [Person(id, name, None, born, died) for id, name, born, died, fit in matches if fit == matches[0][-1]]


def fits_anyone(pedigree: Pedigree, text: str) -> bool:
    return exists(pedigree, text) or bool(_known_as(pedigree, text))


def resolve(pedigree: Pedigree, person: object) -> str:
    """An id, or else a name that fits one person."""
    text = _typed(person)
    if exists(pedigree, text):
        return text
    best = _known_as(pedigree, text)
    if len(best) == 1:
        return best[0].id
    if best:
        listed = first_few([person.describe() for person in best], 10, "\n  ")
        raise PersonError(f"{excerpt(text)} fits {len(best):,} people. Give one of their ids:\n  {listed}")
    near = first_few([person.describe() for person in _near(pedigree, text)], separator="; ")
    advice = f"Did you mean {near}?" if near else "Search with `famsql find TEXT`."
    raise PersonError(f"Nobody has the id or name {excerpt(text)}. {advice}")


def _near(pedigree: Pedigree, text: str) -> list[Person]:
    from difflib import SequenceMatcher

    if not text or len(text) > _LONGEST_FOR_SUGGESTIONS:
        return []
    letters = [pattern for letter in _folded(text) for pattern in _letter_patterns(letter)]
    one_slip = (
        "".join([*letters[:at], ".{0,3}" if len(letters) > 3 else ".{1,2}", *letters[at + 2 :]])
        for at in range(len(letters) - 1)
    )
    found: list[Person] = []
    for search in (_containing(text), query("questions/find", pattern=f"^(?:{'|'.join(one_slip)})(?: |$)")):
        if not found:
            rows = pedigree.engine.rows(Query(f"{search.sql} ORDER BY id LIMIT 500", search.parameters))
            found = [Person(*row) for row in rows]

    def likeness(person: Person) -> float:
        return max(
            SequenceMatcher(None, _folded(text), _folded(known)).ratio() for known in (person.id, person.name or "")
        )

    return sorted(found, key=likeness, reverse=True)[:5]


def _strangers(pedigree: Pedigree, texts: Iterable[str]) -> set[str]:
    pedigree.choose(texts)
    return {text for (text,) in pedigree.ask("chosen_strangers")}


def families_of(pedigree: Pedigree, texts: set[str]) -> dict[str, str | None]:
    """Those texts that are ids, each with its PLINK family if it has one."""
    return dict.fromkeys(texts - _strangers(pedigree, texts)) | dict(pedigree.ask("chosen_families"))


def resolve_all(pedigree: Pedigree, people: Sequence[object]) -> list[str]:
    texts = list(map(_typed, people))
    strangers = _strangers(pedigree, texts)
    named: dict[str, str] = {}
    absent: list[str] = []
    for text in filter(strangers.__contains__, dict.fromkeys(texts)):
        # Each search reads every name, so after many have failed the rest are taken for absent too.
        best = _known_as(pedigree, text) if len(absent) < _ABSENT_SHOWN else []
        if best:
            named[text] = best[0].id if len(best) == 1 else resolve(pedigree, text)
        else:
            absent.append(text)
    if len(absent) > 1:
        listed = first_few(list(map(excerpt, absent)), _ABSENT_SHOWN)
        raise PersonError(f"These are not in the pedigree: {listed}. Correct the list, or take them out.")
    named |= {text: resolve(pedigree, text) for text in absent}
    return [named.get(text, text) for text in texts]
