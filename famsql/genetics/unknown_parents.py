"""Read what the sources say of unknown parents: that they were wild (WILD), or which genetic group they belong to.

A load stores no link for such a word, so it is read from the sources' own cells. People are given by their numbers.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.errors import QueryError
from famsql.readers import markers, values
from famsql.readers.options import Options, parse_options
from famsql.sql.query import Query, union_all
from famsql.store import metadata
from famsql.store.cells import NULL, CellTable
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
    # The files of one folder are one source here, and an update speaks as the sources that it corrects do.
    says_wild = {argument for source, _ in words for argument in sources[source].arguments}
    in_first_hand = {cell.person for cell in cells if not sources[cell.source].is_update}
    counts = {
        cell.person: 0
        for cell in cells
        if says_wild.intersection(sources[cell.source].arguments) or cell.person not in in_first_hand
    }
    return counts | {person: len(parents) for person, parents in _by_person(sources, words, cells).items()}


def genetic_groups(session: Session) -> dict[int, list[UnknownParent]]:
    """Return each person's unknown parents that belong to a group. Sources with unlike prefixes share no group."""
    sources, words, cells = _read(session, _names_a_group)
    prefixes = defaultdict(set)
    for (source, _), word in words.items():
        prefixes[word].add(sources[source].prefix)
    names = {key: sources[key[0]].prefix + word if len(prefixes[word]) > 1 else word for key, word in words.items()}
    return _by_person(sources, names, cells)


def _names_a_group(word: str, options: Options) -> bool:
    is_negative = word[0] == "-" and word[1:].isdigit()
    return is_negative or (word in options.missing and word not in markers.WORDS and not markers.is_a_number(word))


def _read(
    session: Session, is_wanted: Callable[[str, Options], bool]
) -> tuple[Mapping[int, SourceRecord], _Words, list[_Cell]]:
    """Return the sources, their markers that are wanted and, if there are any, the cells of the missing parents."""
    engine, tables = session.engine, session.metadata.cell_tables
    if not (parts := [part for table in tables for part in _parent_cells(table)]):
        return {}, {}, []
    sources = {record.number: record for record in metadata.sources(engine)}
    options = {number: parse_options(record.options) for number, record in sources.items()}
    ranked = [(n, record.prefix, record.position if record.is_update else 0) for n, record in sources.items()]
    inputs = {
        "cells": union_all(parts),
        "sources": engine.insert({"source": "INTEGER", "prefix": "TEXT", "rank": "INTEGER"}, ranked),
    }
    missing = {word + ending for given in options.values() for word in given.missing for ending in ("", ".0")}
    words = {}
    for source, cell in session.ask(
        "genetics/marker_words", missing=engine.insert({"word": "TEXT"}, zip(missing)), **inputs
    ):
        word = cell if cell in options[source].missing else cell.removesuffix(".0")
        in_person_table = any((one.meaning or one.layout).marks_by_number for one in tables if source in one.sources)
        kind = markers.classify(cell, options[source], in_person_table=in_person_table)
        if kind in markers.UNKNOWN_KINDS and is_wanted(word, options[source]):
            words[source, cell] = word
    cells = list(map(_Cell._make, session.ask("genetics/cells_of_missing_parents", **inputs))) if words else []
    if words and not (session.metadata.is_interpreted or any((cell.source, cell.word) in words for cell in cells)):
        raise QueryError("An older famsql did not record whose parents were unknown. Load the sources again.")
    return sources, words, cells


def _parent_cells(table: CellTable) -> Iterator[Query]:
    """Yield a query for each parent column. A table that was only upgraded has its rows' ids, and not their numbers."""
    layout = table.meaning or table.layout
    for slot in () if layout.has_literal_cells else layout.parent_columns:
        whose = f"person, {NULL} AS id" if table.meaning else f"cast(NULL AS INTEGER) AS person, c{table.id_slot} AS id"
        roles = {"father": "'father'", "mother": "'mother'"}
        role = roles.get(str(layout.roles[slot])) or next(map("c{}".format, layout.columns_with("role")), NULL)
        place = slot if layout.lists_people else "line"  # each row of a list of links is another parent
        yield Query(f"SELECT source, line, {whose}, {place} AS slot, {role} AS role, c{slot} AS word FROM {table.name}")


def _by_person(
    sources: Mapping[int, SourceRecord], words: _Words, cells: Sequence[_Cell]
) -> dict[int, list[UnknownParent]]:
    """Return the wanted words that stand where a parent is still missing. An update's word replaces earlier ones."""
    said: dict[int, dict[str | int, list[str]]] = defaultdict(dict)  # by role, or else by column
    vacancies, updated = {}, set()
    for cell in cells:
        role = values.role(cell.role or "") or None
        source, word, place = sources[cell.source], words.get((cell.source, cell.word)), role or cell.slot
        is_known = {"father": cell.has_father, "mother": cell.has_mother}.get(role or "")
        if is_known or (cell.person, place) in updated:
            continue
        if word and word not in said[cell.person].setdefault(place, []):
            said[cell.person][place].append(word)
            vacancies[cell.person] = cell.vacancies
        if source.is_update and (word or (source.erases and cell.word is None)):
            updated.add((cell.person, place))
    return {
        person: [UnknownParent(place if isinstance(place, str) else None, its) for place, its in places.items()][
            : vacancies[person]
        ]
        for person, places in said.items()
    }
