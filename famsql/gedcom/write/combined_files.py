"""The files that were loaded, as one document."""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.gedcom.read.lines import Line, kind_of, records_in
from famsql.gedcom.read.record_index import RecordIndex
from famsql.gedcom.write.document import Document, beneath, line, pointer_of, pointers_in, repoint
from famsql.text import first_few
from famsql.writers.pedigree import Losses

_USUAL_VERSION = "5.5.1"
_OWN_HEADER = "0 HEAD\n1 SOUR famsql"


class File(NamedTuple):
    title: str
    text: str
    prefix: str


def joined(files: Sequence[File], losses: Losses) -> tuple[Document, dict[str, str]]:
    """Also returns the id of the person for whom each pointer stands."""
    trees = [RecordIndex(records_in(file.text)) for file in files]
    newest = max(trees, key=lambda tree: tree.version or "5") if trees else RecordIndex(records_in(_OWN_HEADER))
    (header,) = newest.by_kind["HEAD"]
    document = Document(header, newest.version or _USUAL_VERSION)
    others = [
        f"{file.title} ({tree.version or 'no version'})"
        for file, tree in zip(files, trees, strict=True)
        if not _is_alike(tree, document)
    ]
    if others:
        problem = f"One file has one version, and this is GEDCOM {document.version}, unlike {first_few(others)}."
        losses.accept(problem, "Convert them first", "their lines as they were, which a strict reader may not take")

    ids: dict[str, str] = {}
    pointers = [pointers_in(tree.records) | set(filter(None, map(pointer_of, tree.records))) for tree in trees]
    document.taken.update(*pointers)
    earlier: set[str] = set()
    for file, tree, its in zip(files, trees, pointers, strict=True):
        new = {pointer: document.spare("X") for pointer in sorted(its & earlier)}
        earlier |= its
        original_ids = tree.original_ids()
        for pointer in (*tree.people, *tree.links().missing_people):
            ids[new.get(pointer, pointer)] = file.prefix + original_ids.get(pointer, pointer)
        repoint(tree.records, new)
        if document.is_version_7 and tree is not newest:
            _bring_to_version_7(tree, header)
        document.records += (record for record in tree.records if kind_of(record) not in ("HEAD", "TRLR"))
    _complete_header(document, header, is_own=not trees)
    return document, ids


def _is_alike(tree: RecordIndex, document: Document) -> bool:
    if tree.is_version_7 or document.is_version_7:
        return tree.is_version_7 == document.is_version_7
    return tree.version in ("", document.version)


def _bring_to_version_7(tree: RecordIndex, header: Line) -> None:
    """It has no CONC, and its header says what the tags of extensions mean."""
    for one in [*tree.records, *beneath(tree.records)] if not tree.is_version_7 else ():
        last, sub_lines, one.sub_lines = one, one.sub_lines, []
        for sub_line in sub_lines:
            if sub_line.tag == "CONC":
                last.payload += " " * (last.tag[0] == "@" and " " not in last.payload) + sub_line.payload
            else:
                one.sub_lines.append(sub_line)
                last = sub_line if sub_line.tag == "CONT" else last
    for extension in tree.by_kind["HEAD"][0].get_sub_line("SCHMA").get_sub_lines("TAG"):
        if extension not in (known := _ensured(header, "SCHMA").sub_lines):
            known.append(extension)


def _ensured(above: Line, tag: str) -> Line:
    if not above.get_sub_lines(tag):
        above.sub_lines.append(line(tag))
    return above.get_sub_lines(tag)[0]


def _complete_header(document: Document, header: Line, *, is_own: bool) -> None:
    if document.is_version_7:
        return
    submitters = [record.tag for record in document.records if record.payload.strip() == "SUBM"]
    if is_own:
        submitters.append(document.add(document.spare("U"), "SUBM", line("NAME", "Unknown")).tag)
    if submitters and not header.get_sub_lines("SUBM"):
        header.sub_lines.append(line("SUBM", submitters[0]))
    if not (form := _ensured(header, "GEDC")).get_sub_line_payload("VERS").strip():
        form.sub_lines = [line("VERS", document.version), line("FORM", "LINEAGE-LINKED")]
    characters = _ensured(header, "CHAR")
    characters.payload, characters.sub_lines = "UTF-8", []
