"""The id column is the one that the parent columns refer to.

Numbers match by chance as well, so a column is overruled only on clear evidence, and a close call is refused.
"""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.loading.scripts import keep
from famsql.loading.staging import Group, Staged, any_cell
from famsql.readers import advice
from famsql.readers.headers import titles
from famsql.readers.options import Options
from famsql.readers.table import PARENT_ROLES, SPARE, Layout
from famsql.sql.catalog import query
from famsql.text import excerpt, first_few


class Fit(NamedTuple):
    """How well a column would serve as the id. See column_fits.sql."""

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
    def counts_rows(self) -> bool:
        """Such numbers hold any small number."""
        return self.is_numeric and self.highest <= 2 * self.rows

    @property
    def holds_most(self) -> bool:
        return 2 * self.matched >= self.parents > 0

    @property
    def is_convincing(self) -> bool:
        return self.holds_most or self.matched_words > 0

    @property
    def is_possible(self) -> bool:
        """Real files have the odd person who is their own parent, but not many."""
        return self.filled > 0 and 10 * self.own_parents <= self.matched


def settle(engine: Engine, staged: Staged, options: Options) -> Staged:
    groups = [_settled(engine, group, staged, options) if group.layout.guessed_id else group for group in staged.groups]
    return staged._replace(groups=groups)


def _settled(engine: Engine, group: Group, staged: Staged, options: Options) -> Group:
    layout = group.layout
    named = layout.having("id")
    others = [
        number
        for number in layout.having("attribute", "name", SPARE)
        if number != layout.grouping and not titles.names_a_relative(layout.title(number))
    ]
    if named and not (others or layout.guessed_parent):
        return group
    # A list of people is referred to by the other tables.
    referring = [group] if layout.having(*PARENT_ROLES) else staged.groups
    engine.alias("famsql_referring", " UNION ALL ".join(one.stacked(_parent_cells) for one in referring))
    keep(engine, "referred_to", with_stored=referring is staged.groups)
    if named:
        others = _holding_strays(engine, group, named[0], others)
        if not (others or layout.guessed_parent):
            return group
    fits = _fits(engine, group, named + others)
    if not fits:  # the table has no rows
        return group._replace(layout=layout if named else layout.recast(others[0], "id"))
    judge = _Judge(group, options)
    chosen = judge.confirm(fits[0], fits[1:]) if named else judge.choose(fits)
    parents = layout.having(*PARENT_ROLES)
    # `male` and `female` hold parents unless they hold counts.
    if layout.guessed_parent and not (chosen.matched or (len(parents) == 2 and chosen.lettered_parents)):
        for number in parents:
            layout = layout.recast(number, "attribute")
    for number in named:
        layout = layout.recast(number, "attribute")
    return group._replace(layout=layout.recast(chosen.column, "id"))


def _parent_cells(relation: str, layout: Layout) -> list[str]:
    columns = layout.having(*PARENT_ROLES, *["id"] * (not layout.lists_people))
    nobody = [f"SELECT cast(NULL AS TEXT) AS person FROM {relation} WHERE FALSE"]
    return [f"SELECT c{number} AS person FROM {relation}" for number in columns] or nobody


def _offer(engine: Engine, group: Group, columns: Sequence[int]) -> None:
    def cells(relation: str, layout: Layout) -> list[str]:
        parents = [f"c{{0}} = c{number}" for number in layout.having(*PARENT_ROLES)]
        select = f"SELECT {{0}} AS slot, c{{0}} AS cell, {' OR '.join(parents) or 'FALSE'} AS is_own_parent"
        return [f"{select.format(number)} FROM {relation} WHERE {any_cell(layout)}" for number in columns]

    engine.alias("famsql_candidates", group.stacked(cells))


def _holding_strays(engine: Engine, group: Group, named: int, others: Sequence[int]) -> list[int]:
    """Only a column that holds a parent whom the named one lacks can fit better."""
    if not others:
        return []
    _offer(engine, group, [named, *others])
    keep(engine, "strays", slot=named)
    return (
        sorted(slot for (slot,) in engine.rows(query("load/holding_strays"))) if engine.count("famsql_strays") else []
    )


def _fits(engine: Engine, group: Group, columns: Sequence[int]) -> list[Fit]:
    if not columns:
        raise _Judge(group, Options()).no_id(())
    _offer(engine, group, columns)
    fits = {row[0]: Fit(*(int(number or 0) for number in row)) for row in engine.rows(query("load/column_fits"))}
    return [fits[number] for number in columns if number in fits]


