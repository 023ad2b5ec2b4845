"""A GEDCOM file's text, and its lines as trees.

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
FOLDS = ("CONC", "CONT")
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
    """Decoded, with line feeds, no indentation, and single spaces up to each value."""
    declared = (guess_encoding(source.path()) or "utf-8").strip()
    content = source.path().read_bytes()
    if b" CONC " in content:  # programs that count bytes may break a line in the middle of a character
        content = _BREAK_IN_A_CHARACTER.sub(rb"\1", content)
    try:
        text = whole_text(io.BytesIO(content), source, encoding or _CODECS.get(declared, declared))
    except (LookupError, ValueError):
        raise source.refusal(
            f"declares the character set {excerpt(declared)}. Name the real one with --encoding."
        ) from None
    return _UNTIDY_LINES.sub(_tidied, f"\n{text}")[1:]


def _tidied(found: re.Match[str]) -> str:
    """A line of a note that lacks its `CONT`, such as `0 children`, gets one."""
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
    lines = [before]
    for line in filter(None, (line.lstrip(PADDING) for line in found[0].split("\n"))):
        parts = _LINE.fullmatch(f"1 {line}" if _LINK_WITHOUT_A_LEVEL.fullmatch(line) else line)
        if parts and _is_a_line(parts, lines[-1]):
            lines.append(" ".join(part for part in parts.groups() if part is not None))
        elif lines[-1]:
            level, tag, *_ = lines[-1].split(" ", 2)
            lines.append(f"{int(level) + (tag not in FOLDS)} CONT {line}")
    return "\n".join(["", *lines[1:]])


def _is_a_line(parts: re.Match[str], before: str) -> bool:
    """Prose may start with a number too, but only where prose is, and no word in capitals follows it."""
    level, pointer, tag, _ = parts.groups()
    if (
        pointer
        or re.fullmatch(r"_.*|[A-Z][A-Z\d_]{3,}" if level == "0" else r"_.*|[A-Z][A-Z\d_]+", tag)
        or tag == "FAM"
    ):
        return True
    return (
        "0" < level <= "9" and len(level) == 1 and not re.match(r"\d+ (@[^@]+@ )?(S?NOTE|TEXT|CON[CT]|ADDR)\b", before)
    )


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
