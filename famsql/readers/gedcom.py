"""GEDCOM 5.5, 5.5.1 and 7. fastgedcom parses; this finds the people and their links."""

import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache

from fastgedcom import parser
from fastgedcom.base import TrueLine

from famsql.readers import values
from famsql.readers.gedcom_links import Links, id_of
from famsql.readers.lines import text_lines
from famsql.readers.options import Options
from famsql.readers.sources import Source
from famsql.readers.table import Doubt, Layout, Record, Table
from famsql.text import PADDING, clean, excerpt
from famsql.writers.gedcom import ORIGINAL_ID

_PEOPLE = Layout(("id", "name", "sex", "born", "died"), gedcom=True)
_LINKS = Layout(("id", "parent", "parent", "role", "kind"), lists_people=False, gedcom=True)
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


def read(source: Source, options: Options) -> list[Table]:
    # Millions of small objects, none of them garbage: collecting would double the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _read(source, options)
    finally:
        if collecting:
            gc.enable()


def _read(source: Source, options: Options) -> list[Table]:
    declared = (parser.guess_encoding(source.path()) or "utf-8").strip()
    encoding = options.encoding or _CODECS.get(declared, declared)
    try:
        with source.path().open("rb") as file, closing(text_lines(file, source, encoding)) as lines:
            document, warnings = parser.parse(_tidied(lines))
    except (LookupError, ValueError):
        raise source.refusal(f"declares the character set {excerpt(declared)}. Name it with --encoding.") from None
    repeated = [warning.xref for warning in warnings if isinstance(warning, parser.DuplicateXRefWarning)]
    if "HEAD" not in document:
        raise source.refusal("is not GEDCOM: it has no `0 HEAD` line. If it is in UTF-16, add --encoding utf-16.")
    if "HEAD" in repeated:
        raise source.refusal("holds several GEDCOM files, one after another. Load them as separate files.")
    if "TRLR" not in document:
        raise source.refusal("is cut short: it does not end with `0 TRLR`. Export or copy it again.")

    records = {kind: list(document.get_records(kind)) for kind in ("INDI", "FAM")}
    links = Links(records["INDI"], records["FAM"])
    people = [_person(record) for record in records["INDI"]]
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
    unreadable += ["an INDI record has no @id@; give it one"] * ("INDI" in document)
    link_rows = (
        ([*(renamed.get(person, person) for person in row[:3]), *row[3:]] for row in links.rows)
        if renamed
        else links.rows
    )
    doubts = [Doubt(rule, renamed.get(person or "", person), detail) for rule, person, detail in links.doubts]
    version = document.records["HEAD"].get_sub_line("GEDC").get_sub_line_payload("VERS")
    how = f"GEDCOM {excerpt(version, 10)[1:-1]}".strip()
    return [
        Table(source, how, _PEOPLE, lambda: _unnumbered([*people, *unreadable]), doubts=doubts),
        Table(source, how, _LINKS, lambda: _unnumbered(link_rows)),
    ]


def _unnumbered(rows: Iterable[list[str] | str]) -> Iterator[Record]:
    return enumerate(rows, -(1 << 40))


def _tidied(lines: Iterable[str]) -> Iterator[str]:
    """The parser needs single spaces, and would take a stray note line such as `0 children` for a record."""
    for line in lines:
        if line[1:2] == " " and line[0] in "123456789" and line[2:3] > " " and "\t" not in line:
            yield line
        elif parts := line.strip(PADDING).split(None, 2):
            is_stray = parts[0] == "0" and not (parts[1:] and re.match("[@_]|[A-Z]{4,5}$", parts[1]))
            if not is_stray:
                yield " ".join(parts) + "\n"


def _person(record: TrueLine) -> list[str]:
    person, name, sex, born, died = id_of(record.tag), "", "", "", ""
    for line in record.sub_lines:
        tag = line.tag
        if tag == "NAME":
            name = name or _name(line)
        elif tag == "SEX":
            sex = sex or line.payload.strip()[:1].upper()
        elif tag == "BIRT":
            born = born or _year(line.get_sub_line_payload("DATE"))
        elif tag == "DEAT":
            died = died or _year(line.get_sub_line_payload("DATE"))
        elif tag == "REFN" and line.get_sub_line_payload("TYPE") == ORIGINAL_ID:
            person = clean(line.payload_with_cont.replace("@@", "@"))
    return [person, name, sex if sex in ("M", "F") else "", born, died]


def _name(line: TrueLine) -> str:
    name = line.payload_with_cont.replace("/", " ").replace("@@", "@")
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
