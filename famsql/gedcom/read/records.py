"""Read a GEDCOM file into tables of people, links and attributes, with its events, couples and text as extras."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from famsql.gedcom.read import facts, lines
from famsql.gedcom.read.links import Links
from famsql.gedcom.read.record_index import RecordIndex
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Doubt, GedcomExtras, Layout, Table
from famsql.text import excerpt

IdOf = Callable[[str], str]  # turns a pointer, without its @, into the person's id


def read(source: SourceFile, options: Options) -> list[Table]:
    text = lines.tidy_text(source, options.encoding)
    index = RecordIndex(lines.records_in(text))
    _refuse_if_not_whole(source, index)
    links, original_ids, is_7 = index.links(), index.original_ids(), index.is_version_7

    def id_of(pointer: str) -> str:
        return original_ids.get(pointer, pointer)

    def table(layout: Layout, rows: Iterable[list[str] | str], block: int) -> Table:
        how = f"GEDCOM {excerpt(index.version, 10)[1:-1]}".strip()
        layout = layout._replace(dialect="gedcom7" if is_7 else "gedcom5")
        # These rows have no line numbers, so each table counts in its own block of negative numbers.
        return Table(how, layout, lambda: enumerate(rows, -(block << 38)))

    people: list[list[str] | str] = [[id_of(at), *facts.facts_of(record, is_7)] for at, record in index.people.items()]
    people += ([missing, "", "", "", ""] for missing in links.missing_people)
    people += _unreadable_records(index)
    link_rows = ([*map(id_of, row[:3]), *row[3:]] for row in links.rows()) if original_ids else links.rows()
    attributes = [
        [id_of(pointer), title, value]
        for pointer, record in index.people.items()
        for title, value, _ in facts.attributes_of(record, is_7)
    ]
    doubts = [Doubt(rule, id_of(person or ""), detail) for rule, person, detail in links.doubts]
    names = ((id_of(at), name) for at, record in index.people.items() for name in facts.several_names(record, is_7))
    couples = (pair for family in links.couples for pair in combinations(map(id_of, links.spouses(family)), 2))
    extras = GedcomExtras(text, _events(index, links, id_of), couples, names)
    tables = [
        table(Layout(("id", "name", "sex", "born", "died")), people, 3)._replace(doubts=doubts, extras=extras),
        table(Layout(("id", "parent", "parent", "role", "kind"), lists_people=False), link_rows, 2),
    ]
    if attributes:
        tables.append(table(Layout(("id", "title", "value"), lists_people=False), attributes, 1))
    return tables


def _refuse_if_not_whole(source: SourceFile, index: RecordIndex) -> None:
    if not index.by_kind["HEAD"]:
        raise source.refusal("is not GEDCOM: it has no `0 HEAD` line. If it is a table, give it another extension.")
    if len(index.by_kind["HEAD"]) > 1:
        raise source.refusal("holds several GEDCOM files, one after another. Load them as separate files.")
    if not index.by_kind["TRLR"]:
        raise source.refusal("is cut short: it does not end with `0 TRLR`. Export or copy it again.")


def _unreadable_records(index: RecordIndex) -> Iterator[str]:
    records = [*index.by_kind["INDI"], *index.by_kind["FAM"]]
    for pointer, times in Counter(record.tag for record in records).items():
        if pointer == "INDI":
            yield from ["an INDI record has no @id@; give it one"] * times
        elif times > 1:
            yield f"the record {excerpt(pointer)} is there twice, and only the last was read"


def _events(index: RecordIndex, links: Links, id_of: IdOf) -> Iterator[tuple[object, ...]]:
    """Yield each event after its person's id and a partner's id or None. A family's event is given for each spouse."""
    for pointer, record in index.people.items():
        for event in facts.events_of(record, index.is_version_7, of_a_couple=False):
            yield id_of(pointer), None, *event
    for family, record in index.families.items():
        for event in facts.events_of(record, index.is_version_7, of_a_couple=True):
            spouses = list(map(id_of, links.spouses(family)))
            for spouse in spouses:
                others: list[str | None] = [one for one in spouses if one != spouse]
                yield from ((spouse, other, *event) for other in others or [None])
