"""Whether an id means one person in the whole load, or only within its family."""

from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.infer.cell_views import Shapes, SourceInfos
from famsql.readers.headers.titles import numbers_families
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose
from famsql.text import excerpt

# How surely a column of families is one within which ids are given.
_PLINK, _LIKELY, _POSSIBLE = "plink", "likely", "possible"


class _Sign(NamedTuple):
    """See signs_of_families.sql."""

    name: str
    certainty: str
    times: int
    id: str
    source: int


def scope_ids(engine: Engine, shapes: Shapes, markers: Relation, origins: SourceInfos, *, stored_so: bool) -> bool:
    """Whether ids become FAMILY/ID."""
    told = [origin.options.ids for origin in origins.values() if origin.options.ids]
    with_families = {source: origin for source, origin in origins.items() if _certainty(origin.layout)}
    if not with_families:
        if any(origin.is_new and origin.options.ids == "family" for origin in origins.values()):
            raise InputError("There is no column of families for --ids. Name it as family=TITLE with --columns.")
        return False
    stored = [origin for origin in with_families.values() if not origin.is_new]
    is_reading = any(origin.is_new for origin in origins.values())
    if not told:
        _refuse_strangers_of_format_1(engine, shapes, origins)
    if told:
        by_family = told[-1] == "family"
    elif stored_so and any(origin.layout.is_format_1 for origin in stored):
        by_family = True
    else:
        described = (
            (source, origin.prefix or None, _certainty(origin.layout)) for source, origin in with_families.items()
        )
        columns = engine.insert({"source": "INTEGER", "prefix": "TEXT", "certainty": "TEXT"}, described)
        signs = query("load/infer/statements/signs_of_families", columns=columns, markers=markers, **shapes._asdict())
        by_family, doubt = _as_the_signs_show(sorted(map(_Sign._make, engine.rows(signs))))
        if doubt and not is_reading:  # no option could settle it
            return stored_so
        if doubt:
            raise origins[doubt.source].refusal(
                f"has the parent {excerpt(doubt.id)} in one family, and that id in another too. Add --ids family "
                "if each family numbers its own people, or --ids file if an id is one person throughout."
            )
    if by_family != stored_so and is_reading and _would_rename(engine, shapes, origins):
        raise InputError(
            f"Ids would have to {'become' if by_family else 'stop being'} FAMILY/ID, and an append never renames ids. "
            "Load the files together, with --replace."
        )
    return by_family


def _refuse_strangers_of_format_1(engine: Engine, shapes: Shapes, origins: SourceInfos) -> None:
    """Format 1 kept a table's column of families as an attribute, so its rows are not among the signs."""
    layouts = {source: origin.layout for source, origin in origins.items() if origin.is_new}
    titles = [(n, one.title(one.grouping).lower()) for n, one in layouts.items() if one.grouping is not None]
    if titles and any(origin.layout.is_format_1 for origin in origins.values()):
        columns = engine.insert({"source": "INTEGER", "title": "TEXT"}, titles)
        for id, source in engine.rows(
            query("load/infer/statements/in_another_family", columns=columns, **shapes._asdict())
        ):
            raise origins[source].refusal(
                f"has {excerpt(id)} in another family than the store, which is from an older famsql. Load the files "
                "together, with --replace, or add --ids file if an id is one person throughout."
            )


def _would_rename(engine: Engine, shapes: Shapes, origins: SourceInfos) -> bool:
    stored = ", ".join(str(source) for source, origin in origins.items() if not origin.is_new)
    in_families = f"SELECT 1 FROM $people WHERE family IS NOT NULL AND source IN ({stored})"
    return bool(stored) and engine.has_rows(compose(in_families, people=shapes.people))


def _certainty(layout: Layout) -> str | None:
    if layout.grouping is None:
        return _PLINK if "family" in layout.roles else None
    return _LIKELY if numbers_families(layout.title(layout.grouping)) else _POSSIBLE


def _as_the_signs_show(signs: list[_Sign]) -> tuple[bool, _Sign | None]:
    """Also a sign that says otherwise, if there is one."""

    def seen(name: str, *certainties: str) -> list[_Sign]:
        return [sign for sign in signs if sign.name == name and sign.certainty in certainties]

    strays, at_home = seen("number elsewhere", _LIKELY, _POSSIBLE), seen("at home", _LIKELY, _POSSIBLE)
    # Breeders' families are litters, whose parents mostly come from other ones.
    like_breeders = sum(sign.times for sign in strays) > sum(sign.times for sign in at_home)
    if seen("repeated", _PLINK):
        by_family, against = True, []
    elif seen("repeated", _LIKELY, _POSSIBLE):
        by_family, against = True, seen("name elsewhere", _LIKELY, _POSSIBLE) + strays * like_breeders
    elif seen("shared name", _PLINK) or seen("shared number", _PLINK):
        by_family, against = True, seen("name elsewhere", _PLINK)
    else:
        numbered = seen("number elsewhere", _LIKELY) + seen("shared number", _LIKELY)
        by_family, against = False, seen("number elsewhere", _PLINK) + numbered * (not like_breeders)
    return by_family, against[0] if against else None
