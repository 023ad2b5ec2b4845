"""The id column is the one that the parent columns refer to.

Numbers match by chance as well, so a column is overruled only on clear evidence, and a close call is refused.
"""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.loading import shared_titles
from famsql.loading.ledger import odd_cells
from famsql.loading.shapes import Group, Origin, Origins, without_final_zero
from famsql.readers import advice
from famsql.readers.headers import titles
from famsql.readers.table import PARENT_ROLES, SPARE, Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, stacked
from famsql.store.tables import Tables
from famsql.text import bare, excerpt, first_few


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


class _Decision(NamedTuple):
    layout: Layout
    is_proven: bool  # --columns or the cells show which column is the id, and not just the titles


def settle(engine: Engine, groups: Sequence[Group], origins: Origins, odd_words: Relation) -> list[Group]:
    """Give each table its id column, and decide whether a column such as `manager` holds parents.

    A table whose own cells show nothing, such as a small update, follows the tables that share its titles.
    """
    told = {bare(column) for one in origins.values() for role, column in one.options.columns if role in ("id", "child")}
    outcomes: list[_Decision | InputError] = []
    for group in groups:
        try:
            outcomes.append(_decide(engine, _Judge(group, origins[group.sources[0]], told), groups, odd_words))
        except InputError as refusal:
            outcomes.append(refusal)
    decisions = [outcome for outcome in outcomes if isinstance(outcome, _Decision)]
    proven = [layout for layout, is_proven in decisions if is_proven and layout.titles]
    id_titles = {bare(layout.titles[number]) for layout in proven for number in layout.having("id")} - {""}
    layouts = [_following(group.layout, outcome, id_titles) for group, outcome in zip(groups, outcomes, strict=True)]
    parents = shared_titles.parent_roles(layouts)
    return [
        group._replace(layout=shared_titles.with_parents(layout, parents, origins[group.sources[0]].options))
        for group, layout in zip(groups, layouts, strict=True)
    ]


def _following(read: Layout, outcome: _Decision | InputError, id_titles: set[str]) -> Layout:
    """The layout that was decided, or one with the id of the other tables if the table's own cells did not show it."""
    shared = [number for number in read.having("id", "attribute", "name") if bare(read.title(number)) in id_titles]
    if len(shared) == 1 and read.rules_version >= 1 and not (isinstance(outcome, _Decision) and outcome.is_proven):
        # A refusal leaves a doubtful parent undecided, and its title then decides that too.
        undecided = read.having(*PARENT_ROLES) if read.guessed_parent else []
        return _with_id(read, shared[0], [] if _has_parents(outcome) else undecided)
    if isinstance(outcome, InputError):
        raise outcome
    return outcome.layout


def _has_parents(outcome: _Decision | InputError) -> bool:
    return isinstance(outcome, _Decision) and bool(outcome.layout.having(*PARENT_ROLES))


def _with_id(layout: Layout, column: int, no_parents: Sequence[int] = ()) -> Layout:
    for number in (*layout.having("id"), *no_parents):
        layout = layout.recast(number, "attribute")
    return layout.recast(column, "id")


