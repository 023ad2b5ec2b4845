"""A GEDCOM file's text, and its lines as trees.

fastgedcom's own parser drops spaces at the ends of lines, repeated records and stray lines, all of which an export
must give back.
"""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import closing

from fastgedcom.base import TrueLine as Line
from fastgedcom.parser import guess_encoding

from famsql.readers.source_file import SourceFile
from famsql.readers.text.lines import text_lines
from famsql.text import PADDING, clean, excerpt

__all__ = ["Line"]

VOID = "VOID"  # version 7's pointer to nothing
FOLDS = ("CONC", "CONT")
_BREAK_IN_A_CHARACTER = re.compile(rb"([\x80-\xff])[\r\n]+[ \t]*\d+ CONC ")
_LINE = re.compile(r"(\d\d?)\s+(?:(@[^@]+@)\s+)?(\S+)(?:\s(.*))?")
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


def tidy_text(source: SourceFile, encoding: str | None) -> str:
    """Decoded, with line feeds, no indentation, and single spaces up to each value."""
    declared = (guess_encoding(source.path()) or "utf-8").strip()
    content = source.path().read_bytes()
    if b" CONC " in content:  # programs that count bytes may break a line in the middle of a character
        content = _BREAK_IN_A_CHARACTER.sub(rb"\1", content)
    try:
        with closing(text_lines(io.BytesIO(content), source, encoding or _CODECS.get(declared, declared))) as lines:
            return "\n".join(_tidied(lines))
    except (LookupError, ValueError):
        raise source.refusal(
            f"declares the character set {excerpt(declared)}. Name the real one with --encoding."
        ) from None


def _tidied(lines: Iterable[str]) -> Iterator[str]:
    """A line of a note that lacks its `CONT`, such as `0 children`, gets one."""
    last = ""
    for line in lines:
        line = line.rstrip("\r\n")
        if not (line[1:2] == " " and "0" < line[0] <= "9" and "A" <= line[2:3] <= "_" and "\t" not in line):
            if not (line := line.lstrip(PADDING)):
                continue
            found = _LINE.fullmatch(line)
            if found and (found[2] or re.match(r"_|[A-Z]{3}\b|[A-Z][A-Z\d_]{3}", found[3])):
                line = " ".join(part for part in found.groups() if part is not None)
            elif last:
                level, tag, *_ = last.split(" ", 2)
                line = f"{int(level) + (tag not in FOLDS)} CONT {line}"
            else:
                continue
        yield (last := line)


def records_in(text: str) -> list[Line]:
    """Of tidy text. A record's `tag` is its pointer, if it has one."""
    above = [Line(-1, "")]
    for line in text.split("\n") if text else ():
        number, _, rest = line.partition(" ")
        tag, _, payload = rest.partition(" ")
        level = int(number)
        if not level and tag[0] == "@" != tag[-1]:  # a pointer with a space in it
            pointer, _, payload = rest.partition("@ ")
            tag = f"{pointer}@"
        while above[-1].level >= level:
            above.pop()
        above[-1].sub_lines.append(parsed := Line(level, tag, payload, []))
        above.append(parsed)
    return [record for record in above[0].sub_lines if not record.level]


def kind_of(record: Line) -> str:
    return record.payload.partition(" ")[0] if record.tag[0] == "@" else record.tag.rstrip(PADDING)


def id_of(pointer: str) -> str:
    return clean(pointer.strip().strip("@"))


def text_of(line: Line, is_version_7: bool) -> str:
    """Version 7 doubles an @ only at the start of a line."""
    text = line.payload_with_cont if line.sub_lines else line.payload
    return clean(text if "@@" not in text else re.sub("(?m)^@@" if is_version_7 else "@@", "@", text))
