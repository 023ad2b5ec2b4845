"""Find the notes and the cited sources of one person in the stored GEDCOM texts, without parsing the whole of them."""

import re
from collections.abc import Iterator

from famsql.gedcom.read.facts import ATTRIBUTES, EVENTS
from famsql.gedcom.read.lines import Line, id_of, kind_of, records_in, text_of
from famsql.gedcom.read.record_index import RecordIndex
from famsql.gedcom.write.document import pointer_in
from famsql.model import GEDCOM_ORIGINAL_ID
from famsql.sql.query import compose
from famsql.store import metadata
from famsql.store.session import Session
from famsql.store.tables import Tables

_SECTIONS = {"NOTE": "notes", "SNOTE": "notes", "SOUR": "sources"}
_TOPIC_OF = EVENTS | ATTRIBUTES | {"NAME": "name", "FAMC": "parents", "FAMS": "family"}
_SUB_LINES = r".*(?:\n[1-9].*)*"
Row = tuple[str, str, str]  # the section, what it is about, and its text


def of_person(session: Session, number: int) -> list[Row]:
    """Return the notes and then the sources in a person's records, which include those of merged duplicates."""
    if "gedcom" not in session.metadata.features:
        return []
    aliases = compose("SELECT id FROM famsql_aliases WHERE number = $number ORDER BY is_duplicate, id", number=number)
    prefixes = {source.number: source.prefix for source in metadata.sources(session.engine)}
    files = [(prefixes[source], _File(text)) for source, text in Tables(session.engine).texts().items()]
    rows = [
        row
        for (id,) in session.engine.rows(aliases)
        for prefix, file in files
        if id.startswith(prefix)
        for row in file.rows_of(id.removeprefix(prefix))
    ]
    return sorted(dict.fromkeys(rows), key=lambda row: row[0])


class _File:
    def __init__(self, text: str) -> None:
        self._text = text
        self._is_version_7 = RecordIndex(records_in(text[: text.find("\n0 ")])).is_version_7

    def rows_of(self, id: str) -> Iterator[Row]:
        if person := self._person(id):
            yield from self._beneath(person, "")
            for family in filter(None, (self._record(pointer_in(line)) for line in person.get_sub_lines("FAMS"))):
                yield from self._beneath(family, "family")

    def _record(self, pointer: str | None) -> Line | None:
        found = pointer and re.search(rf"\n(0 @{re.escape(pointer)}@ {_SUB_LINES})", self._text)
        return records_in(found[1])[0] if found else None

    def _person(self, id: str) -> Line | None:
        """Return the record that has this id: as its pointer, or in the line in which famsql's export keeps an id."""
        mark = self._text.find(f"\n1 REFN {id}\n2 TYPE {GEDCOM_ORIGINAL_ID}\n")
        start = self._text.rfind("\n0 @", 0, max(mark, 0))
        record = self._record(self._text[start:mark].split("@")[1] if mark > 0 else id)
        if not record or kind_of(record) != "INDI":
            return None
        return record if RecordIndex([record]).original_ids().get(id_of(record.tag), id) == id else None

    def _beneath(self, above: Line, topic: str) -> Iterator[Row]:
        """Yield the notes and sources at any depth, each with the event or attribute that it is about."""
        for line in above.sub_lines:
            if section := _SECTIONS.get(line.tag):
                if text := self._note(line) if section == "notes" else self._citation(line):
                    yield section, topic or "person", text
            elif line.tag not in ("CHAN", "CHIL"):
                yield from self._beneath(line, _TOPIC_OF.get(line.tag) or topic or line.tag.lower())

    def _note(self, line: Line) -> str:
        if not pointer_in(line):
            return text_of(line, self._is_version_7)
        record = self._record(pointer_in(line))
        return text_of(record, self._is_version_7).removeprefix(kind_of(record)).strip() if record else ""

    def _citation(self, line: Line) -> str:
        """Return the source's title and author, or the text that stands in their place, and the page."""
        source = self._record(pointer_in(line))
        parts = [*source.get_sub_lines("TITL"), *source.get_sub_lines("AUTH")] if source else []
        texts = [text_of(part, self._is_version_7) for part in (*(parts or [line]), *line.get_sub_lines("PAGE"))]
        return "; ".join(filter(None, texts))
