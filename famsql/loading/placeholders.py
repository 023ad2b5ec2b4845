"""Cells that stand for nobody.

A parent who has no row, and behaves as no real parent does, is a placeholder until the user says otherwise.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.loading.scripts import keep
from famsql.loading.staging import marker_set
from famsql.readers import advice, markers
from famsql.readers.markers import Sense
from famsql.readers.options import Options
from famsql.readers.table import PARENT_ROLES, Table
from famsql.sql.catalog import query
from famsql.text import counted, excerpt

_STORE = -1


class Suspect(NamedTuple):
    word: str
    source: int
    why: str


class Findings(NamedTuple):
    unknown: dict[str, int]  # how many parent cells hold each marker
    selfed: int
    suspects: list[Suspect]


class _Use(NamedTuple):
    """Of one word in one source. See words_met.sql."""

    word: str
    source: int
    as_parent: int
    children: int
    has_row: bool


def look_for_words(engine: Engine, options: Options) -> None:
    engine.insert("famsql_odd_words", {"word": "TEXT"}, zip(markers.words_to_look_for(options)))


def mark(engine: Engine, tables: Sequence[Table], options: Options) -> Findings:
    """Decide what each odd word means. Leaves the tables famsql_markers and famsql_unusable_ids."""
    uses: dict[str, list[_Use]] = defaultdict(list)
    for row in sorted(engine.rows(query("load/words_met"))):
        uses[row[0]].append(_Use(*row))
    marked: set[tuple[int, str, bool]] = set()
    unknown: Counter[str] = Counter()
    selfed, doubted, with_rows = 0, [], {}
    for word, its_uses in uses.items():
        has_row = any(use.has_row for use in its_uses)
        marking = []
        for use in (use for use in its_uses if use.source != _STORE):
            layout = tables[use.source].layout
            sense = markers.sense(word, options, in_person_table=layout.marks_by_number)
            if sense in (Sense.UNKNOWN, Sense.UNKNOWN_PARENT) or (sense is Sense.UNKNOWN_WITHOUT_ROW and not has_row):
                marking.append((use, sense))
                marked.add((marker_set(layout), word, False))
                unknown[word] += use.as_parent
            elif sense is Sense.SELF and not has_row and len(layout.having(*PARENT_ROLES)) == 2:
                marked.add((marker_set(layout), word, True))
                selfed += use.children
            elif sense and not has_row:
                doubted.append((use, sense))
        if rows := [use.source for use, sense in marking if use.has_row and (unknown[word] or sense is Sense.UNKNOWN)]:
            with_rows[word] = rows[0]
    engine.insert(
        "famsql_markers", {"marker_set": "INTEGER", "marker": "TEXT", "means_self": "BOOLEAN"}, sorted(marked)
    )
    _settle_rows(engine, tables, with_rows, unknown, options)
    return Findings(dict(+unknown), selfed, _doubted(engine, doubted))


def _settle_rows(
    engine: Engine, tables: Sequence[Table], sources: Mapping[str, int], cited: Mapping[str, int], options: Options
) -> None:
    """A marker that has a row might be a person. The row is left out only if the user has said that it is nobody."""
    parents: dict[str, set[str]] = defaultdict(set)
    for word, parent in engine.rows(query("load/parents_of_markers")) if sources else ():
        parents[word].add(parent)
    unusable: list[tuple[str, str | None]] = []
    for word, source in sources.items():
        has_parents = any(parent not in cited for parent in parents[word])
        as_person = advice.option("not-missing", [word]) + " --skip-errors" * (word in parents[word])
        if not has_parents and markers.is_among(word, options.missing):
            unusable.append((word, None))
        elif markers.is_among(word, options.missing) and not cited[word]:
            unusable.append((word, f"the id {word} was given as missing, but its row has a parent"))
        elif not cited[word]:
            why = f"the id is {word}, which means unknown (see --missing); add {as_person} if it is a person"
            unusable.append((word, why))
        else:
            if markers.is_among(word, options.missing):
                remedy = "If it is a person, take it out of --missing; if not, remove that row."
            elif has_parents:
                remedy = f"Add {as_person} if it is a person. If not, remove that row."
            else:
                remedy = f"Add {as_person} if it is a person, or {advice.option('missing', [word])} if it is nobody."
            raise tables[source].source.refusal(
                f"has a row for {excerpt(word)}, which also marks an unknown parent. {remedy}"
            )
    engine.insert("famsql_unusable_ids", {"word": "TEXT", "reason": "TEXT"}, unusable)


def _doubted(engine: Engine, doubted: Sequence[tuple[_Use, Sense]]) -> list[Suspect]:
    children: Counter[str] = Counter()
    for use, _ in doubted:
        children[use.word] += use.children
    several = [(use, sense) for use, sense in doubted if children[use.word] > 1 or sense is Sense.SELF]
    most, numbered = 0, False
    if any(sense is Sense.DOUBTFUL_NUMBER for _, sense in several):
        ((most, numbered),) = engine.rows(query("load/ordinary_parents"))
    suspects = []
    for use, sense in several:
        has = f"has {counted(children[use.word], 'child', 'children')}"
        if sense is Sense.SELF:
            why = "means selfing only in a table with two columns of parents"
        elif sense is Sense.DOUBTFUL_WORD:
            why = f"{has}, and reads like a mark for unknown"
        elif children[use.word] > (most or 0):
            why = f"{has}, more than anyone else"
        elif not numbered:
            why = f"{has}, and is a number where nobody else is"
        else:
            continue
        suspects.append(Suspect(use.word, use.source, why))
    return suspects


def refuse_suspects(engine: Engine, tables: Sequence[Table], found: Findings, options: Options) -> None:
    suspects = list(found.suspects)
    if any(table.layout.may_hide_placeholders for table in tables):
        keep(engine, "parents_without_rows")
        if engine.count("famsql_parents_without_rows"):
            suspects += map(Suspect._make, engine.rows(query("load/unlike_any_parent")))
    if suspects := [suspect for suspect in suspects if not markers.is_among(suspect.word, options.not_missing)]:
        raise _refusal(tables, suspects)


def _refusal(tables: Sequence[Table], suspects: Sequence[Suspect]) -> InputError:
    words = list(dict.fromkeys(suspect.word for suspect in suspects))
    first = suspects[0]
    others = f" It has {len(words) - 1:,} more like that." * (len(words) > 1)
    return tables[first.source].source.refusal(
        f"has a parent {excerpt(first.word)} who has no row, and who {first.why}.{others} "
        f"Add {advice.option('missing', words)} for what stands for unknown parents, "
        f"or {advice.option('not-missing', words)} for real ones."
    )
