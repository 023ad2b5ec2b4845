"""Turn what a user typed (an id, a name or some words of a name) into a person's id, or suggest near matches."""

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
from famsql.sql.query import Query, compose, union_all
from famsql.store.session import Session
from famsql.text import ACCENTS, BETWEEN_WORDS, clean, excerpt, first_few, folded, is_valid

_LIGATURES = {"ss": "ßẞ", "ae": "æÆ", "oe": "œŒ"}
_EDGE = """[- \t\xa0\u3000,;./_()"']"""  # a character that may stand between two words
_LONGEST_FOR_SUGGESTIONS = 40
_ABSENT_SHOWN = 20
_MOST_WORDS = 50


@cache
def _letter_variants() -> dict[str, str]:
    """Map each plain letter to all the Latin, Greek and Cyrillic letters that fold to it, such as E and é to e."""
    found: dict[str, str] = defaultdict(str)
    for letter in map(chr, chain(range(0x41, 0x530), range(0x1E00, 0x2000), [0x2019])):
        found[folded(letter)] += letter
    return found


def _letter_patterns(text: str) -> list[str]:
    """Return a regular expression for each letter, in any case and with any accent. All engines read them alike."""

    def any_of(letters: str) -> str:
        return f"[{''.join(map(re.escape, sorted(set(letters))))}]{ACCENTS}*"

    def pattern(letters: str) -> str:
        if letters in _LIGATURES:
            return f"(?:{''.join(map(pattern, letters))}|[{_LIGATURES[letters]}])"
        if letters.isspace():
            return "[ \t\xa0\u3000]+"
        return any_of(letters + letters.upper()[:1] + _letter_variants().get(letters, ""))

    return [pattern(letters) for letters in re.findall(r"ss|ae|oe|\s+|.", folded(text))]


def clean_input(text: object) -> str:
    """Return a user's value as cleaned text, and raise if it is not valid Unicode."""
    cleaned = clean(str(text))
    if not is_valid(cleaned):
        raise PersonError(f"{excerpt(cleaned)} is not valid text. Check that the terminal uses UTF-8.")
    return cleaned


def _words(text: str) -> list[str]:
    return list(filter(None, re.split(BETWEEN_WORDS, text)))[:_MOST_WORDS] or [text]


def _year(word: str) -> int | None:
    return int(word) if re.fullmatch(r"-?[1-9][0-9]{0,3}", word) else None


def containing(text: str, *, whole: bool = False, other_names: bool = True) -> Query:
    """Return a query for the people who have each word, in any order, as a year or within their id, name or title.

    With `whole`, only whole words match, and ids are not searched. `other_names` lets any of a person's names match.
    """
    columns = ["known_as", "title"] if whole else ["known_as", "title", "id"]
    conditions, values = [], {}
    for index, word in enumerate(_words(text)):
        pattern = "".join(_letter_patterns(word.rstrip(".") or word if whole else word))
        values[f"word_{index}"] = f"(?:^|{_EDGE}){pattern}(?:$|{_EDGE})" if whole else pattern
        tests = [f"regexp_matches({column}, $word_{index})" for column in columns]
        if year := _year(word):
            tests.append(f"{year} IN (born, died)")
        conditions.append(f"({' OR '.join(tests)})")
    sql = f"SELECT DISTINCT id, name, sex, born, died FROM $people AS person WHERE {' AND '.join(conditions)}"
    named = [Query("SELECT *, name AS known_as FROM people"), *([query("core/by_other_names")] if other_names else [])]
    return compose(sql, people=query("core/with_titles", people=union_all(named)), **values)


def exists(session: Session, person: str) -> bool:
    return bool(session.ask("core/number_of", person=person))


def _match_name(session: Session, text: str) -> list[Person]:
    """Return the best matches for the text as a whole name, or as a PLINK id without its family."""
    if not (session.metadata.has_names or session.metadata.has_families):
        return []
    matches = session.ask("core/known_as", person=text, pattern=f"^{''.join(_letter_patterns(text))}$")
    return [Person(id, name, None, born, died) for id, name, born, died, fit in matches if fit == matches[0][-1]]


def _match_words(session: Session, text: str) -> list[Person]:
    """Return the people who have all the text's words, preferring a name of just those. Years alone match nobody."""

    def name_words(text: str) -> list[str]:
        return sorted(folded(word) for word in _words(text) if not _year(word))

    if not (session.metadata.has_names and name_words(text)):
        return []
    for other_names in (False, True):  # a main name comes first
        search = containing(text, whole=True, other_names=other_names).order_by("id")
        if found := [Person(*row) for row in session.engine.rows(search)]:
            break
    has_year = len(name_words(text)) < len(_words(text))
    return [person for person in found if name_words(person.name or "") == name_words(text) and not has_year] or found


