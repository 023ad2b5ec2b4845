"""Deciding which words are markers in each source: words such as 0 or NA that stand for an unknown parent."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.infer.cell_views import CellViews, SourceInfo, SourceInfos
from famsql.readers import advice, markers
from famsql.readers.markers import MarkerKind
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Relation
from famsql.text import excerpt


class WordUse(NamedTuple):
    """How one source uses one word that may be a marker. A row of words_met.sql."""

    word: str
    source: int
    as_parent: int
    children: int
    has_row: bool


class _ParentCell(NamedTuple):
    """A possible marker, or None for an empty cell, in one parent column. A row of odd_parent_cells.sql."""

    source: int
    slot: int
    word: str | None
    first_child: str
    last_child: str


DoubtfulUses = Sequence[tuple[WordUse, MarkerKind]]  # words that may be markers, for false_parents.py to judge
_SURELY_UNKNOWN = (MarkerKind.UNKNOWN, MarkerKind.UNKNOWN_PARENT)


class MarkerCells(NamedTuple):
    markers: Relation  # source, word, means_self
    unusable_ids: Relation  # source, word, reason
    counts: Mapping[str, int]  # how many parent cells of the new sources hold each marker
    selfed: int  # how many children of the new sources have "self" for a parent
    doubtful: DoubtfulUses


def find_markers(engine: Engine, views: CellViews, odd: Relation, words: Relation, infos: SourceInfos) -> MarkerCells:
    """Decide whether each word among the `odd` cells means an unknown parent, selfing or a person, in each source."""
    prefixes = engine.insert("source INTEGER, prefix TEXT", ((n, info.prefix) for n, info in infos.items()))
    met = query("load/infer/parents/words_met", odd_cells=odd, odd_words=words, prefixes=prefixes)
    uses = sorted(map(WordUse._make, engine.rows(met)))
    with_rows = {infos[use.source].prefix + use.word for use in uses if use.has_row}
    infos = _with_numbered_people(engine, odd, uses, infos)
    unknown, selfing, doubted = [], [], []
    for use in uses:
        info = infos[use.source]
        marker_kind = _marker_kind(use.word, info)
        if marker_kind in _SURELY_UNKNOWN:
            unknown.append(use)
        elif marker_kind is None or info.prefix + use.word in with_rows:
            continue
        elif marker_kind is MarkerKind.UNKNOWN_WITHOUT_ROW:
            unknown.append(use)
        elif marker_kind is MarkerKind.SELF and len(info.layout.parent_columns) == 2:
            selfing.append(use)
        else:
            doubted.append((use, marker_kind))
    rows = [(use.source, use.word, False) for use in unknown] + [(use.source, use.word, True) for use in selfing]
    table = engine.insert("source INTEGER, word TEXT, means_self BOOLEAN", rows)
    unusable = _rows_of_markers(engine, views, table, unknown, uses, infos)
    counts: Counter[str] = Counter()
    for use in unknown:
        counts[use.word] += use.as_parent if infos[use.source].is_new else 0
    return MarkerCells(
        markers=table,
        unusable_ids=engine.insert("source INTEGER, word TEXT, reason TEXT", unusable),
        counts={word: count for word, count in counts.items() if count},
        selfed=sum(use.children for use in selfing if infos[use.source].is_new),
        doubtful=doubted,
    )


def _with_numbered_people(engine: Engine, odd: Relation, uses: Sequence[WordUse], infos: SourceInfos) -> SourceInfos:
    """Add 0 or -1 to --not-missing, for tables that give it a row and write unknown parents in another way."""
    numbers = (use for use in uses if use.has_row and markers.is_a_number(use.word))
    unknown = (use for use in numbers if _marker_kind(use.word, infos[use.source]) is MarkerKind.UNKNOWN_PARENT)
    candidates = {(infos[use.source].layout, use.word) for use in unknown}
    if not candidates:
        return infos
    cells = list(map(_ParentCell._make, engine.rows(query("load/infer/parents/odd_parent_cells", odd_cells=odd))))
    people = {(layout, word) for layout, word in candidates if _is_a_person(word, layout, cells, infos)}

    def with_people(info: SourceInfo) -> SourceInfo:
        words = (word for layout, word in people if layout == info.layout and not _is_given_as_missing(info, word))
        return info._replace(options=info.options._replace(not_missing=(*info.options.not_missing, *words)))

    return {source: with_people(info) for source, info in infos.items()}


def _is_a_person(word: str, layout: Layout, cells: Sequence[_ParentCell], infos: SourceInfos) -> bool:
    own = [cell for cell in cells if infos[cell.source].layout == layout]
    unknowns = [
        cell
        for cell in own
        if cell.word != word and (cell.word is None or _marker_kind(cell.word, infos[cell.source]) in _SURELY_UNKNOWN)
    ]
    if layout.has_one_parent_column:
        return bool(unknowns)
    # Programs for BLUP may want a dummy row for 0. It is then both sire and dam, or the only row with empty cells.
    is_of_one_sex = len({cell.slot for cell in own if cell.word == word}) <= 1
    return is_of_one_sex and any({cell.first_child, cell.last_child} != {word} for cell in unknowns)


def _marker_kind(word: str, info: SourceInfo) -> MarkerKind | None:
    if info.layout.has_literal_cells:
        return None
    return markers.classify(word, info.options, in_person_table=info.layout.marks_by_number)


def _rows_of_markers(
    engine: Engine,
    views: CellViews,
    table: Relation,
    unknown: Sequence[WordUse],
    uses: Sequence[WordUse],
    infos: SourceInfos,
) -> list[tuple[int, str, str | None]]:
    """Return source, id and reason for the unusable rows whose id is a marker. Raise if one might be a person."""
    citing: dict[str, list[SourceInfo]] = defaultdict(list)
    for use in unknown:
        citing[use.word] += [infos[use.source]] if use.as_parent else []
    for use in uses:
        info = infos[use.source]
        is_a_person = use.has_row and (info.layout.is_format_1 or markers.is_among(use.word, info.options.not_missing))
        if is_a_person and not all(_is_given_as_missing(other, use.word) for other in citing.get(use.word, ())):
            raise _marker_with_row(info, use.word, _as_person_or_nobody(use.word))
    rows = [
        use
        for use in unknown
        if use.has_row and (citing[use.word] or _marker_kind(use.word, infos[use.source]) is MarkerKind.UNKNOWN)
    ]
    parents: dict[str, set[str]] = defaultdict(set)
    if rows:
        of_markers = query("load/infer/parents/parents_of_markers", parents=views.parents, markers=table)
        for word, parent in engine.rows(of_markers):
            parents[word].add(parent)
    return [(source, word, _why_unusable(word, infos[source], citing, parents[word])) for word, source, *_ in rows]


def _why_unusable(
    word: str, info: SourceInfo, citing: Mapping[str, Sequence[SourceInfo]], parents: set[str]
) -> str | None:
    """Return the error for a marker's row, or None if the user said that it is nobody. Raise if that is unclear."""
    has_parents = not parents <= citing.keys()
    as_person = advice.option("not-missing", [word]) + (" --skip-errors" if word in parents else "")
    if any(_is_given_as_missing(other, word) for other in (info, *citing[word])):
        return f"the id {word} was given as missing, but its row has a parent" if has_parents else None
    if not citing[word]:
        return f"the id is {word}, which means unknown (see --missing); add {as_person} if it is a person"
    remedy = f"Add {as_person} if it is a person. If not, remove that row."
    raise _marker_with_row(info, word, remedy if has_parents else _as_person_or_nobody(word, as_person))


def _is_given_as_missing(info: SourceInfo, word: str) -> bool:
    return markers.is_among(word, info.options.missing)


def _as_person_or_nobody(word: str, as_person: str = "") -> str:
    as_person = as_person or advice.option("not-missing", [word])
    return f"Add {as_person} if it is a person, or {advice.option('missing', [word])} if it is nobody."


def _marker_with_row(info: SourceInfo, word: str, remedy: str) -> InputError:
    return info.refusal(f"has a row for {excerpt(word)}, which also marks an unknown parent. {remedy}")