def _decide(engine: Engine, judge: "_Judge", groups: Sequence[Group], odd_words: Relation) -> _Decision:
    group = judge.group
    layout = group.layout
    if not layout.guessed_id:
        return _Decision(layout, is_proven=True)
    named, parents = layout.having("id"), layout.having(*PARENT_ROLES)
    others = [
        number
        for number in layout.having("attribute", "name", SPARE)
        if number != layout.grouping and not titles.names_a_relative(layout.title(number))
    ]
    if not (named or others):
        raise judge.no_id(())
    if not (others or layout.guessed_parent):
        return _Decision(layout, is_proven=True)
    referred = _referred_to(engine, [group] if parents else groups, odd_words, with_plain=not parents)
    if named:
        strays = engine.keep(query("load/2_columns/strays", referred=referred, candidates=_candidates(group, named)))
        others = _holding_strays(engine, group, strays, others) + _lower_ends(layout, others)
        if not (others or layout.guessed_parent):
            return _Decision(layout, len(groups) == 1 or engine.count(strays) < engine.count(referred))
    columns = named + sorted(set(others))
    measured = query("load/2_columns/column_fits", candidates=_candidates(group, columns), referred=referred)
    by_column = {row[0]: Fit(*(int(number or 0) for number in row)) for row in engine.rows(measured)}
    if not by_column:  # the table has no rows
        return _Decision(_with_id(layout, columns[0]), is_proven=False)
    fits = [by_column[number] for number in columns]
    if layout.has_one_parent_column and layout.rules_version >= 1:  # the top of the tree may name itself
        fits = [fit._replace(own_parents=0) if fit.own_parents == 1 < fit.rows else fit for fit in fits]
    chosen = judge.confirm(fits[0], fits[1:]) if named else judge.choose(fits)
    if len(parents) == 2:  # `male` and `female` hold parents unless they hold counts
        is_parent = not layout.guessed_parent or bool(chosen.matched or chosen.lettered_parents)
    else:
        is_parent = (
            not layout.guessed_parent or bool(chosen.matched) or _has_rows_elsewhere(engine, judge, groups, referred)
        )
    return _Decision(_with_id(layout, chosen.column, () if is_parent else parents), chosen.matched > 0)


def _lower_ends(layout: Layout, columns: Sequence[int]) -> list[int]:
    """Those with a title such as `component` beside `assembly`. A column called `id` may then just number the rows."""
    if not (layout.guessed_parent and layout.rules_version >= 1):
        return []
    above = layout.title(layout.having(*PARENT_ROLES)[0])
    return [number for number in columns if titles.is_below(layout.title(number), above)]


def _has_rows_elsewhere(engine: Engine, judge: "_Judge", groups: Sequence[Group], referred: Relation) -> bool:
    """Whether another table or a list of links has one of the people whom this table's parent column names."""
    if judge.group.layout.rules_version < 1:
        return False
    others = [group for group in groups if group is not judge.group]
    ids = [group.select([f"c{number} AS cell"]) for group in others for number in group.layout.having("id")]
    everyone = stacked([*ids, query("load/2_columns/plain_ids", plain=Tables.plain_links)])
    found = "SELECT 1 FROM $everyone AS person WHERE cell IN (SELECT id FROM $referred)"
    return engine.has_rows(compose(found, everyone=everyone, referred=referred))


def _referred_to(engine: Engine, groups: Sequence[Group], odd_words: Relation, *, with_plain: bool) -> Relation:
    """A table's own parents. A list of people is referred to by all the other tables."""
    parts = [
        group.select(f"c{number} AS cell" for number in columns)
        for group in groups
        if (columns := group.layout.having(*PARENT_ROLES, *["id"] * (not group.layout.lists_people)))
    ]
    parts += [query("load/2_columns/plain_ids", plain=Tables.plain_links)] * with_plain
    cells = engine.keep(compose("SELECT DISTINCT cell FROM $cells AS cells", cells=stacked(parts)))
    return engine.keep(query("load/2_columns/referred_to", cells=cells, odd=odd_cells(engine, cells, odd_words)))


def _candidates(group: Group, columns: Sequence[int]) -> Query:
    is_own_parent = " OR ".join(f"c{{0}} = c{number}" for number in group.layout.having(*PARENT_ROLES)) or "FALSE"
    select = f"{{0}} AS slot, {without_final_zero('c{0}')} AS id, {is_own_parent} AS is_own_parent"
    return group.select(map(select.format, columns))


def _holding_strays(engine: Engine, group: Group, strays: Relation, others: Sequence[int]) -> list[int]:
    """Only a column that holds one of the `strays`, the parents whom the named id lacks, can fit better."""
    if not others or not engine.has_rows(strays):
        return []
    holding = query("load/2_columns/holding_strays", candidates=_candidates(group, others), strays=strays)
    return sorted(slot for (slot,) in engine.rows(holding))


