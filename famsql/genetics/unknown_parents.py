"""Read what the sources say of unknown parents: that they were wild (WILD), or which genetic group they belong to.

A load stores no link for such a word, so it is read from the sources' own cells. People are given by their numbers.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from famsql.core.shared import fetch
from famsql.errors import QueryError
from famsql.readers import markers, values
from famsql.readers.options import Options, parse_options
from famsql.sql.query import union_all
from famsql.store import metadata
from famsql.store.metadata import SourceRecord
from famsql.store.session import Session


class UnknownParent(NamedTuple):
    role: str | None  # father or mother, if the source says
    words: Sequence[str]  # several only if the rows contradict each other


class _Cell(NamedTuple):
    """A row of queries/genetics/cells_of_missing_parents.sql."""

    person: int
    source: int
    slot: int
    role: str | None
    word: str | None
    vacancies: int
    has_father: bool
    has_mother: bool


_Words = Mapping[tuple[int, str | None], str]  # by source and cell, the word that the cell stands for


def wild_parents(session: Session) -> dict[int, int]:
    """Return how many parents were WILD, for everyone who lacks a parent in a source that uses that word."""
    sources, words, cells = _read(session, lambda word, *_: word.upper() == "WILD")
    # The files of one folder count as one source. For someone whom only updates list, any source's WILD counts.
    says_wild = {argument for source, _ in words for argument in sources[source].arguments}
    listed_outside_updates = {cell.person for cell in cells if not sources[cell.source].is_update}
    counts = {
        cell.person: 0
        for cell in cells
        if says_wild.intersection(sources[cell.source].arguments) or cell.person not in listed_outside_updates
    }
    return counts | {person: len(parents) for person, parents in _by_person(sources, words, cells).items()}


def genetic_groups(session: Session) -> dict[int, list[UnknownParent]]:
    """Return each person's unknown parents that belong to a group. Sources with unlike prefixes share no group."""
    sources, words, cells = _read(session, _is_genetic_group)
    prefixes = defaultdict(set)
    # A group keeps its prefix where it would otherwise have the id of a person.
    for id in fetch.people(session, words.values()) if words else ():
        prefixes[id].add("")
    for (source, _), word in words.items():
        prefixes[word].add(sources[source].prefix)
    names = {key: sources[key[0]].prefix + word if len(prefixes[word]) > 1 else word for key, word in words.items()}
    return _by_person(sources, names, cells)


def _is_genetic_group(word: str, options: Options) -> bool:
    return markers.is_negative(word) or (word in options.missing and not markers.is_a_number(word))


def _read(
    session: Session, is_wanted: Callable[[str, Options], bool]
) -> tuple[Mapping[int, SourceRecord], _Words, list[_Cell]]:
    """Return the sources, their markers that are wanted and, if there are any, the cells of the missing parents."""
    engine, tables = session.engine, session.metadata.cell_tables
    if not (parts := [part for table in tables for part in table.parent_cells()]):
        return {}, {}, []
    sources = {record.number: record for record in metadata.sources(engine)}
    options = {number: parse_options(record.options) for number, record in sources.items()}
    ranked = [(n, record.prefix, record.position if record.is_update else 0) for n, record in sources.items()]
    inputs = {
        "cells": union_all(parts),
        "sources": engine.insert("source INTEGER, prefix TEXT, update_order INTEGER", ranked),
    }
    missing = {word + ending for given in options.values() for word in given.missing for ending in ("", ".0")}
    words = {}
    missing_words = engine.insert("word TEXT", zip(missing))
    for source, cell in session.ask("genetics/marker_words", missing=missing_words, **inputs):
        word = cell if cell in options[source].missing else cell.removesuffix(".0")
        in_person_table = any(one.effective_layout.marks_by_number for one in tables if source in one.sources)
        kind = markers.classify(cell, options[source], in_person_table=in_person_table)
        if kind in markers.UNKNOWN_KINDS and is_wanted(word, options[source]):
            words[source, cell] = word
    cells = list(map(_Cell._make, session.ask("genetics/cells_of_missing_parents", **inputs))) if words else []
    if words and not (session.metadata.is_interpreted or any((cell.source, cell.word) in words for cell in cells)):
        raise QueryError("An older famsql did not record whose parents were unknown. Load the sources again.")
    return sources, words, cells


def _by_person(
    sources: Mapping[int, SourceRecord], words: _Words, cells: Sequence[_Cell]
) -> dict[int, list[UnknownParent]]:
    """Return the wanted words that stand where a parent is still missing. An update's word replaces earlier ones."""
    words_by_slot: dict[int, dict[str | int, list[str]]] = defaultdict(dict)  # by role, or else by column
    vacancies, updated = {}, set()
    for cell in cells:
        role = values.role(cell.role or "") or None
        source, word, place = sources[cell.source], words.get((cell.source, cell.word)), role or cell.slot
        is_known = {"father": cell.has_father, "mother": cell.has_mother}.get(role or "")
        if is_known or (cell.person, place) in updated:
            continue
        if word and word not in words_by_slot[cell.person].setdefault(place, []):
            words_by_slot[cell.person][place].append(word)
            vacancies[cell.person] = cell.vacancies
        if source.is_update and (word or source.erases):
            updated.add((cell.person, place))
    found = {}
    for person, slots in words_by_slot.items():
        parents = [UnknownParent(slot if isinstance(slot, str) else None, texts) for slot, texts in slots.items()]
        found[person] = parents[: vacancies[person]]
    return found
