"""Applying `--compound parents` and `--compound crosses`. A cell that has a row of its own is always one id."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from famsql.engines.base import Engine
from famsql.loading.shapes import Origin, Origins, Shapes
from famsql.readers import compounds, markers
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose
from famsql.store.tables import Tables

_PART_COLUMNS = {"source": "INTEGER", "cell": "TEXT", "cross_id": "TEXT", "place": "INTEGER", "part": "TEXT"}
Part = tuple[str, str | None, int, str]  # those columns, after the source


def divided(engine: Engine, shapes: Shapes, origins: Origins) -> Shapes:
    """The shapes, with the parts of compound cells among the parents."""
    splitting = [n for n, origin in origins.items() if origin.options.splits_parents and not origin.layout.gedcom]
    if not splitting:
        return shapes
    with_rows = engine.keep(query("load/3_placeholders/ids_with_rows", people=shapes.people, plain=Tables.plain_links))
    sources = engine.insert({"source": "INTEGER"}, zip(splitting))
    cells: dict[int, list[str]] = defaultdict(list)
    for source, cell in engine.rows(
        query("load/3_placeholders/cells_without_rows", parents=shapes.parents, sources=sources, with_rows=with_rows)
    ):
        if _is_compound(cell, origins[source]):
            cells[source].append(cell)
    whole = _parts_with_rows(engine, [cell for its in cells.values() for cell in its], with_rows)
    rows = (
        (source, *part)
        for source, its in cells.items()
        for part in (_crosses if origins[source].options.compound == "crosses" else _lists)(its, whole, origins[source])
    )
    parts = engine.insert(_PART_COLUMNS, rows)
    return shapes._replace(
        parents=engine.keep(query("load/3_placeholders/split_parents", parents=shapes.parents, parts=parts))
    )


def _is_compound(cell: str, origin: Origin) -> bool:
    """A marker such as N/A is not, and nor is an id that --not-missing names."""
    is_marker = markers.sense(cell, origin.options, in_person_table=True) is not None
    return not is_marker and cell not in origin.options.not_missing and compounds.split(cell) is not None


def _parts_with_rows(engine: Engine, cells: Sequence[str], with_rows: Relation) -> set[str]:
    parts = engine.insert({"id": "TEXT"}, zip({part for cell in cells for part in compounds.parts_at_any_depth(cell)}))
    found = compose("SELECT id FROM $with_rows WHERE id IN (SELECT id FROM $parts)", with_rows=with_rows, parts=parts)
    return {id for (id,) in engine.rows(found)}


def _lists(cells: Sequence[str], whole: Collection[str], origin: Origin) -> Iterator[Part]:
    """A source has one separator, so that `Smith, John` stays whole beside `A;B`. Parts with rows show any other."""
    splits = {cell: found for cell in cells if (found := compounds.split(cell))}
    usual = min(found.separator for found in splits.values())

    def leaves(part: str) -> list[str]:
        is_a_list = part not in whole and compounds.is_made_of(part, whole.__contains__, markers.is_usual)
        found = compounds.split(part) if is_a_list else None
        return [leaf for inner in found.parts for leaf in leaves(inner)] if found else [part]

    for cell, (separator, parts) in splits.items():
        parents = [leaf for part in (parts if separator == usual else [cell]) for leaf in leaves(part)]
        yield from ((cell, None, place, parent) for place, parent in enumerate(parents))


def _crosses(cells: Sequence[str], whole: Collection[str], origin: Origin) -> Iterator[Part]:
    """The parents of each cross, and of the crosses within it."""
    for cell in cells:
        crosses = [cell]
        while crosses:
            cross = crosses.pop()
            for place, part in enumerate(found.parts if (found := compounds.split(cross)) else ()):
                yield cell, cross, place, part
                if part not in whole and _is_compound(part, origin):
                    crosses.append(part)
