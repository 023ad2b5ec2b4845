"""From what a user typed to a person's id."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import cast

from famsql.core.shared import fetch
from famsql.errors import PersonError
from famsql.model import Person
from famsql.sql.catalog import query
from famsql.sql.query import Query, compose
from famsql.store.session import Session
from famsql.text import ACCENTS, BETWEEN_WORDS, clean, excerpt, first_few, folded, is_valid

_LIGATURES = {"ss": "ßẞ", "ae": "æÆ", "oe": "œŒ"}
_EDGE = """[- \t\xa0\u3000,;./_()"']"""
_LONGEST_FOR_SUGGESTIONS = 40
_ABSENT_SHOWN = 20
_MOST_WORDS = 50


@cache
def _spellings() -> dict[str, str]:
    """Every Latin, Greek and Cyrillic letter that folds to each plain one."""
    found: dict[str, str] = defaultdict(str)
    for letter in map(chr, chain(range(0x41, 0x530), range(0x1E00, 0x2000), [0x2019])):
        found[folded(letter)] += letter
    return found


def _letter_patterns(text: str) -> list[str]:
    """A regular expression for each letter, in any case and with any accent. All engines read them alike."""

    def any_of(letters: str) -> str:
        return f"[{''.join(map(re.escape, sorted(set(letters))))}]{ACCENTS}*"

    def pattern(letters: str) -> str:
        if letters in _LIGATURES:
            return f"(?:{''.join(map(pattern, letters))}|[{_LIGATURES[letters]}])"
        if letters.isspace():
            return "[ \t\xa0\u3000]+"
        return any_of(letters + letters.upper()[:1] + _spellings().get(letters, ""))

    return [pattern(letters) for letters in re.findall(r"ss|ae|oe|\s+|.", folded(text))]


def typed(text: object) -> str:
    cleaned = clean(str(text))
    if not is_valid(cleaned):
        raise PersonError(f"{excerpt(cleaned)} is not valid text. Check that the terminal uses UTF-8.")
    return cleaned


def _words(text: str) -> list[str]:
    return list(filter(None, re.split(BETWEEN_WORDS, text)))[:_MOST_WORDS] or [text]


def _year(word: str) -> int | None:
    return int(word) if re.fullmatch(r"-?[1-9][0-9]{0,3}", word) else None


def containing(text: str, *, whole: bool = False) -> Query:
    """Each word, in any order, is a year of theirs, or in a name or title. Unless it must be `whole`, an id will do."""
    conditions, values = [], {}
    for place, word in enumerate(_words(text)):
        pattern = "".join(_letter_patterns(word.rstrip(".") or word if whole else word))
        values[f"word_{place}"] = f"(?:^|{_EDGE}){pattern}(?:$|{_EDGE})" if whole else pattern
        fits = [f"regexp_matches({column}, $word_{place})" for column in ["name", "title", *["id"] * (not whole)]]
        fits += [f"{year} IN (born, died)" for year in [_year(word)] if year]
        conditions.append(f"({' OR '.join(fits)})")
    fitting = f"SELECT DISTINCT id, name, sex, born, died FROM $people AS person WHERE {' AND '.join(conditions)}"
    return compose(fitting, people=query("core/with_titles"), **values)


def exists(session: Session, person: str) -> bool:
    return bool(session.ask("core/number_of", person=person))


def _known_as(session: Session, text: str) -> list[Person]:
    """Those who fit best, by name or by an id without its family."""
    if not (session.metadata.has_names or session.metadata.has_families):
        return []
    matches = session.ask("core/known_as", person=text, pattern=f"^{''.join(_letter_patterns(text))}$")
    return [Person(id, name, None, born, died) for id, name, born, died, fit in matches if fit == matches[0][-1]]


def _described_as(session: Session, text: str) -> list[Person]:
    """Those who have all its words. A name of just those words fits best, and years alone fit nobody."""

    def named(text: str) -> list[str]:
        return sorted(folded(word) for word in _words(text) if not _year(word))

    if not (session.metadata.has_names and named(text)):
        return []
    found = [Person(*row) for row in session.engine.rows(containing(text, whole=True).order_by("id"))]
    is_dated = len(named(text)) < len(_words(text))
    return [person for person in found if named(person.name or "") == named(text) and not is_dated] or found


def is_named(session: Session, text: str) -> bool:
    """By their id or their whole name."""
    return exists(session, text) or bool(_known_as(session, text))


def fits_anyone(session: Session, text: str) -> bool:
    return is_named(session, text) or bool(_described_as(session, text))


def differing_in_case(session: Session, text: str) -> str | None:
    same = compose("SELECT min(id) FROM famsql_ids WHERE lower(id) = lower($text)", text=text)
    return cast(str | None, session.engine.value(same))


def resolve(session: Session, person: object) -> str:
    return identify(session, person)[1]


def identify(session: Session, person: object) -> tuple[int, str]:
    """The number and id of the person with this id, or else of the one whom this name fits."""
    text = typed(person)
    for (number,) in session.ask("core/number_of", person=text):
        return number, text
    best = _known_as(session, text) or _described_as(session, text)
    if len(best) == 1:
        return identify(session, best[0].id)
    if best:
        listed = first_few([person.describe() for person in best], 10, "\n  ")
        raise PersonError(f"{excerpt(text)} fits {len(best):,} people. Give one of their ids:\n  {listed}")
    raise _nobody(session, text)


def _nobody(session: Session, text: str) -> PersonError:
    near = first_few([person.describe() for person in _near(session, text)], separator="; ")
    advice = f"Did you mean {near}?" if near else "Search with `famsql find TEXT`."
    return PersonError(f"Nobody has the id or name {excerpt(text)}. {advice}")


def _near(session: Session, text: str) -> list[Person]:
    from difflib import SequenceMatcher

    if not text or len(text) > _LONGEST_FOR_SUGGESTIONS:
        return []
    letters = [pattern for letter in folded(text) for pattern in _letter_patterns(letter)]
    one_slip = (
        "".join([*letters[:at], ".{0,3}" if len(letters) > 3 else ".{1,2}", *letters[at + 2 :]])
        for at in range(len(letters) - 1)
    )
    found: list[Person] = []
    for search in (containing(text), query("core/find", pattern=f"^(?:{'|'.join(one_slip)})(?: |$)")):
        if not found:
            rows = session.engine.rows(search.then("ORDER BY id LIMIT 500"))
            found = [Person(*row) for row in rows]

    def likeness(person: Person) -> float:
        return max(
            SequenceMatcher(None, folded(text), folded(known)).ratio() for known in (person.id, person.name or "")
        )

    return sorted(found, key=likeness, reverse=True)[:5]


def _in_a_list(session: Session, text: str) -> list[Person]:
    """One word of a longer name is too little there, since nobody checks each line."""
    return _known_as(session, text) or (_described_as(session, text) if len(_words(text)) > 1 else [])


def resolve_all(session: Session, people: Sequence[object]) -> list[str]:
    texts = list(map(typed, people))
    strangers = set(texts) - fetch.numbers_of(session, fetch.by_ids(session, texts)).keys()
    named: dict[str, str] = {}
    if strangers and not session.metadata.has_families:  # where a bare id would outrank a name
        named = dict(session.ask("core/named_exactly", names=session.engine.insert({"name": "TEXT"}, zip(strangers))))
        strangers -= named.keys()
    absent: list[str] = []
    for text in filter(strangers.__contains__, dict.fromkeys(texts)):
        # Each search reads every name, so after many have failed the rest are taken for absent too.
        best = _in_a_list(session, text) if len(absent) < _ABSENT_SHOWN else []
        if best:
            named[text] = best[0].id if len(best) == 1 else resolve(session, text)
        else:
            absent.append(text)
    if len(absent) > 1:
        listed = first_few(list(map(excerpt, absent)), _ABSENT_SHOWN)
        raise PersonError(f"These are not in the pedigree: {listed}. Correct the list, or take them out.")
    if absent:
        raise _nobody(session, absent[0])
    return [named.get(text, text) for text in texts]
