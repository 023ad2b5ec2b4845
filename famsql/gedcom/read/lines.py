"""Decode a GEDCOM file, repair its malformed lines, and parse it into records, each a tree of lines.

fastgedcom's own parser drops spaces at the ends of lines, repeated records and stray lines, all of which an export
must give back.
"""

import io
import re

from fastgedcom.base import TrueLine as Line
from fastgedcom.parser import guess_encoding

from famsql.readers.source_file import SourceFile
from famsql.readers.text.lines import whole_text
from famsql.text import PADDING, clean, excerpt

__all__ = ["Line"]

VOID = "VOID"  # version 7's pointer to nothing
CONTINUATIONS = ("CONC", "CONT")  # the tags of lines that continue the value of the line above
_BREAK_IN_A_CHARACTER = re.compile(rb"([\x80-\xff])[\r\n]+[ \t]*\d+ CONC ")
_UNTIDY_LINES = re.compile(r"(?:\n(?![1-9] [A-Z_][A-Z\d_]{2,}[ \n]|0 @[^@\s]+@ [A-Z]+[ \n]).*)+")
_LINE = re.compile(r"(\d\d?)\s+(?:(@[^@]+@)\s+)?(\S+)(?:\s(.*))?")
_LINK_WITHOUT_A_LEVEL = re.compile(r"(HUSB|WIFE|CHIL|FAMC|FAMS)\s+@[^@]+@\s*")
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
    """Return the decoded text, with line feeds, no indentation, and single spaces before each line's value."""
    declared = (guess_encoding(source.local_path) or "utf-8").strip()
    content = source.local_path.read_bytes()
    if b" CONC " in content:  # programs that count bytes may break a line in the middle of a character
        content = _BREAK_IN_A_CHARACTER.sub(rb"\1", content)
    try:
        text = whole_text(io.BytesIO(content), source, encoding or _CODECS.get(declared, declared))
    except (LookupError, ValueError):
        problem = f"declares the character set {excerpt(declared)}. Name the real one with --encoding."
        raise source.refusal(problem) from None
    return _UNTIDY_LINES.sub(_repair_lines, f"\n{text}")[1:]


def _repair_lines(found: re.Match[str]) -> str:
    """Repair a run of irregular lines. A line of a note that lacks its `CONT`, such as `0 children`, gets one."""
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
    lines = [before]
    for line in filter(None, (line.lstrip(PADDING) for line in found[0].split("\n"))):
        parts = _LINE.fullmatch(f"1 {line}" if _LINK_WITHOUT_A_LEVEL.fullmatch(line) else line)
        if parts and _is_gedcom_line(parts, lines[-1]):
            lines.append(" ".join(part for part in parts.groups() if part is not None))
        elif lines[-1]:
            level, tag, *_ = lines[-1].split(" ", 2)
            lines.append(f"{int(level) + (tag not in CONTINUATIONS)} CONT {line}")
    return "\n".join(["", *lines[1:]])


def _is_gedcom_line(parts: re.Match[str], before: str) -> bool:
    """Whether a line that starts with a number is GEDCOM and not prose, judging by its tag and the line before."""
    level, pointer, tag, _ = parts.groups()
    tag_pattern = r"_.*|[A-Z][A-Z\d_]{3,}" if level == "0" else r"_.*|[A-Z][A-Z\d_]+"
    if pointer or re.fullmatch(tag_pattern, tag) or tag == "FAM":
        return True
    follows_prose = re.match(r"\d+ (@[^@]+@ )?(S?NOTE|TEXT|CON[CT]|ADDR)\b", before)
    return "0" < level <= "9" and len(level) == 1 and not follows_prose


def records_in(text: str) -> list[Line]:
    """Parse the result of `tidy_text` into level-0 records. A record's `tag` is its pointer (`@I1@`), if it has one."""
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
    """Return a record's type, such as `INDI`, `FAM` or `HEAD`."""
    return record.payload.partition(" ")[0] if record.tag[0] == "@" else record.tag.rstrip(PADDING)


def id_of(pointer: str) -> str:
    return clean(pointer.strip().strip("@"))


def text_of(line: Line, is_version_7: bool) -> str:
    """Return a line's whole value, with `@@` unescaped. Version 7 doubles an @ only at the start of a line."""
    text = line.payload_with_cont if line.sub_lines else line.payload
    return clean(text if "@@" not in text else re.sub("(?m)^@@" if is_version_7 else "@@", "@", text))
