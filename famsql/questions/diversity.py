"""The question `diversity`."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import IO, Any

import numpy as np

from famsql import limits, pictures
from famsql.engines.running import Row, quoted
from famsql.errors import OutputError, QueryError
from famsql.files.places import PathLike
from famsql.graph import origins
from famsql.graph.graph import Numbers
from famsql.questions import answers, groups
from famsql.questions.genetics import Genetics
from famsql.questions.groups import GroupKeywords
from famsql.result import Result
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose
from famsql.store.session import Session
from famsql.text import excerpt, first_few, spelt_as
from famsql.writers.answer import Answer, LateAnswer


class _Part:
    def __init__(self, genetics: Genetics, numbers: Numbers) -> None:
        self._genetics, self._members = genetics, np.sort(genetics.ranks(numbers))

    @cached_property
    def inbreeding(self) -> float:
        return float(self._genetics.coefficients.inbreeding[self._members].mean())

    @cached_property
    def kinship(self) -> float:
        return float(self._genetics.coefficients.mean_kinships(self._members).mean())

    def measures(self) -> dict[str, float | None]:
        genes, members = self._genetics.genes, self._members
        *_, shares = origins.founders(genes, members)
        return {
            "people": float(len(members)),
            "mean inbreeding": self.inbreeding,
            "mean kinship": self.kinship,
            "gene diversity": 1 - self.kinship,
            "founder genome equivalents": 1 / (2 * self.kinship),
            "effective founders": 1 / float(shares @ shares),
            "effective ancestors": origins.effective_ancestors(genes, members),
            "mean equivalent complete generations": float(genes.complete_generations[members].mean()),
            "effective size": self._effective_size(),
        }

    def _effective_size(self) -> float | None:
        """Gutiérrez, Cervantes and Goyache (2009). The logarithm keeps the digits of a tiny inbreeding."""
        inbreeding = self._genetics.coefficients.inbreeding[self._members]
        generations = self._genetics.genes.complete_generations[self._members]
        deep = generations > 1
        with np.errstate(divide="ignore"):  # where someone is wholly inbred
            increase = -float(np.expm1(np.log1p(-inbreeding[deep]) / (generations[deep] - 1)).sum())
        return len(self._members) / (2 * increase) if increase else None


class Diversity(Result):
    """With `by`, `write` and `stream` also take png, svg and pdf, and then draw inbreeding and gene diversity."""

    def __init__(self, session: Session, by: str | None, parts: Sequence[tuple[Any, _Part]], answer: Answer) -> None:
        super().__init__(session, answer)
        self._by, self._parts = by, parts

    def _drawn(self, format: str) -> bytes:
        from famsql.pictures import trend

        if self._by is None:
            raise OutputError("A picture of diversity shows it over time. Add --by born, or another column.")
        points = [(value, part.inbreeding, 1 - part.kinship) for value, part in self._parts if value is not None]
        return trend.draw(self._by, points, format)

    def write(self, path: PathLike, format: str | None = None, *, header: bool = True) -> None:
        """Write a file, whole or not at all.

        Args:
            path: Where to. Its extension gives the format.
            format: Overrides the extension: those of `Result.write`, or png, svg or pdf.
            header: Whether to name the columns, where the format has a choice.
        """
        if picture := pictures.format_for(os.fspath(path), format):
            self._session.destinations.write(os.fspath(path), self._drawn(picture))
        else:
            super().write(path, format, header=header)

    def stream(self, file: IO[bytes], format: str | None = None, *, header: bool = True) -> None:
        """Write to an open file.

        Args:
            file: It must take bytes.
            format: By default, tsv; see `write`.
            header: Whether to name the columns, where the format has a choice.
        """
        if picture := pictures.format_for("", format):
            pictures.refuse_a_terminal(file, picture)
            file.write(self._drawn(picture))
        else:
            super().stream(file, format, header=header)


def diversity(session: Session, by: str | None, group: GroupKeywords) -> Diversity:
    engine, members = session.engine, groups.chosen_or_everyone(session, group)
    by, placed = _placed_in_parts(session, members, by)
    values = engine.rows(compose("SELECT DISTINCT part, label FROM $placed ORDER BY part", placed=placed))
    numbers, places = engine.arrays(compose("SELECT number, part FROM $placed ORDER BY part", placed=placed))
    genetics = Genetics(session, numbers)
    each = np.split(numbers, np.flatnonzero(np.diff(places)) + 1)
    parts = [(value, _Part(genetics, its)) for (_, value), its in zip(values, each, strict=True)]

    def rows() -> Iterator[Row]:
        for (place, _), (_, part) in zip(values, parts, strict=True):
            yield from ((place, *row) for row in part.measures().items())

    def table() -> Answer:
        columns = {"position": "INTEGER", "part": "INTEGER", "measure": "TEXT", "value": "DOUBLE"}
        measured = session.engine.insert(columns, [(position, *row) for position, row in enumerate(rows())])
        listed = query("questions/measures_of_parts", measured=measured, placed=placed)
        label = [f"label AS {quoted(by + '_2' * (by.lower() in ('measure', 'value')))}"] if by else []
        shown = listed._replace(sql=f"SELECT {', '.join([*label, 'measure', 'value'])} FROM ({listed.sql}) AS listed")
        return answers.measures(session, shown, "listed.position")

    return Diversity(session, by, parts, LateAnswer(table))


def _placed_in_parts(session: Session, members: Relation, by: str | None) -> tuple[str | None, Relation]:
    """The column as the store spells it, and rows of number, part and label. An unknown value is the last part."""
    engine = session.engine
    if by is None:
        return None, engine.keep(compose("SELECT number, 1 AS part, '' AS label FROM $members", members=members))
    described = groups.described(session, {by.lower()})
    columns = engine.columns(described)
    if (column := spelt_as(by, columns)) not in columns:
        raise QueryError(f"There is no column {excerpt(by)} for --by. Choose from {first_few(columns, 100)}.")
    labels = described._replace(sql=f"SELECT id, {quoted(column)} AS label FROM ({described.sql}) AS every_one")
    placed = engine.keep(
        compose(
            "SELECT member.number, dense_rank() OVER (ORDER BY labels.label NULLS LAST) AS part, labels.label "
            "FROM $members AS member JOIN $labels AS labels ON member.id = labels.id",
            members=members,
            labels=labels,
        )
    )
    if (parts := engine.value(compose("SELECT max(part) FROM $placed", placed=placed))) > limits.DIVERSITY_PARTS:
        raise QueryError(
            f"{excerpt(column)} has {parts:,} values, and --by takes {limits.DIVERSITY_PARTS:,}. "
            "Choose a column with fewer, such as born."
        )
    return column, placed