class _Judge(NamedTuple):
    group: Group
    origin: Origin
    told: set[str]  # the titles that --columns has called the id, for any source

    def _title(self, fit: Fit) -> str:
        return self.group.layout.title(fit.column)

    def _is_titled(self, fit: Fit) -> bool:
        return titles.may_be_id(self._title(fit))

    def _is_name(self, fit: Fit) -> bool:
        return self.group.layout.roles[fit.column] == "name"

    def _as_id(self, fit: Fit) -> str:
        return advice.columns([("id", fit.column)], self.group.layout.titles, self.origin.options)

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
        is_lower_end = bool(_lower_ends(self.group.layout, [rival.column])) and rival is not named
        if is_lower_end and named.counts_rows and rival.matched >= named.matched:
            return rival if named.own_parents else self._close_call([rival, named])
        if rival.matched <= named.matched or not (self._is_titled(rival) or rival.holds_most):
            return named
        is_clear = rival.is_convincing and self._is_titled(rival) and not (rival.counts_rows and named.is_numeric)
        if named.matched:
            is_chance = rival.counts_rows or not (named.counts_rows or rival.matched > 2 * named.matched)
            if is_chance and rival.matched_words <= named.matched:
                return named
        elif is_clear and self.group.layout.having(*PARENT_ROLES):  # other tables may share the ids of a mere list
            return self._if_unique(rival, [named])
        return self._close_call([named, rival])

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
                return self._close_call([best, others[0]])
        return self._if_unique(best, [fit for fit in fits if self._is_titled(fit)])

    def _if_unique(self, best: Fit, others: Sequence[Fit]) -> Fit:
        """Names make ids only if they tell the rows apart as well as any other id does."""
        if self._is_name(best) and any(other.distinct > best.distinct and other.is_key for other in others):
            remedy = f", or add {self._as_id(best)} if rows with one name are one person" * (best.filled == best.rows)
            raise self.origin.refusal(
                f"gives parents by name, but {excerpt(self._title(best))} does not tell all its rows apart. "
                f"Give each a name of its own{remedy}."
            )
        return best

    def _by_title(self, fits: Sequence[Fit]) -> Fit:
        """No parent has a row, as in a single generation."""
        titled = [fit for fit in fits if self._is_titled(fit) and fit.filled and not fit.own_parents]
        ids = [fit for fit in titled if titles.role_of(self._title(fit)) == "id"]
        if len(ids) > 1:
            return self._close_call(ids)
        names = [fit for fit in titled if self._is_name(fit)]
        if not self.group.layout.having(*PARENT_ROLES):
            ranked = names + titled
        else:
            ranked = sorted((fit for fit in titled if fit not in names), key=lambda fit: fit.counts_rows) + names
        if not ranked:
            raise self.no_id(fits)
        if self._is_name(ranked[0]) and ranked[0].parents and not ranked[0].lettered_parents:
            raise self.origin.refusal(
                "gives parents by number, and no column holds those numbers. Add that column to the file."
            )
        return ranked[0]

    def _close_call(self, fits: Sequence[Fit]) -> Fit:
        if len(told := [fit for fit in fits if bare(self._title(fit)) in self.told]) == 1:
            return told[0]
        said = advice.choose_among("id", [fit.column for fit in fits], self.group.layout.titles, self.origin.options)
        by_name = self._is_name(fits[-1]) and fits[-1].matched > fits[0].matched
        raise self.origin.refusal("has people whom parents give by name, so it " * by_name + said)

    def no_id(self, fits: Sequence[Fit]) -> InputError:
        known = self.group.layout.titles
        # No parent has a row, so the cells support no column. It is suggested only if the table has no other.
        is_only = len(fits) == 1 and fits[0].filled == fits[0].rows and fits[0].is_key and not fits[0].counts_rows
        remedy = f"Add {self._as_id(fits[0])} if that is it." if is_only else "Add one, or name it with --columns."
        among = f" among {first_few(known, 12)}" if any(known) else ""
        return self.origin.refusal(f"has no child or id column{among}. {remedy}")
