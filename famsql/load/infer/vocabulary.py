"""Lookup tables for sexes, dates, roles and kinds. Python reads each distinct spelling once, and SQL joins on them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.load.infer import date_table
from famsql.load.infer.cell_views import CellViews, SourceInfos
from famsql.load.plan import is_from
from famsql.load.sources.staging import Remark
from famsql.model import KINDS
from famsql.readers import advice, markers, values
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation
from famsql.store.tables import Tables
from famsql.text import excerpt

Words = Mapping[str, Mapping[int, Sequence[str]]]  # field -> source -> its distinct spellings


class Meanings(NamedTuple):
    tables: Mapping[str, Relation]  # by the names that the SQL knows them by
    doubts: Sequence[Remark]
    has_dates: bool


def look_up(engine: Engine, views: CellViews, infos: SourceInfos) -> Meanings:
    """Return the lookup tables for all spellings in the cells, with warnings for those that are left unknown."""
    words: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    events = Query(f"SELECT source, date FROM {Tables.stated_events} WHERE {is_from(infos)}")
    spellings = query("load/infer/statements/words", events=events, **views._asdict())
    for field, source, word in sorted(engine.rows(spellings)):
        words[field][source].append(word)
    sexes, sex_doubts = _look_up_sexes(engine, infos, words)
    stored = Tables(engine)
    read, date_doubts = date_table.of_sources(infos, words["date"], stored.next_date_number())
    dates = stored.temporary_like(stored.dates, read)
    tables = {"sex_words": sexes, "dates": dates, **_look_up_links(engine, infos, words)}
    return Meanings(tables, sex_doubts + date_doubts, has_dates=bool(read))


def _spellings(words: Words, field: str) -> list[str]:
    return sorted({word for spellings in words[field].values() for word in spellings})


def _look_up_links(engine: Engine, infos: SourceInfos, words: Words) -> dict[str, Relation]:
    roles = {word: values.role(word) for word in _spellings(words, "role")}
    kinds = {word: values.kind(word) for word in _spellings(words, "kind")}
    codes = [(word, KINDS.index(kind)) for word, kind in kinds.items() if kind]
    unknown = []
    for field, meanings, expected in (("role", roles, "father, mother"), ("kind", kinds, ", ".join(KINDS))):
        for source, spellings in words[field].items():
            layout, options = infos[source].layout, infos[source].options
            as_attributes = [("attribute", number) for number in layout.columns_with(field)]
            remedy = f"; add {advice.columns(as_attributes, layout.titles, options)}"
            is_given = any(role == field for role, _ in options.columns)
            hint = expected if is_given else f"{expected}{remedy} if the column means something else"
            unknown += [(source, field, word, hint) for word in spellings if meanings[word] is None]
    return {
        "role_words": engine.insert("word TEXT, meaning TEXT", roles.items()),
        "kind_words": engine.insert("word TEXT, meaning INTEGER", codes),
        "unknown_words": engine.insert("source INTEGER, field TEXT, word TEXT, expected TEXT", unknown),
    }


def _look_up_sexes(engine: Engine, infos: SourceInfos, words: Words) -> tuple[Relation, list[Remark]]:
    rows, doubts = [], []
    for source, spellings in words["sex"].items():
        info = infos[source]
        codes = {word.removesuffix(".0") for word in spellings if word not in markers.WORDS}
        if codes == {"0", "1"} and info.layout.dialect != "plink":
            why = "sex is only 0 and 1, which tools use both ways round; write M and F"
            doubts.append(info.left_unknown(source, why))
            continue
        rows += [(source, word, values.sex(word) or None) for word in spellings]
        if strange := [word for word in spellings if values.sex(word) is None]:
            doubts.append(info.left_unknown(source, f"the sex {excerpt(strange[0])} is not understood; write M and F"))
    return engine.insert("source INTEGER, word TEXT, meaning TEXT", rows), doubts
