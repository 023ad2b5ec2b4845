"""Cells that stand for nobody.

A parent who has no row, and behaves as no real parent does, is a placeholder until the user says otherwise.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.infer.cell_views import Shapes, SourceInfo, SourceInfos
from famsql.load.sources.load_plan import Plan
from famsql.readers import advice, markers
from famsql.readers.markers import Sense
from famsql.readers.options import checked
from famsql.readers.table import PARENT_ROLES, Layout
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store.tables import Tables
from famsql.text import counted, excerpt


class _Use(NamedTuple):
    """Of one word in one source. See words_met.sql."""

    word: str
    source: int
    as_parent: int
    children: int
    has_row: bool


class _ParentCell(NamedTuple):
    """An odd word, or None for an empty cell, in one parent column of one source. See odd_parent_cells.sql."""

    source: int
    slot: int
    word: str | None
    first_child: str
    last_child: str


_UNKNOWN_SENSES = (Sense.UNKNOWN, Sense.UNKNOWN_PARENT)


class Suspect(NamedTuple):
    word: str
    source: int
    why: str


class MarkerCells(NamedTuple):
    markers: Relation  # source, word, means_self
    unusable_ids: Relation  # source, word, reason
    unknown: Mapping[str, int]  # how many parent cells of the new sources hold each marker
    selfed: int
    suspects: Sequence[Suspect]


def mark(engine: Engine, shapes: Shapes, odd: Relation, odd_words: Relation, origins: SourceInfos) -> MarkerCells:
    """Decide what each odd word means in each source."""
    uses = sorted(
        map(_Use._make, engine.rows(query("load/infer/parents/words_met", odd_cells=odd, odd_words=odd_words)))
    )
    with_rows = {use.word for use in uses if use.has_row}
    origins = _with_numbered_people(engine, odd, uses, origins)
    unknown, selfing, doubted = [], [], []
    for use in uses:
        origin = origins[use.source]
        sense = _sense(use.word, origin)
        if sense in _UNKNOWN_SENSES:
            unknown.append(use)
        elif sense is None or use.word in with_rows:
            continue
        elif sense is Sense.UNKNOWN_WITHOUT_ROW:
            unknown.append(use)
        elif sense is Sense.SELF and len(origin.layout.having(*PARENT_ROLES)) == 2:
            selfing.append(use)
        else:
            doubted.append((use, sense))
    rows = [(use.source, use.word, means_self) for means_self, some in enumerate((unknown, selfing)) for use in some]
    table = engine.insert(
        {"source": "INTEGER", "word": "TEXT", "means_self": "BOOLEAN"}, ((s, w, bool(m)) for s, w, m in rows)
    )
    unusable = _rows_of_markers(engine, shapes, table, unknown, uses, origins)
    met: Counter[str] = Counter()
    for use in unknown:
        met[use.word] += use.as_parent * origins[use.source].is_new
    return MarkerCells(
        markers=table,
        unusable_ids=engine.insert({"source": "INTEGER", "word": "TEXT", "reason": "TEXT"}, unusable),
        unknown=dict(+met),
        selfed=sum(use.children for use in selfing if origins[use.source].is_new),
        suspects=_doubted(engine, shapes, odd, doubted),
    )


def _with_numbered_people(engine: Engine, odd: Relation, uses: Sequence[_Use], origins: SourceInfos) -> SourceInfos:
    """Take 0 or -1 for a person, as --not-missing would, in tables that give it a row and write unknowns otherwise."""
    candidates = {
        (origins[use.source].layout, use.word)
        for use in uses
        if use.has_row
        and markers.is_a_number(use.word)
        and _sense(use.word, origins[use.source]) is Sense.UNKNOWN_PARENT
    }
    if not candidates:
        return origins
    cells = list(map(_ParentCell._make, engine.rows(query("load/infer/parents/odd_parent_cells", odd_cells=odd))))
    people = {(layout, word) for layout, word in candidates if _is_a_person(word, layout, cells, origins)}

    def with_people(origin: SourceInfo) -> SourceInfo:
        words = (word for layout, word in people if layout == origin.layout and not _declares(origin, word))
        return origin._replace(options=origin.options._replace(not_missing=(*origin.options.not_missing, *words)))

    return {source: with_people(origin) for source, origin in origins.items()}


def _is_a_person(word: str, layout: Layout, cells: Sequence[_ParentCell], origins: SourceInfos) -> bool:
    own = [cell for cell in cells if origins[cell.source].layout == layout]
    unknowns = [
        cell
        for cell in own
        if cell.word != word and (cell.word is None or _sense(cell.word, origins[cell.source]) in _UNKNOWN_SENSES)
    ]
    if layout.has_one_parent_column:
        return bool(unknowns)
    # Programs for BLUP may want a dummy row for 0. It is then both sire and dam, or the only row with empty cells.
    is_of_one_sex = len({cell.slot for cell in own if cell.word == word}) <= 1
    return is_of_one_sex and any({cell.first_child, cell.last_child} != {word} for cell in unknowns)


def _sense(word: str, origin: SourceInfo) -> Sense | None:
    if origin.layout.has_literal_cells:
        return None
    return markers.sense(word, origin.options, in_person_table=origin.layout.marks_by_number)


def _rows_of_markers(
    engine: Engine, shapes: Shapes, table: Relation, unknown: Sequence[_Use], uses: Sequence[_Use], origins: SourceInfos
) -> list[tuple[int, str, str | None]]:
    """A marker that has a row might be a person. Returns the rows that cannot be used, each with the reason."""
    citing: dict[str, list[SourceInfo]] = defaultdict(list)
    for use in unknown:
        citing[use.word] += [origins[use.source]] * bool(use.as_parent)
    for use in uses:
        origin = origins[use.source]
        is_a_person = use.has_row and (
            origin.layout.is_format_1 or markers.is_among(use.word, origin.options.not_missing)
        )
        if is_a_person and not all(_declares(other, use.word) for other in citing.get(use.word, ())):
            raise _marker_with_row(origin, use.word, _as_person_or_nobody(use.word))
    rows = [
        use
        for use in unknown
        if use.has_row and (citing[use.word] or _sense(use.word, origins[use.source]) is Sense.UNKNOWN)
    ]
    parents: dict[str, set[str]] = defaultdict(set)
    if rows:
        for word, parent in engine.rows(
            query("load/infer/parents/parents_of_markers", parents=shapes.parents, markers=table)
        ):
            parents[word].add(parent)
    return [
        (use.source, use.word, _why_unusable(use.word, origins[use.source], citing, parents[use.word])) for use in rows
    ]


def _why_unusable(
    word: str, origin: SourceInfo, citing: Mapping[str, Sequence[SourceInfo]], parents: set[str]
) -> str | None:
    """None where the row is just left out, because the user has said that it is nobody."""
    has_parents = not parents <= citing.keys()
    as_person = advice.option("not-missing", [word]) + " --skip-errors" * (word in parents)
    if any(_declares(one, word) for one in (origin, *citing[word])):
        return f"the id {word} was given as missing, but its row has a parent" if has_parents else None
    if not citing[word]:
        return f"the id is {word}, which means unknown (see --missing); add {as_person} if it is a person"
    remedy = f"Add {as_person} if it is a person. If not, remove that row."
    raise _marker_with_row(origin, word, remedy if has_parents else _as_person_or_nobody(word, as_person))


def _declares(origin: SourceInfo, word: str) -> bool:
    return markers.is_among(word, origin.options.missing)


def _as_person_or_nobody(word: str, as_person: str = "") -> str:
    as_person = as_person or advice.option("not-missing", [word])
    return f"Add {as_person} if it is a person, or {advice.option('missing', [word])} if it is nobody."


def _marker_with_row(origin: SourceInfo, word: str, remedy: str) -> InputError:
    return origin.refusal(f"has a row for {excerpt(word)}, which also marks an unknown parent. {remedy}")


def _doubted(engine: Engine, shapes: Shapes, odd: Relation, doubted: Sequence[tuple[_Use, Sense]]) -> list[Suspect]:
    children: Counter[str] = Counter()
    for use, _ in doubted:
        children[use.word] += use.children
    several = [(use, sense) for use, sense in doubted if children[use.word] > 1 or sense in (Sense.SELF, Sense.ROUNDED)]
    most, numbered = 0, False
    if any(sense is Sense.DOUBTFUL_NUMBER for _, sense in several):
        plain = Tables.plain_links
        most = engine.value(
            query("load/infer/parents/most_children", odd_cells=odd, parents=shapes.parents, plain=plain)
        )
        plain_ids = query("load/infer/columns/plain_ids", plain=plain)
        numbered = engine.has_rows(query("load/infer/parents/numbered_ids", people=shapes.people, plain_ids=plain_ids))
    suspects = []
    for use, sense in several:
        has = f"has {counted(children[use.word], 'child', 'children')}"
        reasons = {
            Sense.SELF: "means selfing only in a table with two columns of parents",
            Sense.ROUNDED: "is likely a whole number that R has shortened, and should be written out",
            Sense.DOUBTFUL_WORD: f"{has}, and reads like a mark for unknown",
        }
        if sense in reasons:
            suspects.append(Suspect(use.word, use.source, reasons[sense]))
        elif children[use.word] > (most or 0):
            suspects.append(Suspect(use.word, use.source, f"{has}, more than anyone else"))
        elif not numbered:
            suspects.append(Suspect(use.word, use.source, f"{has}, and is a number where nobody else is"))
    return suspects


def unlike_any_parent(engine: Engine, shapes: Shapes, people: Relation, links: Relation) -> list[Suspect]:
    """Those whose roles, or number of children, give them away."""
    rowless = engine.keep(query("load/infer/parents/parents_without_rows", people=people, links=links))
    if not engine.has_rows(rowless):
        return []
    listed = engine.keep(_plain_children(compose("SELECT id FROM $rowless", rowless=rowless)))
    several = engine.keep(query("load/infer/parents/rowless_of_several", rowless=rowless, plain_children=listed))
    if not engine.has_rows(several):
        return []
    unlike = query("load/infer/parents/unlike_any_parent", suspects=several, links=links, people=shapes.people)
    return list(map(Suspect._make, engine.rows(unlike)))


def _plain_children(ids: Query) -> Query:
    return query("load/infer/parents/plain_children", ids=ids, plain=Tables.plain_links)


def refuse(engine: Engine, suspects: Sequence[Suspect], plan: Plan) -> str | None:
    """Refuse the suspects that --not-missing does not name. An edit or an unload has no options, so gets a warning."""
    real = tuple(word for record in plan.sources.values() for word in checked(record.options).not_missing)
    if not (suspects := [suspect for suspect in suspects if not markers.is_among(suspect.word, real)]):
        return None
    first = suspects[0]
    words = [suspect.word for suspect in suspects]
    words = list(dict.fromkeys(words + _numbered_alike(engine, words, plan.sources[first.source].prefix, real)))
    others = f" It has {len(words) - 1:,} more like that." * (len(words) > 1)
    is_stored = any(suspect.source < plan.first_new for suspect in suspects)
    as_unknown = "Load the files together and add" if is_stored else "Add"
    refusal = InputError(
        f"{plan.sources[first.source].title} has a parent {excerpt(first.word)} who has no row, "
        f"and who {first.why}.{others} "
        f"{as_unknown} {advice.option('missing', words)} for what stands for unknown parents, "
        f"or {advice.option('not-missing', words)} for real ones."
    )
    if plan.arrivals:
        raise refusal
    return str(refusal).rstrip(".")


def _numbered_alike(engine: Engine, words: Sequence[str], prefix: str, real: Sequence[str]) -> list[str]:
    """The ids that differ from these only in their last digits, where none of that series has a row.

    If G1 stands for a group, so does G8, even with too few children to show it.
    """
    stems = {prefix + stem for word in words if (stem := word.rstrip("0123456789")) not in ("", "-", word)}
    series = engine.insert({"stem": "TEXT"}, zip(stems))
    rows = engine.rows(query("load/infer/parents/series_without_rows", stems=series, listed=Tables.stated_people))
    return [word for (id,) in rows if (word := id.removeprefix(prefix)) not in real]