def is_named(session: Session, text: str) -> bool:
    """Whether the text is someone's id or whole name."""
    return exists(session, text) or bool(_match_name(session, text))


def fits_anyone(session: Session, text: str) -> bool:
    return is_named(session, text) or bool(_match_words(session, text))


def differing_in_case(session: Session, text: str) -> str | None:
    """Return an id that equals the text if case is ignored, or None."""
    same = compose("SELECT min(id) FROM famsql_ids WHERE lower(id) = lower($text)", text=text)
    return cast(str | None, session.engine.value(same))


def resolve(session: Session, person: object) -> str:
    """Return the id of the person whom an id or a name means. Raise if it means nobody, or several people."""
    return identify(session, person)[1]


def identify(session: Session, person: object) -> tuple[int, str]:
    """Like `resolve`, but return the person's number (their integer key) and id."""
    text = clean_input(person)
    for (number,) in session.ask("core/number_of", person=text):
        return number, text
    if matches := _match_name(session, text) or _match_words(session, text):
        return identify(session, _only_match(text, matches))
    raise _not_found(session, text)


def _only_match(text: str, matches: Sequence[Person]) -> str:
    if len(matches) > 1:
        listed = first_few([person.describe() for person in matches], 10, "\n  ")
        raise PersonError(f"{excerpt(text)} fits {len(matches):,} people. Give one of their ids:\n  {listed}")
    return matches[0].id


def _not_found(session: Session, text: str) -> PersonError:
    near = first_few([person.describe() for person in _suggestions(session, text)], separator="; ")
    advice = f"Did you mean {near}?" if near else "Search with `famsql find TEXT`."
    return PersonError(f"Nobody has the id or name {excerpt(text)}. {advice}")


def _suggestions(session: Session, text: str) -> list[Person]:
    """Return up to five people whose id or name contains the text, or else is one typing error away from it."""
    from difflib import SequenceMatcher

    if not text or len(text) > _LONGEST_FOR_SUGGESTIONS:
        return []
    letters = [pattern for letter in folded(text) for pattern in _letter_patterns(letter)]
    with_one_typo = (
        "".join([*letters[:at], ".{0,3}" if len(letters) > 3 else ".{1,2}", *letters[at + 2 :]])
        for at in range(len(letters) - 1)
    )
    for search in (containing(text), query("core/find", pattern=f"^(?:{'|'.join(with_one_typo)})(?: |$)")):
        if found := [Person(*row) for row in session.engine.rows(search.then("ORDER BY id LIMIT 500"))]:
            break

    def likeness(person: Person) -> float:
        spellings = (person.id, person.name or "")
        return max(SequenceMatcher(None, folded(text), folded(spelling)).ratio() for spelling in spellings)

    return sorted(found, key=likeness, reverse=True)[:5]


def _match_list_entry(session: Session, text: str) -> list[Person]:
    """Return the matches for an entry of a list. One word of a longer name is too little: nobody checks each line."""
    return _match_name(session, text) or (_match_words(session, text) if len(_words(text)) > 1 else [])


def resolve_all(session: Session, people: Sequence[object]) -> list[str]:
    """Return the id for each entry of a list of ids and names. Raise for any that means nobody, or several people."""
    texts = list(map(clean_input, people))
    known_ids = fetch.table_of_ids(session, texts).select("id")
    not_ids = set(texts) - {id for (id,) in session.engine.rows(known_ids)}
    id_by_name: dict[str, str] = {}
    if not_ids and not session.metadata.has_families:  # with families, an id without its family outranks a name
        names = session.engine.insert("name TEXT", zip(not_ids))
        id_by_name = dict(session.ask("core/named_exactly", names=names))
        not_ids -= id_by_name.keys()
    absent: list[str] = []
    for text in filter(not_ids.__contains__, dict.fromkeys(texts)):
        # Each search reads every name, so after many have failed, the rest count as absent without a search.
        matches = _match_list_entry(session, text) if len(absent) < _ABSENT_SHOWN else []
        if matches:
            id_by_name[text] = _only_match(text, matches)
        else:
            absent.append(text)
    if len(absent) > 1:
        listed = first_few(list(map(excerpt, absent)), _ABSENT_SHOWN)
        raise PersonError(f"These are not in the pedigree: {listed}. Correct the list, or take them out.")
    if absent:
        raise _not_found(session, absent[0])
    return [id_by_name.get(text, text) for text in texts]
