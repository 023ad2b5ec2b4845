"""Looking up how the sources describe a person: their name, sex, birth and UIDs. Corrections play no part."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.gedcom.read.uids import uids_in
from famsql.load.infer import full_names
from famsql.load.plan import is_from
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows, compose
from famsql.store import cells, metadata
from famsql.store.cells import CellTable
from famsql.store.metadata import SourceRecord
from famsql.store.people_sets import for_people
from famsql.store.tables import Tables


class Identity(NamedTuple):
    """How the sources describe a person. An edit stores it as a JSON list."""

    name: str | None = None
    sex: str | None = None
    year: int | None = None  # of birth
    birth: str | None = None  # its first and last possible day
    parents: str | None = None  # the names of the first and the last, or else their ids
    uids: Sequence[str] = ()  # those that nobody else has
    prefix: str = ""  # the --prefix of their source, within which they are compared
    namesakes: int = 1  # how many people have this name and birth
    twins: int = 1  # how many of those also have these parents
    is_from_edit: bool = False  # no source names this person, but an edit does

    @property
    def key(self) -> tuple[str | None, str | None]:
        return self.name, self.birth

    @property
    def is_born_on_known_day(self) -> bool:
        first, _, last = (self.birth or "").partition("/")
        return first == last != ""


class IdentityLookup:
    """Reads the sources that number their own people. An update does not, unless it is GEDCOM or all sources are."""

    def __init__(
        self,
        engine: Engine,
        records: Sequence[SourceRecord],
        tables: Sequence[CellTable],
        rowless_uids: Sequence[tuple[str, str]] = (),  # pairs of id and UID, for people who have no row
    ) -> None:
        gedcoms = {source for table in tables if table.layout.is_gedcom for source in table.sources}
        own = [record for record in records if not record.is_update or record.number in gedcoms] or records
        self._engine, self._gedcoms, self._rowless_uids = engine, gedcoms, rowless_uids
        self.prefixes = {record.number: record.prefix for record in own}
        self._tables = [table for table in tables if self.prefixes.keys() & table.sources]
        self._facts: Rows = Query(f"SELECT * FROM {Tables.stated_people} WHERE {is_from(self.prefixes)}")
        if full_names.are_made(self._tables):
            self._facts = full_names.added_to(engine, self._facts, cells.values_of(self._tables, None))

    @cached_property
    def _holders(self) -> Mapping[str, set[str]]:
        """The ids that have each UID, in a GEDCOM file or in a table's column."""
        texts = Tables(self._engine).texts() if self._gedcoms else {}
        found = [(self.prefixes[source] + id, uid) for source, text in texts.items() for id, uid in uids_in(text)]
        if titled := [one for one in self._tables if {"uid", "_uid"} & {*map(str.lower, one.attributes.values())}]:
            found += self._engine.rows(query("load/edits/uids", values=cells.values_of(titled, None)))
        holders = defaultdict(set)
        for id, uid in (*found, *self._rowless_uids):
            holders[uid].add(id)
        return holders

    def holders(self, uids: Iterable[str]) -> set[str]:
        return {id for uid in uids for id in self._holders.get(uid, ())}

    def prefix_of(self, id: str) -> str:
        return metadata.prefix_of(id, self.prefixes.values())

    def everyone_named(self) -> Relation:
        """Return a table of id, name, sex, year and birth, which outlasts a change to the sources."""
        named = compose("SELECT person FROM $facts WHERE name IS NOT NULL", facts=self._facts)
        return self._engine.materialize(query("load/edits/identities", people=for_people(self._facts, named)))

    def look_up(self, ids: Iterable[str], names: Iterable[str] = ()) -> dict[str, Identity]:
        """Return the identity of each of the ids that has one, and of all who have their names or these `names`."""
        engine, ids = self._engine, set(ids)
        inputs = {"ids": engine.insert("id TEXT", zip(ids)), "names": engine.insert("name TEXT", zip(names))}
        namesakes = engine.materialize(query("load/edits/namesakes", facts=self._facts, **inputs))
        described = query("load/edits/identities", people=for_people(self._facts, namesakes))
        links = for_people(Tables.statements, namesakes, "child").then(f"AND {is_from(self.prefixes)}")
        parents: dict[str, str] = dict(engine.rows(query("load/edits/parents_names", links=links, facts=self._facts)))
        found = {
            id: Identity(*facts)._replace(parents=parents.get(id), prefix=self.prefix_of(id))
            for id, *facts in engine.rows(described)
        }
        found |= {id: Identity(prefix=self.prefix_of(id)) for id, _ in self._rowless_uids if id in ids}
        named_alike = Counter((one.prefix, one.key) for one in found.values())
        twins = Counter((one.prefix, one.key, one.parents) for one in found.values())
        uids = defaultdict(list)
        for uid, holders in self._holders.items():
            for id in filter(found.__contains__, holders):
                if [self.prefix_of(other) for other in holders].count(found[id].prefix) == 1:
                    uids[id].append(uid)
        return {
            id: one._replace(
                uids=uids[id], namesakes=named_alike[one.prefix, one.key], twins=twins[one.prefix, one.key, one.parents]
            )
            for id, one in found.items()
        }
