"""Whether an id means one person in the whole load, or only within its family."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.readers.headers.titles import numbers_families
from famsql.readers.options import Options
from famsql.readers.table import Table
from famsql.sql.catalog import query
from famsql.store.opening import Memory
from famsql.text import excerpt


class _Sign(NamedTuple):
    """See signs_of_families.sql."""

    times: int
    id: str
    source: int


def scope_ids(engine: Engine, tables: Sequence[Table], kept: Memory, options: Options) -> bool:
    if not any("family" in table.layout.roles or table.layout.grouping is not None for table in tables):
        if options.ids == "family":
            raise InputError("There is no column of families for --ids. Name it as family=TITLE with --columns.")
        return kept.ids_by_family
    by_family = options.ids == "family" if options.ids else kept.ids_by_family or _as_the_rows_show(engine, tables)
    if by_family != kept.ids_by_family and kept.has_families:
        raise InputError(
            f"Ids would have to {'become' if by_family else 'stop being'} FAMILY/ID, and stored ids are never renamed. "
            "Load all the files at once with --replace."
        )
    return by_family


def _as_the_rows_show(engine: Engine, tables: Sequence[Table]) -> bool:
    signs: dict[tuple[str, str], _Sign] = {}
    for name, source, times, id in sorted(engine.rows(query("load/signs_of_families"))):
        earlier = signs.get(key := (name, _certainty(tables, source)), _Sign(0, id, source))
        signs[key] = earlier._replace(times=earlier.times + times)

    def sign(name: str, *certainties: str) -> _Sign | None:
        return _sum(signs, name, certainties or ("plink", "likely", "possible"))

    def outweighs_those_at_home(strays: _Sign | None) -> bool:
        at_home = sign("at home", "likely", "possible")
        return strays is not None and strays.times > (at_home.times if at_home else 0)

    numbered_strays = sign("number elsewhere", "likely", "possible")
    if sign("repeated", "plink"):
        by_family, against = True, None
    elif sign("repeated"):
        by_family = True
        against = sign("name elsewhere") or (numbered_strays if outweighs_those_at_home(numbered_strays) else None)
    elif sign("shared name", "plink") or sign("shared number", "plink"):
        by_family, against = True, sign("name elsewhere", "plink")
    else:
        by_family, against = False, sign("number elsewhere", "plink")
        if not outweighs_those_at_home(numbered_strays):
            against = against or sign("number elsewhere", "likely") or sign("shared number", "likely")
    if against:
        raise tables[against.source].source.refusal(
            f"has the parent {excerpt(against.id)} in one family, and that id in another too. "
            "Add --ids family if each family numbers its own people, or --ids file if an id is one person throughout."
        )
    return by_family


def _certainty(tables: Sequence[Table], source: int) -> str:
    """How surely the source's column of families is one within which ids are given."""
    layout = tables[source].layout if source >= 0 else None
    if layout is None or layout.grouping is None:
        return "plink"
    return "likely" if numbers_families(layout.title(layout.grouping)) else "possible"


def _sum(signs: Mapping[tuple[str, str], _Sign], name: str, certainties: Sequence[str]) -> _Sign | None:
    found = [signs[name, certainty] for certainty in certainties if (name, certainty) in signs]
    return found[0]._replace(times=sum(sign.times for sign in found)) if found else None
