"""Find whom a cell of spouses means: someone by their id, or else by their name, or else someone who has no row."""

import re
from collections import defaultdict
from collections.abc import Sequence

from famsql import limits
from famsql.engines.base import Engine
from famsql.load.edits.identity_lookup import IdentityLookup
from famsql.load.plan import Plan
from famsql.load.sources.staging import Remark
from famsql.model import SPOUSE_SEPARATOR, is_a_code
from famsql.readers import markers, values
from famsql.readers.markers import MarkerKind
from famsql.readers.options import parse_options
from famsql.sql.catalog import query
from famsql.store.cells import CellTable
from famsql.store.tables import Tables
from famsql.text import clean, excerpt, folded

_NOBODY = re.compile(
    r"(?i)single|spinster|bachelor|(un)?married|widow(ed|er)?|divorced|x|(never|not|no|did|died|none)( .*)?"
)
_OTHER_SEPARATORS = re.compile(r"[\n,/|&]| and ")  # these part a cell only between people who have rows
_REMARK = re.compile(r" *\(.*\)$")  # as in `Pat Orr (m. 1925)`
_MOST_YEARS_APART = 50  # a namesake who was born further from the person is someone else


class SpouseFinder:
    def __init__(self, engine: Engine, plan: Plan, tables: Sequence[CellTable], *, by_family: bool) -> None:
        self._sources, self._by_family = plan.sources, by_family
        self._options = {number: parse_options(record.options) for number, record in plan.sources.items()}
        mentioned = query("load/spouses/mentioned_ids", listed=Tables.stated_people, links=Tables.statements)
        self.listed = {id for (id,) in engine.rows(mentioned)}
        self._links = set(engine.rows(query("load/spouses/links_by_id", links=Tables.statements)))
        self._ids_by_name, self._born, self._names = defaultdict(list), {}, {}
        lookup = IdentityLookup(engine, list(plan.sources.values()), tables)
        for id, name, year in engine.rows(lookup.everyone_named().select("id, name, year")):
            self._ids_by_name[lookup.prefix_of(id), folded(name)].append(id)
            self._born[id], self._names[id] = year, name
        self._married_to: dict[str, list[str]] = defaultdict(list)  # for each name without a row, those who give it
        self.uids: list[tuple[str, str]] = []  # pairs of id and UID, for the spouses who have only a name
        self.doubts: list[Remark] = []

    def spouses_in(self, source: int, person: str, text: str) -> list[str | None]:
        """Return the id that each part of the person's cell means, or None where it means nobody."""
        words = [text] if self._fitting(source, person, text) else list(map(clean, text.split(SPOUSE_SEPARATOR)))
        parts = list(map(clean, _OTHER_SEPARATORS.split(text)))
        if not self._fitting(source, person, words[0]) and all(self._fitting(source, person, part) for part in parts):
            words = parts
        return [self._spouse(source, person, word) if word else None for word in words]

    def _before_ids(self, source: int, person: str) -> str:
        return (person.partition("/")[0] + "/" if self._by_family else "") + self._sources[source].prefix

    def _fitting(self, source: int, person: str, word: str) -> list[str]:
        """Return the id that a word is, or else the ids of all who have that name and may be the person's spouse."""
        # A data frame writes the id 7 as 7.0 in a column that has empty cells.
        for spelling in (word, word.removesuffix(".0"), _REMARK.sub("", word)):
            if (id := self._before_ids(source, person) + spelling) in self.listed:
                return [id]
            if namesakes := self._ids_by_name.get((self._sources[source].prefix, folded(spelling))):
                return [id for id in namesakes if self._may_be_a_couple(person, id)]
        return []

    def _may_be_a_couple(self, one: str, other: str) -> bool:
        """Whether a namesake can be meant. A wife who is given by her married name may share it with a daughter."""
        if one == other or (one, other) in self._links or (other, one) in self._links:
            return False
        born, other_born = self._born.get(one), self._born.get(other)
        return not (born and other_born) or abs(born - other_born) <= _MOST_YEARS_APART

    def _spouse(self, source: int, person: str, word: str) -> str | None:
        kind = markers.classify(word, self._options[source], in_person_table=True)
        is_id = self._before_ids(source, person) + word.removesuffix(".0") in self.listed
        if kind is MarkerKind.UNKNOWN or (not is_id and (kind or values.truth(word))):
            return None
        found = self._fitting(source, person, word)
        if len(found) > 1:
            why = f"fits {len(found)} people; give the id"
        elif found == [person] or len(word) > limits.ID_LENGTH:
            why = "cannot be their spouse"
        elif found or _NOBODY.fullmatch(word):
            return found[0] if found else None
        elif (id := self._new_id(source, person, word)) in self.listed:
            why = f"may or may not be {id}; give the id"
        else:
            return id
        detail = f"{self._sources[source].title}: a spouse of {person} is left unknown, because {excerpt(word)} {why}"
        self.doubts.append(Remark(None, None, "warning", "unreadable_value", person, detail))
        return None

    def _new_id(self, source: int, person: str, word: str) -> str:
        """Return the id for a spouse who has no row. Two men's `Mary` are two women, so the second is `Mary (2)`.

        That number depends on the order of the rows. So she also gets UIDs from her husband, which edits can follow.
        """
        word = re.sub(r"^(\d+)\.0$", r"\1", _REMARK.sub("", word) or word)
        id = self._before_ids(source, person) + word
        if is_a_code(word):
            return id
        if person not in self._married_to[id]:
            self._married_to[id].append(person)
        if earlier := self._married_to[id].index(person):
            id = f"{id} ({earlier + 1})"
        self.uids.append((id, f"{word}, spouse of the id {person.removeprefix(self._sources[source].prefix)}"))
        if person in self._names:
            self.uids.append((id, f"{word}, spouse of {self._names[person]}, born {self._born[person]}"))
        return id
