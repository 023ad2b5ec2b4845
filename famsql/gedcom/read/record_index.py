"""Index the records of one GEDCOM file: all of them by type, and the people and families by pointer."""

from collections import defaultdict
from collections.abc import Iterable

from famsql.gedcom.read.lines import Line, id_of, kind_of, text_of
from famsql.gedcom.read.links import Links
from famsql.model import GEDCOM_ORIGINAL_ID
from famsql.text import spare_names


class RecordIndex:
    def __init__(self, records: Iterable[Line]) -> None:
        self.records = list(records)
        self.by_kind: dict[str, list[Line]] = defaultdict(list)
        for record in self.records:
            self.by_kind[kind_of(record)].append(record)
        header = next(iter(self.by_kind["HEAD"]), Line(0, "HEAD"))
        self.version = header.get_sub_line("GEDC").get_sub_line_payload("VERS").strip()
        self.is_version_7 = self.version.startswith("7")
        if self.is_version_7:  # only version 7 allows a person's record without a pointer
            self._add_missing_pointers("INDI")
        self._add_missing_pointers("FAM")
        self.people, self.families = (
            {id_of(record.tag): record for record in self.by_kind[kind] if record.tag != kind}
            for kind in ("INDI", "FAM")
        )

    def _add_missing_pointers(self, kind: str) -> None:
        if without := [record for record in self.by_kind[kind] if record.tag == kind]:
            spare = spare_names(kind, {id_of(record.tag) for record in self.records})
            for record in without:
                record.tag, record.payload = f"@{next(spare)}@", kind

    def links(self) -> Links:
        return Links(self.people, self.families, self.by_kind["PEDIGREELINK"])

    def original_ids(self) -> dict[str, str]:
        """Return the id for each pointer that differs from its person's id. famsql's export records those in `REFN`."""
        return {
            pointer: text_of(line, self.is_version_7)
            for pointer, record in self.people.items()
            for line in record.sub_lines
            if line.tag == "REFN" and is_original_id(line)
        }


def is_original_id(line: Line) -> bool:
    return line.tag == "REFN" and line.get_sub_line_payload("TYPE").strip() == GEDCOM_ORIGINAL_ID
