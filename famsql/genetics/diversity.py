"""The command `diversity`: a group's genetic diversity, whole or in parts, one for each value of the column --by."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from famsql import limits
from famsql.core.shared import groups, results
from famsql.core.shared.groups import GroupKeywords
from famsql.engines.runner import Row, quoted
from famsql.errors import OutputError, QueryError
from famsql.genetics.algorithms.population import Population
from famsql.genetics.birth_pedigree import BirthPedigree
from famsql.pictures.drawable import Drawable
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store.session import Session
from famsql.text import excerpt, first_few, matching_title
from famsql.writers.answer import Answer


class Diversity(Drawable):
    """The result of `diversity`. If `by` was given, it can also be written as a png, svg or pdf chart."""

    def __init__(
        self, session: Session, by: str | None, parts: Sequence[tuple[Any, Population]], answer: Answer
    ) -> None:
        super().__init__(session, answer)
        self._by, self._parts = by, parts

    def _render(self, format: str) -> bytes:
        if self._by is None:
            raise OutputError("A picture of diversity shows it over time. Add --by born, or another column.")
        try:
            from famsql.genetics import trend_chart
        except ImportError:
            raise OutputError(
                'This picture needs matplotlib. In famsql\'s folder, run: pip install ".[plots]"'
            ) from None
        points = [(value, part.inbreeding, 1 - part.kinship) for value, part in self._parts if value is not None]
        return trend_chart.draw(self._by, points, format)


def diversity(session: Session, by: str | None, group: GroupKeywords) -> Diversity:
    engine, members = session.engine, groups.chosen_or_everyone(session, group)
    by, placed = _split_into_parts(session, members, by)
    values = engine.rows(compose("SELECT DISTINCT part, label FROM $placed ORDER BY part", placed=placed))
    numbers, part_numbers = engine.arrays(compose("SELECT number, part FROM $placed ORDER BY part", placed=placed))
    pedigree = BirthPedigree(session, numbers)
    members_by_part = np.split(numbers, np.flatnonzero(np.diff(part_numbers)) + 1)
    populations = [Population(pedigree.coefficients, pedigree.ranks(part)) for part in members_by_part]
    parts = list(zip((label for _, label in values), populations, strict=True))

    def rows() -> Iterator[Row]:
        for part_number, (_, part) in enumerate(parts, 1):
            session.percent = 100 * (part_number - 1) / len(parts)
            yield from ((part_number, *row) for row in part.measures().items())
        session.percent = None

    def table() -> Query:
        columns = "part INTEGER, measure TEXT, value DOUBLE"
        measured = results.insert_in_order(session, columns, list(rows()))
        listed = query("genetics/measures_of_parts", measured=measured, placed=placed)
        label = f"label AS {_column_title(by)}, " if by else ""
        return listed._replace(sql=f"SELECT {label}measure, value FROM ({listed.sql}) AS listed")

    return Diversity(session, by, parts, results.measures(session, table, "listed.position"))


def _column_title(by: str) -> str:
    return quoted(f"{by}_2" if by.lower() in ("measure", "value") else by)


def _split_into_parts(session: Session, members: Relation, by: str | None) -> tuple[str | None, Relation]:
    """Return the column's name as the store spells it, and a table of number, part and label. NULL is the last part."""
    engine = session.engine
    if by is None:
        return None, engine.materialize(members.select("number, 1 AS part, '' AS label"))
    described = groups.details_with_computed(session, {by.lower()})
    columns = engine.columns(described)
    if (column := matching_title(by, columns)) not in columns:
        raise QueryError(f"There is no column {excerpt(by)} for --by. Choose from {first_few(columns, 100)}.")
    labels = described.select(f"id, {quoted(column)} AS label")
    ranked = (
        "SELECT member.number, dense_rank() OVER (ORDER BY labels.label NULLS LAST) AS part, labels.label "
        "FROM $members AS member JOIN $labels AS labels ON member.id = labels.id"
    )
    placed = engine.materialize(compose(ranked, members=members, labels=labels))
    if (parts := engine.value(placed.select("max(part)"))) > limits.DIVERSITY_PARTS:
        raise QueryError(
            f"{excerpt(column)} has {parts:,} values, and --by takes {limits.DIVERSITY_PARTS:,}. "
            "Choose a column with fewer, such as born."
        )
    return column, placed
