"""Splitting parent cells that name several people, for `--compound parents` and `--compound crosses`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from famsql.engines.base import Engine
from famsql.load.infer.cell_views import CellViews, SourceInfos
from famsql.readers import compounds, markers
from famsql.readers.options import Options
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose
from famsql.store.tables import Tables

_PART_COLUMNS = "source INTEGER, cell TEXT, cross_id TEXT, place INTEGER, part TEXT"
Part = tuple[str, str | None, int, str]  # those columns, after the source


def split(engine: Engine, views: CellViews, infos: SourceInfos) -> CellViews:
    """Return the views, with the parts of compound cells added to the parents."""
    splitting = [n for n, info in infos.items() if info.options.splits_parents and not info.layout.is_gedcom]
    if not splitting:
        return views
    ids = query("load/infer/parents/ids_with_rows", plain=Tables.plain_links, **views._asdict())
    with_rows = engine.materialize(ids)
    inputs = {"parents": views.parents, "sources": engine.insert("source INTEGER", zip(splitting))}
    cells: dict[int, list[str]] = defaultdict(list)
    for source, cell in engine.rows(query("load/infer/parents/cells_without_rows", with_rows=with_rows, **inputs)):
        if compounds.split(cell):
            cells[source].append(cell)
    splitter = _Splitter(engine, [cell for texts in cells.values() for cell in texts], with_rows)
    rows = [(source, *part) for source, texts in cells.items() for part in splitter.parts(texts, infos[source].options)]
    parents = query("load/infer/parents/split_parents", parents=views.parents, parts=engine.insert(_PART_COLUMNS, rows))
    return views._replace(parents=engine.materialize(parents))


class _Splitter:
    """Splits cells, using which of the cells and their parts have rows of their own."""

    def __init__(self, engine: Engine, cells: Sequence[str], with_rows: Relation) -> None:
        texts = engine.insert("id TEXT", zip({*cells}.union(*map(compounds.parts_at_any_depth, cells))))
        found = compose(
            "SELECT * FROM $with_rows WHERE id IN (SELECT id FROM $texts)", with_rows=with_rows, texts=texts
        )
        self._has_parent_cell: dict[str, bool] = dict(engine.rows(found))  # for each text that has a row
        marks = engine.insert("mark TEXT", zip(compounds.MARKS))
        in_ids = "SELECT DISTINCT mark FROM $with_rows AS person INNER JOIN $marks AS one ON instr(person.id, mark) > 0"
        self._marks_in_ids = {mark for (mark,) in engine.rows(compose(in_ids, with_rows=with_rows, marks=marks))}

    def parts(self, cells: Sequence[str], options: Options) -> Iterator[Part]:
        if options.compound == "crosses":
            return (part for cell in cells for part in self._cross(cell, cell, options))
        return self._lists(cells, options)

    def _split(self, text: str, options: Options) -> compounds.Split | None:
        """Return the text's parts, or None if it is one id or a word for unknown such as N/A."""
        found = compounds.split(text)
        is_marker = markers.classify(text, options, in_person_table=True) is not None
        if not found or is_marker or text in options.not_missing or self._has_parent_cell.get(text):
            return None
        if text in self._has_parent_cell:  # a row in a table without parents, such as the yield of a cross
            return found if self._is_made_of_ids(text) else None
        # Beside an id such as 97/104 or `Ray, Bo`, that separator is likely part of an id here too.
        is_doubtful = not self._marks_in_ids.isdisjoint(found.marks) and not text.startswith("(")
        has_known_part = any(part in self._has_parent_cell for part in compounds.parts_at_any_depth(text))
        return found if has_known_part or not is_doubtful else None

    def _is_made_of_ids(self, text: str) -> bool:
        return compounds.is_made_of(text, self._has_parent_cell.__contains__, markers.is_common_marker)

    def _cross(self, cell: str, cross: str, options: Options) -> Iterator[Part]:
        """Yield the parents of a cross, and of the crosses within it."""
        for place, part in enumerate(found.parts if (found := self._split(cross, options)) else ()):
            yield cell, cross, place, part
            yield from self._cross(cell, part, options)

    def _lists(self, cells: Sequence[str], options: Options) -> Iterator[Part]:
        """Yield the parents in lists. Each source has one main separator, so `Smith, Al` stays whole beside `A;B`.

        Any other separator splits a text only into known ids.
        """
        splits = {cell: found for cell in cells if (found := self._split(cell, options))}
        usual = min((found.separator for found in splits.values()), default=0)

        def leaves(text: str) -> list[str]:
            found = self._split(text, options) if self._is_made_of_ids(text) else None
            return [leaf for part in found.parts for leaf in leaves(part)] if found else [text]

        for cell, (separator, parts) in splits.items():
            parents = [leaf for part in (parts if separator == usual else [cell]) for leaf in leaves(part)]
            yield from ((cell, None, place, parent) for place, parent in enumerate(parents))
