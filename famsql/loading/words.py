"""Sexes, years, roles and kinds have few spellings, so Python reads each once and SQL joins on the result."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from famsql.engines.base import Engine
from famsql.readers import advice, markers, values
from famsql.readers.options import Options
from famsql.readers.table import Doubt, Table
from famsql.sql.catalog import query
from famsql.text import counted, excerpt

Words = Mapping[str, Mapping[int, Sequence[str]]]  # field -> source -> its distinct spellings


def look_up(engine: Engine, tables: Sequence[Table], options: Options) -> list[Doubt]:
    words: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for field, source, word in sorted(engine.rows(query("load/words"))):
        words[field][source].append(word)
    _look_up_links(engine, tables, words, options)
    return _look_up_sexes(engine, tables, words) + _look_up_years(engine, tables, words)


def _spellings(words: Words, field: str) -> list[str]:
    return sorted({word for spellings in words[field].values() for word in spellings})


def _look_up_links(engine: Engine, tables: Sequence[Table], words: Words, options: Options) -> None:
    roles = {word: values.role(word) for word in _spellings(words, "role")}
    kinds = {word: values.kind(word) for word in _spellings(words, "kind")}
    codes = [(word, values.KINDS.index(kind)) for word, kind in kinds.items() if kind]
    unknown = []
    for field, meanings, expected in (("role", roles, "father, mother"), ("kind", kinds, ", ".join(values.KINDS))):
        for source, spellings in words[field].items():
            layout = tables[source].layout
            remedy = f"; add {advice.columns([('attribute', n) for n in layout.having(field)], layout.titles, options)}"
            is_given = any(role == field for role, _ in options.columns)
            said = expected if is_given else f"{expected}{remedy} if the column means something else"
            unknown += [(source, field, word, said) for word in spellings if meanings[word] is None]
    engine.insert("famsql_role_words", {"word": "TEXT", "meaning": "TEXT"}, roles.items())
    engine.insert("famsql_kind_words", {"word": "TEXT", "meaning": "INTEGER"}, codes)
    columns = {"source": "INTEGER"} | dict.fromkeys(("field", "word", "expected"), "TEXT")
    engine.insert("famsql_unknown_words", columns, unknown)


def _look_up_sexes(engine: Engine, tables: Sequence[Table], words: Words) -> list[Doubt]:
    rows, doubts = [], []
    for source, spellings in words["sex"].items():
        table = tables[source]
        codes = {word.removesuffix(".0") for word in spellings if word not in markers.WORDS}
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
    rows, doubts = [], []
    for source, spellings in words["year"].items():
        table, dates = tables[source], set(spellings)
        shortened = set() if table.layout.gedcom else values.shortened_years(dates)
        rows += [(source, date, years[date]) for date in dates - shortened]
        unread = {date for date in dates if years[date] is None and not markers.is_usual(date)}
        if strange := sorted(shortened | unread):
            examples = f"{counted(len(strange), 'date')} such as {excerpt(strange[0])}"
            doubts.append(_unread(table, f"no year shows in {examples}; write years with four digits"))
    engine.insert("famsql_year_words", {"source": "INTEGER", "word": "TEXT", "meaning": "INTEGER"}, rows)
    return doubts


def _unread(table: Table, why: str) -> Doubt:
    return Doubt("unreadable_value", None, f"{table.source.title}: left unknown, because {why}")
