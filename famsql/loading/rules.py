"""The rules that turn staged cells into statements about people and links. They hold on every engine."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.catalog import query, relation
from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.loading.staging import Staged
from famsql.readers import values
from famsql.readers.table import Doubt, Table
from famsql.store import Memory
from famsql.text import counted, excerpt, printable

Words = Mapping[str, Mapping[int, Sequence[str]]]  # field -> source -> its distinct spellings


class Reading(NamedTuple):
    markers: dict[str, int]
    warnings: list[Doubt]
    ids_by_family: bool


def keep(engine: Engine, name: str, **parameters: object) -> None:
    """Run queries/load/NAME.sql into the temporary table famsql_NAME."""
    engine.keep(f"famsql_{name}", query(f"load/{name}", **parameters))


def alias(engine: Engine, name: str) -> None:
    engine.alias(f"famsql_{name}", relation(f"load/{name}").sql)


def apply(engine: Engine, staged: Staged, kept: Memory) -> Reading:
    """Leaves the views famsql_stated_links and famsql_stated_people, and the table famsql_bad_rows."""
    tables = staged.tables
    keep(engine, "float_columns")
    alias(engine, "parent_cells")
    keep(engine, "odd_cells", id_length=limits.ID_LENGTH)
    markers = _count_markers(engine, tables)
    _refuse_names_for_ids(engine, tables)

    doubts = [doubt for table in tables for doubt in table.doubts] + _look_up_words(engine, tables)
    engine.insert("famsql_doubts", dict.fromkeys(Doubt._fields, "TEXT"), dict.fromkeys(doubts))
    engine.keep("famsql_bad_rows", query("checks/unreadable_row", id_length=limits.ID_LENGTH))

    by_family = _needs_families(engine, tables, kept)
    keep(engine, "scopes", by_family=by_family)
    alias(engine, "stated_links")
    alias(engine, "stated_people")
    _refuse_reused_ids(engine, tables, kept)
    return Reading(markers, doubts, by_family)


def _count_markers(engine: Engine, tables: Sequence[Table]) -> dict[str, int]:
    met = engine.rows(query("load/markers_met"))
    for marker, as_parent, source_of_row in met:
        if as_parent and source_of_row is not None:
            raise tables[source_of_row].source.refusal(
                f"has a row for {excerpt(marker)}, which also marks an unknown parent. If it is a person, list the "
                "real markers with --missing (such as --missing NA); if not, remove that row."
            )
    return {marker: int(as_parent) for marker, as_parent, _ in met if as_parent}


def _refuse_names_for_ids(engine: Engine, tables: Sequence[Table]) -> None:
    if not any(table.layout.may_mean_names for table in tables):
        return
    for source, as_ids, as_names in engine.rows(query("load/parents_matched")):
        layout, refusal = tables[source].layout, tables[source].source.refusal
        id_title = layout.title(layout.having("id")[0])
        if layout.name_is_id and not as_ids:
            raise refusal(
                f"has no id column, and its parents are not names from {excerpt(id_title)}. "
                f"Say which column they refer to, as in --columns id={printable(id_title)}."
            )
        if not layout.name_is_id and as_names > as_ids:
            raise refusal(
                f"gives parents by name, and not by {excerpt(id_title)}. "
                f"Add --columns id={layout.title(layout.having('name')[0])} to use the names as ids."
            )


def _look_up_words(engine: Engine, tables: Sequence[Table]) -> list[Doubt]:
    """Spellings are few, so Python reads each once and SQL joins on the result."""
    words: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for field, source, word in sorted(engine.rows(query("load/words"))):
        words[field][source].append(word)
    _look_up_links(engine, words)
    return _look_up_sexes(engine, tables, words) + _look_up_years(engine, tables, words)


def _spellings(words: Words, field: str) -> list[str]:
    return sorted({word for spellings in words[field].values() for word in spellings})


def _look_up_links(engine: Engine, words: Words) -> None:
    roles = {word: values.role(word) for word in _spellings(words, "role")}
    kinds = {word: values.kind(word) for word in _spellings(words, "kind")}
    codes = [(word, values.KINDS.index(kind)) for word, kind in kinds.items() if kind]
    advice = "; if the column means something else, add --columns attribute=COLUMN"
    unknown = [("role", word, f"father, mother{advice}") for word, role in roles.items() if role is None]
    unknown += [("kind", word, ", ".join(values.KINDS) + advice) for word, kind in kinds.items() if kind is None]
    engine.insert("famsql_role_words", {"word": "TEXT", "meaning": "TEXT"}, roles.items())
    engine.insert("famsql_kind_words", {"word": "TEXT", "meaning": "INTEGER"}, codes)
    engine.insert("famsql_unknown_words", dict.fromkeys(("field", "word", "expected"), "TEXT"), unknown)


def _look_up_sexes(engine: Engine, tables: Sequence[Table], words: Words) -> list[Doubt]:
    rows, doubts = [], []
    for source, spellings in words["sex"].items():
        table = tables[source]
        codes = {word.removesuffix(".0") for word in spellings if word not in values.WORD_MARKERS}
        if codes == {"0", "1"} and not table.layout.plink:
            doubts.append(_unread(table, "sex is only 0 and 1, which tools use both ways round; write M and F"))
            continue
        rows += [(source, word, values.sex(word) or None) for word in spellings]
        if strange := [word for word in spellings if values.sex(word) is None]:
            doubts.append(_unread(table, f"the sex {excerpt(strange[0])} is not understood; write M and F"))
    engine.insert("famsql_sex_words", {"source": "INTEGER", "word": "TEXT", "meaning": "TEXT"}, rows)
    return doubts


def _look_up_years(engine: Engine, tables: Sequence[Table], words: Words) -> list[Doubt]:
    years = {word: values.year(word) for word in _spellings(words, "year")}
    engine.insert("famsql_year_words", {"word": "TEXT", "meaning": "INTEGER"}, years.items())
    markers = {*values.WORD_MARKERS, *values.NUMBER_MARKERS}
    doubts = []
    for source, spellings in words["year"].items():
        if strange := sorted({word for word in spellings if years[word] is None and word not in markers}):
            dates = f"{counted(len(strange), 'date')} such as {excerpt(strange[0])}"
            doubts.append(_unread(tables[source], f"no year shows in {dates}; write years with four digits"))
    return doubts


def _unread(table: Table, why: str) -> Doubt:
    return Doubt("unreadable_value", None, f"{table.source.title}: left unknown, because {why}")


def _needs_families(engine: Engine, tables: Sequence[Table], kept: Memory) -> bool:
    if kept.ids_by_family or not any("family" in table.layout.roles for table in tables):
        return kept.ids_by_family
    shared = engine.value(query("load/shared_between_families"))
    if shared is not None and kept.has_families:
        raise InputError(
            f"The id {excerpt(shared)} is in two families, so ids would have to become FAMILY/ID, and stored ids are "
            "never renamed. Load all the files at once with --replace, or add --prefix."
        )
    return shared is not None


def _refuse_reused_ids(engine: Engine, tables: Sequence[Table], kept: Memory) -> None:
    files = sum(table.layout.gedcom and table.layout.lists_people for table in tables)
    if not files or (files == 1 and not kept.arguments):
        return
    for person, earlier, later in engine.rows(query("load/reused_ids")):
        other = "the store" if earlier < 0 else tables[earlier].source.title
        raise tables[later].source.refusal(
            f"uses the id {excerpt(person)}, and so does {other}: two strangers would become one. "
            "Add --prefix '{file}:' to put each file's name before its ids."
        )
