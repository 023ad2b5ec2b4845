"""Combine the loaded GEDCOM files into one document, with one header and no pointer used by two files."""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.gedcom.read.lines import Line, kind_of, records_in
from famsql.gedcom.read.record_index import RecordIndex
from famsql.gedcom.write.document import Document, all_sub_lines, line, pointer_of, pointers_in, repoint
from famsql.text import first_few
from famsql.writers.losses import Losses

_USUAL_VERSION = "5.5.1"
_OWN_HEADER = "0 HEAD\n1 SOUR famsql"


class LoadedFile(NamedTuple):
    title: str
    text: str
    prefix: str


def combine(files: Sequence[LoadedFile], losses: Losses) -> tuple[Document, dict[str, str]]:
    """Return the combined document, and the id of the person for whom each pointer stands."""
    indexes = [RecordIndex(records_in(file.text)) for file in files]
    newest = max(indexes, key=lambda index: index.version or "5") if indexes else RecordIndex(records_in(_OWN_HEADER))
    (header,) = newest.by_kind["HEAD"]
    document = Document(header, newest.version or _USUAL_VERSION)
    mismatched = [
        f"{file.title} ({index.version or 'no version'})"
        for file, index in zip(files, indexes, strict=True)
        if not _has_same_version(index, document)
    ]
    if mismatched:
        problem = f"One file has one version, and this is GEDCOM {document.version}, unlike {first_few(mismatched)}."
        remedy = "their lines as they were, which a strict reader may not take"
        losses.raise_or_note(problem, "Convert them first", remedy)

    ids: dict[str, str] = {}
    pointers = [pointers_in(index.records) | set(filter(None, map(pointer_of, index.records))) for index in indexes]
    document.taken.update(*pointers)
    earlier: set[str] = set()
    for file, index, file_pointers in zip(files, indexes, pointers, strict=True):
        renamed = {pointer: document.new_pointer("X") for pointer in sorted(file_pointers & earlier)}
        earlier |= file_pointers
        original_ids = index.original_ids()
        for pointer in (*index.people, *index.links().missing_people):
            ids[renamed.get(pointer, pointer)] = file.prefix + original_ids.get(pointer, pointer)
        repoint(index.records, renamed)
        if document.is_version_7 and index is not newest:
            _bring_to_version_7(index, header)
        document.records += (record for record in index.records if kind_of(record) not in ("HEAD", "TRLR"))
    _complete_header(document, header, is_own=not indexes)
    return document, ids


def _has_same_version(index: RecordIndex, document: Document) -> bool:
    if index.is_version_7 or document.is_version_7:
        return index.is_version_7 == document.is_version_7
    return index.version in ("", document.version)


def _bring_to_version_7(index: RecordIndex, header: Line) -> None:
    """Join an older file's `CONC` lines, which version 7 lacks, and add a file's extension tags to the header."""
    for node in [*index.records, *all_sub_lines(index.records)] if not index.is_version_7 else ():
        last, sub_lines, node.sub_lines = node, node.sub_lines, []
        for sub_line in sub_lines:
            if sub_line.tag == "CONC":
                is_bare_record = last.tag[0] == "@" and " " not in last.payload  # its payload is only its type
                last.payload += f" {sub_line.payload}" if is_bare_record else sub_line.payload
            else:
                node.sub_lines.append(sub_line)
                last = sub_line if sub_line.tag == "CONT" else last
    for extension in index.by_kind["HEAD"][0].get_sub_line("SCHMA").get_sub_lines("TAG"):
        if extension not in (known := _get_or_add(header, "SCHMA").sub_lines):
            known.append(extension)


def _get_or_add(above: Line, tag: str) -> Line:
    if not above.get_sub_lines(tag):
        above.sub_lines.append(line(tag))
    return above.get_sub_lines(tag)[0]


def _complete_header(document: Document, header: Line, *, is_own: bool) -> None:
    """Add the header lines that versions before 7 require: submitter, version and character set."""
    if document.is_version_7:
        return
    submitters = [record.tag for record in document.records if record.payload.strip() == "SUBM"]
    if is_own:
        submitters.append(document.add(document.new_pointer("U"), "SUBM", line("NAME", "Unknown")).tag)
    if submitters and not header.get_sub_lines("SUBM"):
        header.sub_lines.append(line("SUBM", submitters[0]))
    if not (form := _get_or_add(header, "GEDC")).get_sub_line_payload("VERS").strip():
        form.sub_lines = [line("VERS", document.version), line("FORM", "LINEAGE-LINKED")]
    characters = _get_or_add(header, "CHAR")
    characters.payload, characters.sub_lines = "UTF-8", []
