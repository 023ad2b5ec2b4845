"""GEDCOM 5.5, 5.5.1 and 7. fastgedcom parses; this finds the people and their links."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import count

from fastgedcom import parser
from fastgedcom.base import TrueLine

from famsql.model import GEDCOM_ORIGINAL_ID
from famsql.readers import values
from famsql.readers.gedcom.links import Links, id_of
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Doubt, Layout, Record, Table
from famsql.readers.text.lines import text_lines
from famsql.text import PADDING, clean, excerpt

_PEOPLE = Layout(("id", "name", "sex", "born", "died"), gedcom=True)
_LINKS = Layout(("id", "parent", "parent", "role", "kind"), lists_people=False, gedcom=True)
_READ_RECORDS = ("INDI", "FAM", "PEDIGREELINK")  # the last is GenoPro's
_NO_POINTER = "@\x01"
_BREAK_IN_A_CHARACTER = re.compile(rb"([\x80-\xff])[\r\n]+[ \t]*\d+ CONC ")
# Names that GEDCOM files declare and Python's codecs do not know. A file in UTF-16 is known by its BOM.
_CODECS = {
    "ansi": "cp1252",
    "windows": "cp1252",
    "ibm windows": "cp1252",
    "ibmpc": "cp437",
    "msdos": "cp437",
    "ansel": "gedcom",
    "unicode": "utf-8",
    "ascii": "utf-8",
}


def read(source: SourceFile, options: Options) -> list[Table]:
    declared = (parser.guess_encoding(source.path()) or "utf-8").strip()
    encoding = options.encoding or _CODECS.get(declared, declared)
    try:
        with closing(text_lines(_with_whole_characters(source), source, encoding)) as lines:
            document, warnings = parser.parse(_tidied(lines))
    except (LookupError, ValueError):
        raise source.refusal(
            f"declares the character set {excerpt(declared)}. Name the real one with --encoding."
        ) from None
    repeated = [warning.xref for warning in warnings if isinstance(warning, parser.DuplicateXRefWarning)]
    if "HEAD" not in document:
        raise source.refusal("is not GEDCOM: it has no `0 HEAD` line. If it is a table, give it another extension.")
    if "HEAD" in repeated:
        raise source.refusal("holds several GEDCOM files, one after another. Load them as separate files.")
    if "TRLR" not in document:
        raise source.refusal("is cut short: it does not end with `0 TRLR`. Export or copy it again.")

    version = document.records["HEAD"].get_sub_line("GEDC").get_sub_line_payload("VERS").strip()
    is_version_7 = version.startswith("7")
    records = {kind: list(document.get_records(kind)) for kind in _READ_RECORDS}
    nameless = [record for record in records["INDI"] if record.tag.startswith(_NO_POINTER)]
    spare_ids = (pointer for number in count(1) if (pointer := f"@INDI{number}@") not in document)
    for record, pointer in zip(nameless, spare_ids, strict=False):
        record.tag = pointer
    if not is_version_7:  # which alone allows them
        records["INDI"] = [record for record in records["INDI"] if record.tag in document]
    links = Links(*records.values())
    people = [_person(record, is_version_7) for record in records["INDI"]]
    renamed = {
        id_of(record.tag): row[0]
        for record, row in zip(records["INDI"], people, strict=True)
        if record.tag[1:-1] != row[0]
    }
    people += ([missing, "", "", "", ""] for missing in links.missing_people)
    unreadable = [
        f"the record {excerpt(xref)} is there twice, and only the last was read"
        for xref in repeated
        if document.records[xref].payload in records
    ]
    unreadable += ["an INDI record has no @id@; give it one"] * (0 if is_version_7 else len(nameless))
    link_rows = (
        ([*(renamed.get(person, person) for person in row[:3]), *row[3:]] for row in links.rows)
        if renamed
        else links.rows
    )
    doubts = [Doubt(rule, renamed.get(person or "", person), detail) for rule, person, detail in links.doubts]
    how = f"GEDCOM {excerpt(version, 10)[1:-1]}".strip()
    return [
        Table(how, _PEOPLE, lambda: _unnumbered([*people, *unreadable], -(1 << 40)), doubts=doubts),
        Table(how, _LINKS, lambda: _unnumbered(link_rows, -(1 << 39))),
    ]


def _with_whole_characters(source: SourceFile) -> io.BytesIO:
    """Programs that count bytes may break a line for CONC in the middle of a character."""
    content = source.path().read_bytes()
    return io.BytesIO(_BREAK_IN_A_CHARACTER.sub(rb"\1", content) if b" CONC " in content else content)


def _unnumbered(rows: Iterable[list[str] | str], first: int) -> Iterator[Record]:
    return enumerate(rows, first)


def _tidied(lines: Iterable[str]) -> Iterator[str]:
    """The parser needs single spaces, and would take a stray note line such as `0 children` for a record."""
    numbers = count(1)
    for line in lines:
        if line[1:2] == " " and line[0] in "123456789" and line[2:3] > " " and "\t" not in line:
            yield line
        elif parts := line.strip(PADDING).split(None, 2):
            is_stray = parts[0] == "0" and not (parts[1:] and re.match("[@_]|[A-Z]{4,}$", parts[1]))
            if parts[0] == "0" and parts[1:] and parts[1] in _READ_RECORDS:  # it keeps one record for each pointer
                yield f"0 {_NO_POINTER}{next(numbers)}@ {parts[1]}\n"
            elif not is_stray:
                yield " ".join(parts) + "\n"


def _person(record: TrueLine, is_version_7: bool) -> list[str]:
    person, name, sex, born, died = id_of(record.tag), "", "", "", ""
    for line in record.sub_lines:
        tag = line.tag
        if tag == "NAME":
            name = name or _name(line, is_version_7)
        elif tag == "SEX":
            sex = sex or line.payload.strip()[:1].upper()
        elif tag == "BIRT":
            born = born or _year(line.get_sub_line_payload("DATE"))
        elif tag == "DEAT":
            died = died or _year(line.get_sub_line_payload("DATE"))
        elif tag == "REFN" and line.get_sub_line_payload("TYPE") == GEDCOM_ORIGINAL_ID:
            person = clean(_text(line, is_version_7))
    return [person, name, sex if sex in ("M", "F") else "", born, died]


def _text(line: TrueLine, is_version_7: bool) -> str:
    """Version 7 doubles an @ only at the start of a line."""
    text = line.payload_with_cont
    return text if "@@" not in text else re.sub("(?m)^@@" if is_version_7 else "@@", "@", text)


def _name(line: TrueLine, is_version_7: bool) -> str:
    name = _text(line, is_version_7).replace("/", " ")
    if not name.strip():
        name = f"{line.get_sub_line_payload('GIVN')} {line.get_sub_line_payload('SURN')}"
    return clean(" ".join(name.split()))


@lru_cache(maxsize=1 << 16)
def _year(date: str) -> str:
    if re.search("HEBREW|FRENCH", date):  # their years are not ours
        return ""
    # GEDCOM never shortens a year, so `JAN 85` is the year 85.
    early = re.search(r"(?:[A-Z]{3}) +(\d{1,2})$", date)
    year = values.year(date.strip()) or (int(early[1]) if early else None)
    return "" if not year else f"{-year} BC" if year < 0 else str(year)
