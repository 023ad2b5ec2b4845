"""A GEDCOM file in memory, with helpers to edit it and write it out. Pointers are named without their @."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from famsql.gedcom.read.lines import CONTINUATIONS, VOID, Line, id_of
from famsql.gedcom.read.record_index import RecordIndex
from famsql.text import printable, spare_names

MEMBERS = ("HUSB", "WIFE", "CHIL")
LINK_TAGS = (*MEMBERS, "FAMC", "FAMS")

_POINTER = re.compile(r"\s*@[^@#][^@]*@\s*")
_LINE_LENGTH = 255  # before version 7
# A long value is cut into pieces. Some parsers trim lines, so each cut is made at the best place that the text offers.
_PIECE = re.compile(
    r"""
    .{1,200}$                       # the rest of the value
    | .{100,200}(?<=[^\s@])(?=\S)   # between two characters that are not spaces
    | .{100,200}(?<=[^\s@])         # before a space, which then starts the next piece
    | (?:@@|.){1,100}               # anywhere but inside an @@
    """,
    re.VERBOSE,
)


def line(tag: str, payload: str = "", *sub_lines: Line) -> Line:
    """Make a line. Its level is worked out when the document is written."""
    return Line(0, tag, payload, list(sub_lines))


def pointer_in(line: Line) -> str | None:
    """Return the pointer that a line refers to, if any."""
    is_pointer = line.tag in LINK_TAGS or (line.tag not in CONTINUATIONS and _POINTER.fullmatch(line.payload))
    return pointer if is_pointer and (pointer := id_of(line.payload)) not in ("", VOID) else None


def pointer_of(record: Line) -> str | None:
    """Return a record's own pointer, if it has one."""
    return id_of(record.tag) if record.tag[0] == "@" else None


def all_sub_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the sub-lines of these lines, at any depth."""
    waiting = list(lines)
    while waiting:
        sub_lines = waiting.pop().sub_lines
        yield from sub_lines
        waiting += sub_lines


def pointers_in(lines: Iterable[Line]) -> set[str]:
    return {pointer for node in all_sub_lines(lines) if (pointer := pointer_in(node))}


def prune(lines: Iterable[Line], is_unwanted: Callable[[Line], object]) -> None:
    """Remove the unwanted sub-lines at any depth, each with all that is beneath it."""
    waiting = list(lines)
    while waiting:
        above = waiting.pop()
        above.sub_lines = [node for node in above.sub_lines if not is_unwanted(node)]
        waiting += (node for node in above.sub_lines if node.sub_lines)


def repoint(records: Iterable[Line], new: Mapping[str, str]) -> None:
    """Rename pointers as `new` maps them, both on the records and in the lines that refer to them."""
    for record in records if new else ():
        if (pointer := pointer_of(record) or "") in new:
            record.tag = f"@{new[pointer]}@"
        for node in all_sub_lines([record]):
            if (pointer := pointer_in(node) or "") in new:
                node.payload = f"@{new[pointer]}@"


class Document:
    def __init__(self, header: Line, version: str) -> None:
        self.records = [header]  # without the trailer
        self.version = version
        self.is_version_7 = version.startswith("7")
        self.taken = {VOID}  # every pointer that a record has or a line names
        self._spare: dict[str, Iterator[str]] = {}

    def index(self) -> RecordIndex:
        return RecordIndex(self.records)

    def new_pointer(self, letter: str) -> str:
        pointer = next(self._spare.setdefault(letter, spare_names(letter, self.taken)))
        self.taken.add(pointer)
        return pointer

    def claim(self, id: str) -> str:
        """Reserve and return a pointer for a person: the id itself if it is valid and free, or else a new one."""
        allowed = "[A-Z0-9_]+" if self.is_version_7 else "[A-Za-z0-9][A-Za-z0-9_]{0,19}"
        if id in self.taken or not re.fullmatch(allowed, id):
            return self.new_pointer("X")
        self.taken.add(id)
        return id

    def add(self, pointer: str, kind: str, *sub_lines: Line) -> Line:
        self.records.append(record := line(f"@{pointer}@", kind, *sub_lines))
        return record

    def remove(self, records: Iterable[Line]) -> None:
        """Remove these very records, since another may have the same pointer. The lines that point to them stay."""
        gone = set(map(id, records))
        self.records = [record for record in self.records if id(record) not in gone]

    def drop(self, pointers: Collection[str]) -> None:
        """Remove the records with these pointers, and every line that points to one."""
        if pointers:
            self.records = [record for record in self.records if pointer_of(record) not in pointers]
            prune(self.records, lambda node: pointer_in(node) in pointers)

    def text(self, tag: str, text: str, *sub_lines: Line) -> Line:
        """Make a line from a user's text, escaped so that it can never be read as a pointer or as another line."""
        first, *rest = (
            re.sub("^@" if self.is_version_7 else "@", "@@", "\t".join(map(printable, piece.split("\t"))))
            for piece in re.split("\r\n?|\n", text)
        )
        return line(tag, first, *(line("CONT", piece) for piece in rest), *sub_lines)

    def lines(self) -> Iterator[str]:
        if self.version == "5.5.5":  # the only version that requires a byte order mark
            yield "\ufeff"
        waiting = [(0, record) for record in [line("TRLR"), *reversed(self.records)]]
        while waiting:
            level, node = waiting.pop()
            level = max(level, node.level)
            text = f"{level} {node.tag} {node.payload}" if node.payload else f"{level} {node.tag}"
            if len(text) >= _LINE_LENGTH and not self.is_version_7 and node.tag != "FILE":
                fold = f"\n{level + (node.tag not in CONTINUATIONS)} CONC "
                text = f"{level} {node.tag} {fold.join(_PIECE.findall(node.payload))}"
            yield text + "\n"
            waiting += ((level + 1, sub_line) for sub_line in reversed(node.sub_lines))
