"""Deciding whether an id means one person in the whole store, or is unique only within its family."""

from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.infer.cell_views import CellViews, SourceInfos
from famsql.readers.headers.titles import names_a_family_id
from famsql.readers.table import Layout
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose
from famsql.text import excerpt

# How certain it is that ids are unique only within the values of a column of families.
_PLINK, _LIKELY, _POSSIBLE = "plink", "likely", "possible"


class _Sign(NamedTuple):
    """A piece of evidence for or against ids within families. A row of signs_of_families.sql."""

    name: str
    certainty: str
    times: int
    id: str
    source: int


def decide(engine: Engine, views: CellViews, markers: Relation, infos: SourceInfos, *, was_by_family: bool) -> bool:
    """Return whether ids become FAMILY/ID. Raise if the evidence conflicts, or if an append would rename ids."""
    given = [info.options.ids for info in infos.values() if info.options.ids]
    with_families = {source: info for source, info in infos.items() if _certainty(info.layout)}
    if not with_families:
        if any(info.is_new and info.options.ids == "family" for info in infos.values()):
            raise InputError("There is no column of families for --ids. Name it as family=TITLE with --columns.")
        return False
    stored = [info for info in with_families.values() if not info.is_new]
    is_reading = any(info.is_new for info in infos.values())
    if not given:
        _refuse_family_unlike_format_1(engine, views, infos)
    if given:
        by_family = given[-1] == "family"
    elif was_by_family and any(info.layout.is_format_1 for info in stored):
        by_family = True
    else:
        described = ((source, info.prefix or None, _certainty(info.layout)) for source, info in with_families.items())
        columns = engine.insert("source INTEGER, prefix TEXT, certainty TEXT", described)
        signs = query("load/infer/statements/signs_of_families", columns=columns, markers=markers, **views._asdict())
        by_family, doubt = _weigh_signs(sorted(map(_Sign._make, engine.rows(signs))))
        if doubt and not is_reading:  # no option could settle it
            return was_by_family
        if doubt:
            raise infos[doubt.source].refusal(
                f"has the parent {excerpt(doubt.id)} in one family, and that id in another too. Add --ids family "
                "if each family numbers its own people, or --ids file if an id is one person throughout."
            )
    if by_family != was_by_family and is_reading and _would_rename(engine, views, infos):
        raise InputError(
            f"Ids would have to {'become' if by_family else 'stop being'} FAMILY/ID, and an append never renames ids. "
            "Load the files together, with --replace."
        )
    return by_family


def _refuse_family_unlike_format_1(engine: Engine, views: CellViews, infos: SourceInfos) -> None:
    """Raise if a new row's family differs from the one that format 1 stored as an attribute, which the signs miss."""
    new = {source: info.layout for source, info in infos.items() if info.is_new}
    titles = [(n, layout.title(layout.grouping).lower()) for n, layout in new.items() if layout.grouping is not None]
    if titles and any(info.layout.is_format_1 for info in infos.values()):
        columns = engine.insert("source INTEGER, title TEXT", titles)
        moved = query("load/infer/statements/in_another_family", columns=columns, **views._asdict())
        for id, source in engine.rows(moved):
            raise infos[source].refusal(
                f"has {excerpt(id)} in another family than the store, which is from an older famsql. Load the files "
                "together, with --replace, or add --ids file if an id is one person throughout."
            )


def _would_rename(engine: Engine, views: CellViews, infos: SourceInfos) -> bool:
    stored = ", ".join(str(source) for source, info in infos.items() if not info.is_new)
    in_families = f"SELECT 1 FROM $people WHERE family IS NOT NULL AND source IN ({stored})"
    return bool(stored) and engine.has_rows(compose(in_families, people=views.people))


def has_column(layout: Layout) -> bool:
    return _certainty(layout) is not None


def _certainty(layout: Layout) -> str | None:
    if layout.grouping is None:
        return _PLINK if "family" in layout.roles else None
    return _LIKELY if names_a_family_id(layout.title(layout.grouping)) else _POSSIBLE


def _weigh_signs(signs: list[_Sign]) -> tuple[bool, _Sign | None]:
    """Return whether the signs show ids within families, and a sign that contradicts that, if there is one."""

    def seen(name: str, *certainties: str) -> list[_Sign]:
        return [sign for sign in signs if sign.name == name and sign.certainty in certainties]

    strays, at_home = seen("number elsewhere", _LIKELY, _POSSIBLE), seen("at home", _LIKELY, _POSSIBLE)
    # Breeders' families are litters, whose parents mostly come from other ones.
    like_breeders = sum(sign.times for sign in strays) > sum(sign.times for sign in at_home)
    if seen("repeated", _PLINK):
        by_family, against = True, []
    elif seen("repeated", _LIKELY, _POSSIBLE):
        by_family, against = True, seen("name elsewhere", _LIKELY, _POSSIBLE) + (strays if like_breeders else [])
    elif seen("shared name", _PLINK) or seen("shared number", _PLINK):
        by_family, against = True, seen("name elsewhere", _PLINK)
    else:
        numbered = seen("number elsewhere", _LIKELY) + seen("shared number", _LIKELY)
        by_family, against = False, seen("number elsewhere", _PLINK) + ([] if like_breeders else numbered)
    return by_family, against[0] if against else None
