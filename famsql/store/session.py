"""An open store, as the questions see it."""

import weakref
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from threading import RLock
from typing import NamedTuple, TypeVar

from famsql.engines.base import Columns, Engine, Row
from famsql.errors import StoreError
from famsql.files.marks import Marks
from famsql.pictures.chart import Person
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.catalog import Query
from famsql.store import opening as store
from famsql.store.opening import Memory
from famsql.writers.destination import Destinations

R = TypeVar("R", bound=Result)


class Link(NamedTuple):
    child: str
    parent: str
    kind: str
    followed: bool
    selfed: bool


class Pedigree:
    def __init__(self, engine: Engine, memory: Memory, threads: int | None, turn: RLock) -> None:
        engine.expect_links(memory.links)
        self._engine = engine
        self.memory = memory
        self.threads = threads
        self.turn = turn
        self.closed = False
        self.destinations = Destinations(engine, memory.files, map(Marks._make, memory.marks))
        self._answers = count()
        self._unwanted: list[str] = []

    @property
    def engine(self) -> Engine:
        if self.closed:
            raise StoreError("This family was closed, or has loaded since. Ask the question again.")
        return self._engine

    @cached_property
    def scans_by_keys(self) -> bool:
        """Whether the links are many, and their keys were made by the hash that this engine has."""
        return self.memory.links >= store.MANY_LINKS and self.memory.key_sample == store.key_sample(self.engine) != 0

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._engine.close()

    def ask(self, question: str, **parameters: object) -> list[Row]:
        return self.engine.rows(catalog.query(f"questions/{question}", **parameters))

    def choose(self, people: Iterable[str]) -> None:
        """Set the people that the `chosen_` questions are about."""
        self.engine.insert("famsql_chosen", {"id": "TEXT"}, zip(sorted(set(people))))

    def links(self, question: str, people: Iterable[str]) -> list[Link]:
        self.choose(people)
        return sorted(Link(*row) for row in self.ask(f"chosen_{question}"))

    def details(self, people: Iterable[str]) -> dict[str, Person]:
        found = {person: Person(person) for person in sorted(people)}
        self.choose(found)
        return found | {row[0]: Person(*row) for row in self.ask("chosen_details")}

    def result(
        self, query: Query, *, ids: Sequence[str] = (), order: Sequence[str], columns: Sequence[str] = ("*",)
    ) -> Result:
        return Result(self, *self.shaped(query, ids, order, columns))

    def shaped(
        self, query: Query, ids: Sequence[str], order: Sequence[str], columns: Sequence[str] = ("*",)
    ) -> tuple[Query, str]:
        """The query with a name beside each of its id columns, if there are names, and its ORDER BY."""
        named = ids if self.memory.has_names else ()
        selected = [f"answer.{column}" for column in columns] + [f"named_{id}.name AS {id}_name" for id in named]
        joins = [f"LEFT JOIN famsql_people AS named_{id} ON answer.{id} = named_{id}.id" for id in named]
        sql = f"SELECT {', '.join(selected)} FROM (\n{query.sql}\n) AS answer {' '.join(joins)}"
        return Query(sql, query.parameters), ", ".join(f"answer.{column}" for column in order)

    def temporary_name(self) -> str:
        """For a table that one result reads. Those of results that are gone are freed here, between queries."""
        while self._unwanted:
            self.engine.forget(self._unwanted.pop())
        return f"famsql_answer_{next(self._answers)}"

    def owned_by(self, result: R, table: str) -> R:
        weakref.finalize(result, self._unwanted.append, table)
        return result

    def computed(self, kind: type[R], columns: Columns, rows: Iterable[Sequence[object]], ids: Sequence[str] = ()) -> R:
        """Rows worked out in Python, as a result that keeps their order and writes like any other."""
        table = self.temporary_name()
        numbered: Mapping[str, str] = {"position": "BIGINT", **columns}
        self.engine.insert(table, numbered, ((position, *row) for position, row in enumerate(rows)))
        shaped = self.shaped(Query(f"SELECT * FROM {table}"), ids, ["position"], list(columns))
        return self.owned_by(kind(self, *shaped), table)
