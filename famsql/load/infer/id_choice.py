"""Choosing the id among a table's columns, from counts of how well each holds the table's parents.

Numbers match by chance as well, so a column is overruled only on clear evidence, and a close call is refused.
"""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.errors import InputError
from famsql.load.infer.cell_views import Group, SourceInfo
from famsql.readers import advice
from famsql.readers.headers import titles
from famsql.readers.table import Layout
from famsql.text import excerpt, first_few, title_key


class Fit(NamedTuple):
    """Counts that show how well a column would serve as the id. column_fits.sql describes them."""

    column: int
    rows: int
    filled: int
    distinct: int
    numbers: int
    highest: int
    own_parents: int
    parents: int
    matched: int
    matched_words: int
    lettered_parents: int

    @property
    def is_key(self) -> bool:
        return self.distinct >= 0.9 * self.rows

    @property
    def is_numeric(self) -> bool:
        return self.numbers == self.filled

    @property
    def is_row_number(self) -> bool:
        """Whether the cells look like row numbers, which match small parent ids by chance."""
        return self.is_numeric and self.highest <= 2 * self.rows

    @property
    def holds_most(self) -> bool:
        return 2 * self.matched >= self.parents > 0

    @property
    def is_convincing(self) -> bool:
        return self.holds_most or self.matched_words > 0

    @property
    def is_possible(self) -> bool:
        """Whether the column has cells and makes few people their own parent. Real files have the odd such person."""
        return self.filled > 0 and 10 * self.own_parents <= self.matched


def lower_ends(layout: Layout, columns: Sequence[int]) -> list[int]:
    """Return columns such as `component` beside the parent `assembly`. An `id` may then just number the rows."""
    if not (layout.guessed_parent and layout.rules_version >= 1):
        return []
    above = layout.title(layout.parent_columns[0])
    return [number for number in columns if titles.is_below(layout.title(number), above)]


class IdChooser(NamedTuple):
    group: Group
    info: SourceInfo
    given_ids: set[str]  # the titles that --columns has called the id, for any source

    def _title(self, fit: Fit) -> str:
        return self.group.layout.title(fit.column)

    def _id_titled(self, fit: Fit) -> bool:
        return titles.may_be_id(self._title(fit))

    def _is_name(self, fit: Fit) -> bool:
        return self.group.layout.roles[fit.column] == "name"

    def _as_id(self, fit: Fit) -> str:
        return advice.columns([("id", fit.column)], self.group.layout.titles, self.info.options)

    def _rivals(self, fits: Sequence[Fit]) -> list[Fit]:
        """Return the columns that could be the id, best first."""
        fitting = [fit for fit in fits if self._id_titled(fit) or (fit.is_key and fit.is_convincing)]
        return sorted(
            (fit for fit in fitting if fit.matched and fit.is_possible),
            key=lambda fit: (-fit.matched, not self._id_titled(fit)),
        )

    def confirm(self, named: Fit, others: Sequence[Fit]) -> Fit:
        """Return the column that the header names as the id, unless another column clearly fits better."""
        rival = next(iter(self._rivals(others)), named)
        is_lower_end = bool(lower_ends(self.group.layout, [rival.column])) and rival is not named
        if is_lower_end and named.is_row_number and rival.matched >= named.matched:
            return rival if named.own_parents else self._resolve_tie([rival, named])
        if rival.matched <= named.matched or not (self._id_titled(rival) or rival.holds_most):
            return named
        is_clear = rival.is_convincing and self._id_titled(rival) and not (rival.is_row_number and named.is_numeric)
        if named.matched:
            is_chance = rival.is_row_number or not (named.is_row_number or rival.matched > 2 * named.matched)
            if is_chance and rival.matched_words <= named.matched:
                return named
        elif is_clear and self.group.layout.parent_columns:  # other tables may share the ids of a mere list
            return self._if_unique(rival, [named])
        return self._resolve_tie([named, rival])

    def choose(self, fits: Sequence[Fit]) -> Fit:
        """Return the best column for the id, where the header names none."""
        if not (rivals := self._rivals(fits)):
            return self._by_title(fits)
        best = rivals[0]
        if not best.matched_words:
            serious = [fit for fit in rivals[1:] if self._id_titled(fit) or not self._id_titled(best)]
            tied = [fit for fit in serious if fit.matched == best.matched or best.is_row_number]
            # A title such as `Tag` is as good a sign as a few numbers that match.
            titled = [fit for fit in fits if self._id_titled(fit) and fit.is_numeric and fit.is_key and fit.is_possible]
            if others := tied + ([] if self._id_titled(best) else titled):
                return self._resolve_tie([best, others[0]])
        return self._if_unique(best, [fit for fit in fits if self._id_titled(fit)])

    def _if_unique(self, best: Fit, others: Sequence[Fit]) -> Fit:
        """Return `best`, but raise if it holds names that tell the rows apart less well than another column does."""
        if self._is_name(best) and any(other.distinct > best.distinct and other.is_key for other in others):
            as_one = f", or add {self._as_id(best)} if rows with one name are one person"
            raise self.info.refusal(
                f"gives parents by name, but {excerpt(self._title(best))} does not tell all its rows apart. "
                f"Give each a name of its own{as_one if best.filled == best.rows else ''}."
            )
        return best

    def _by_title(self, fits: Sequence[Fit]) -> Fit:
        """Choose by the titles alone, for a table in which no parent has a row, as in a single generation."""
        titled = [fit for fit in fits if self._id_titled(fit) and fit.filled and not fit.own_parents]
        ids = [fit for fit in titled if titles.role_of(self._title(fit)) == "id"]
        if len(ids) > 1:
            return self._resolve_tie(ids)
        names = [fit for fit in titled if self._is_name(fit)]
        if not self.group.layout.parent_columns:
            ranked = names + titled
        else:
            ranked = sorted((fit for fit in titled if fit not in names), key=lambda fit: fit.is_row_number) + names
        if not ranked:
            raise self.no_id(fits)
        if self._is_name(ranked[0]) and ranked[0].parents and not ranked[0].lettered_parents:
            raise self.info.refusal(
                "gives parents by number, and no column holds those numbers. Add that column to the file."
            )
        return ranked[0]

    def _resolve_tie(self, fits: Sequence[Fit]) -> Fit:
        """Return the one column that --columns calls the id in another source, or raise to make the user choose."""
        if len(given_ids := [fit for fit in fits if title_key(self._title(fit)) in self.given_ids]) == 1:
            return given_ids[0]
        problem = advice.choose_among("id", [fit.column for fit in fits], self.group.layout.titles, self.info.options)
        by_name = self._is_name(fits[-1]) and fits[-1].matched > fits[0].matched
        raise self.info.refusal(f"has people whom parents give by name, so it {problem}" if by_name else problem)

    def no_id(self, fits: Sequence[Fit]) -> InputError:
        known = self.group.layout.titles
        # No parent has a row, so the cells support no column. Only the one column beside a sire and a dam is suggested.
        is_only = len(fits) == 1 and len(self.group.layout.parent_columns) == 2
        is_key = is_only and fits[0].filled == fits[0].rows and fits[0].is_key and not fits[0].is_row_number
        remedy = f"Add {self._as_id(fits[0])} if that is it." if is_key else "Add one, or name it with --columns."
        among = f" among {first_few(known, 12)}" if any(known) else ""
        return self.info.refusal(f"has no child or id column{among}. {remedy}")