class _Judge(NamedTuple):
    group: Group
    options: Options

    def _title(self, fit: Fit) -> str:
        return self.group.layout.title(fit.column)

    def _is_titled(self, fit: Fit) -> bool:
        return titles.may_be_id(self._title(fit))

    def _is_name(self, fit: Fit) -> bool:
        return self.group.layout.roles[fit.column] == "name"

    def _as_id(self, fit: Fit) -> str:
        return advice.columns([("id", fit.column)], self.group.layout.titles, self.options)

    def _rivals(self, fits: Sequence[Fit]) -> list[Fit]:
        """Best first."""
        fitting = [fit for fit in fits if self._is_titled(fit) or (fit.is_key and fit.is_convincing)]
        return sorted(
            (fit for fit in fitting if fit.matched and fit.is_possible),
            key=lambda fit: (-fit.matched, not self._is_titled(fit)),
        )

    def confirm(self, named: Fit, others: Sequence[Fit]) -> Fit:
        """The header names an id, which stands unless another column clearly fits better."""
        rival = next(iter(self._rivals(others)), named)
        if rival.matched <= named.matched or not (self._is_titled(rival) or rival.holds_most):
            return named
        if named.matched:
            is_chance = rival.counts_rows or not (named.counts_rows or rival.matched > 2 * named.matched)
            if is_chance and rival.matched_words <= named.matched:
                return named
        elif rival.is_convincing and self._is_titled(rival) and not (rival.counts_rows and named.is_numeric):
            return self._if_unique(rival, [named])
        raise self._close_call([named, rival])

    def choose(self, fits: Sequence[Fit]) -> Fit:
        if not (rivals := self._rivals(fits)):
            return self._by_title(fits)
        best = rivals[0]
        if not best.matched_words:
            serious = [fit for fit in rivals[1:] if self._is_titled(fit) or not self._is_titled(best)]
            tied = [fit for fit in serious if fit.matched == best.matched or best.counts_rows]
            # A title such as `Tag` is as good a sign as a few numbers that match.
            titled = [fit for fit in fits if self._is_titled(fit) and fit.is_numeric and fit.is_key and fit.is_possible]
            if others := tied + ([] if self._is_titled(best) else titled):
                raise self._close_call([best, others[0]])
        return self._if_unique(best, [fit for fit in fits if self._is_titled(fit)])

    def _if_unique(self, best: Fit, others: Sequence[Fit]) -> Fit:
        """Names make ids only if they tell the rows apart as well as any other id does."""
        if self._is_name(best) and any(other.distinct > best.distinct and other.is_key for other in others):
            remedy = f", or add {self._as_id(best)} if rows with one name are one person" * (best.filled == best.rows)
            raise self.group.first.source.refusal(
                f"gives parents by name, but {excerpt(self._title(best))} does not tell all its rows apart. "
                f"Give each a name of its own{remedy}."
            )
        return best

    def _by_title(self, fits: Sequence[Fit]) -> Fit:
        """No parent has a row, as in a single generation."""
        titled = [fit for fit in fits if self._is_titled(fit) and fit.filled and not fit.own_parents]
        ids = [fit for fit in titled if titles.role_of(self._title(fit)) == "id"]
        if len(ids) > 1:
            raise self._close_call(ids)
        names = [fit for fit in titled if self._is_name(fit)]
        if not self.group.layout.having(*PARENT_ROLES):
            ranked = names + titled
        else:
            ranked = sorted((fit for fit in titled if fit not in names), key=lambda fit: fit.counts_rows) + names
        if not ranked:
            raise self.no_id(fits)
        if self._is_name(ranked[0]) and ranked[0].parents and not ranked[0].lettered_parents:
            raise self.group.first.source.refusal(
                "gives parents by number, and no column holds those numbers. Add that column to the file."
            )
        return ranked[0]

    def _close_call(self, fits: Sequence[Fit]) -> InputError:
        layout = self.group.layout
        return self.group.first.source.refusal(
            advice.choose_among("id", [fit.column for fit in fits], layout.titles, self.options)
        )

    def no_id(self, fits: Sequence[Fit]) -> InputError:
        known = self.group.layout.titles
        keys = [fit for fit in fits if fit.filled == fit.rows and fit.is_key and not fit.own_parents]
        remedy = f"Add {self._as_id(keys[0])} if that is it." if keys else "Add one, or name it with --columns."
        among = f" among {first_few(known, 12)}" if any(known) else ""
        return self.group.first.source.refusal(f"has no child or id column{among}. {remedy}")
