"""Looking up whom an id means in the sources: their name, sex, birth and UIDs. Updates and edits play no part."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.gedcom.read.uids import uids_in
from famsql.load.infer import full_names
from famsql.load.sources.load_plan import is_from
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store import cells
from famsql.store.cells import CellTable
from famsql.store.metadata import SourceRecord
from famsql.store.tables import Tables


class Identity(NamedTuple):
    """How the sources describe a person. An edit stores it as a JSON list."""

    name: str | None = None
    sex: str | None = None
    year: int | None = None  # of birth
    birth: str | None = None  # its first and last possible day
    uids: Sequence[str] = ()  # those that nobody else has
    prefix: str = ""  # the --prefix of their source, within which they are compared
    is_unique: bool = False  # nobody else has this name and birth

    @property
    def key(self) -> tuple[str | None, str | None]:
        return self.name, self.birth

    @property
    def is_born_on_known_day(self) -> bool:
        first, _, last = (self.birth or "").partition("/")
        return first == last != ""


class Directory:
    """The people of some sources."""

    def __init__(self, engine: Engine, records: Iterable[SourceRecord], tables: Sequence[CellTable]) -> None:
        self._engine = engine
        sources = {record.number: record for record in records if not record.is_update}
        tables = [table for table in tables if not table.is_update]
        self.prefixes = {record.prefix for record in sources.values()}
        self._facts: Query | Relation = Query(f"SELECT * FROM {Tables.stated_people} WHERE {is_from(sources)}")
        if full_names.are_made(tables):
            self._facts = full_names.added_to(engine, self._facts, cells.values_of(tables, None))
        self._uids: dict[str, set[str]] = defaultdict(set)
        self._holders: dict[str, set[str]] = defaultdict(set)
        texts = Tables(engine).texts() if any(table.layout.is_gedcom for table in tables) else {}
        found = [(sources[n].prefix + id, uid) for n in sources for id, uid in uids_in(texts.get(n, ""))]
        for id, uid in [*found, *self._uids_in(tables)]:
            self._uids[id].add(uid)
            self._holders[uid].add(id)

    def _uids_in(self, tables: Sequence[CellTable]) -> list[tuple[str, str]]:
        titled = [table for table in tables if {"uid", "_uid"} & {*map(str.lower, table.attributes.values())}]
        with_ids = "SELECT id, value FROM $values AS cell JOIN famsql_ids AS known ON cell.person = known.number"
        rows = f"{with_ids} WHERE is_known AND lower(attribute) IN ('uid', '_uid')"
        return self._engine.rows(compose(rows, values=cells.values_of(titled, None))) if titled else []

    def everyone(self) -> Relation:
        """Return a table of id, name, sex, year and birth, which outlasts a change to the sources."""
        return self._engine.materialize(query("load/edits/identities", people=self._facts))

    def had_other_ids(self, people: Mapping[str, Identity], earlier: Relation) -> set[str]:
        """Return those `people` whose name and birth were another id's in an `earlier` result of `everyone`."""
        names = self._engine.insert({"name": "TEXT"}, zip({identity.name for identity in people.values()}))
        namesakes = "SELECT id, name, birth FROM $earlier WHERE name IN (SELECT name FROM $names)"
        ids = defaultdict(set)
        for id, name, birth in self._engine.rows(compose(namesakes, earlier=earlier, names=names)):
            ids[self.prefix_of(id), name, birth].add(id)
        return {id for id, one in people.items() if id not in ids.get((one.prefix, *one.key), {id})}

    def prefix_of(self, id: str) -> str:
        return max((prefix for prefix in self.prefixes if id.startswith(prefix)), key=len, default="")

    def holders(self, uids: Iterable[str]) -> set[str]:
        return {id for uid in uids for id in self._holders.get(uid, ())}

    def look_up(self, ids: Iterable[str], names: Iterable[str] = ()) -> dict[str, Identity]:
        """Return the identity of each of the ids that has one, and of all who have their names or these `names`."""
        engine, ids = self._engine, set(ids)
        inputs = {"ids": engine.insert({"id": "TEXT"}, zip(ids)), "names": engine.insert({"name": "TEXT"}, zip(names))}
        namesakes = engine.materialize(query("load/edits/namesakes", facts=self._facts, **inputs))
        rows = engine.rows(query("load/edits/identities", people=cells.rows_of(self._facts, "person", namesakes)))
        found = {id: Identity() for id in ids & self._uids.keys()} | {id: Identity(*facts) for id, *facts in rows}
        alike = defaultdict(list)
        for id, identity in found.items():
            alike[self.prefix_of(id), identity.key].append(id)
        for (prefix, (name, _)), group in alike.items():
            for id in group:
                own = [uid for uid in self._uids.get(id, ()) if self._is_own(uid, prefix)]
                found[id] = found[id]._replace(
                    uids=sorted(own), prefix=prefix, is_unique=bool(name) and len(group) == 1
                )
        return found

    def _is_own(self, uid: str, prefix: str) -> bool:
        return sum(self.prefix_of(id) == prefix for id in self._holders[uid]) == 1
