"""A GEDCOM file while it is being changed. Pointers are named without their @."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from famsql.gedcom.read.lines import FOLDS, VOID, Line, id_of
from famsql.gedcom.read.record_index import RecordIndex
from famsql.text import printable, spare_names

MEMBERS = ("HUSB", "WIFE", "CHIL")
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
    """Its level follows from where it is put."""
    return Line(0, tag, payload, list(sub_lines))


def pointer_in(line: Line) -> str | None:
    is_pointer = line.tag in (*MEMBERS, "FAMC", "FAMS") or (line.tag not in FOLDS and _POINTER.fullmatch(line.payload))
    return pointer if is_pointer and (pointer := id_of(line.payload)) not in ("", VOID) else None


def pointer_of(record: Line) -> str | None:
    return id_of(record.tag) if record.tag[0] == "@" else None


def beneath(lines: Iterable[Line]) -> Iterator[Line]:
    """At any depth."""
    waiting = list(lines)
    while waiting:
        sub_lines = waiting.pop().sub_lines
        yield from sub_lines
        waiting += sub_lines


def pointers_in(lines: Iterable[Line]) -> set[str]:
    return {pointer for one in beneath(lines) if (pointer := pointer_in(one))}


def take_out(lines: Iterable[Line], is_unwanted: Callable[[Line], object]) -> int:
    """Their sub-lines at any depth, each with all that is beneath it. Returns how many."""
    waiting, taken = list(lines), 0
    while waiting:
        above = waiting.pop()
        kept = [one for one in above.sub_lines if not is_unwanted(one)]
        taken += len(above.sub_lines) - len(kept)
        above.sub_lines = kept
        waiting += (one for one in kept if one.sub_lines)
    return taken


def repoint(records: Iterable[Line], new: Mapping[str, str]) -> None:
    for record in records if new else ():
        if (pointer := pointer_of(record) or "") in new:
            record.tag = f"@{new[pointer]}@"
        for one in beneath([record]):
            if (pointer := pointer_in(one) or "") in new:
                one.payload = f"@{new[pointer]}@"


class Document:
    def __init__(self, header: Line, version: str) -> None:
        self.records = [header]  # without the trailer
        self.version = version
        self.is_version_7 = version.startswith("7")
        self.taken = {VOID}  # every pointer that a record has or a line names
        self._spare: dict[str, Iterator[str]] = {}

    def tree(self) -> RecordIndex:
        return RecordIndex(self.records)

    def spare(self, letter: str) -> str:
        pointer = next(self._spare.setdefault(letter, spare_names(letter, self.taken)))
        self.taken.add(pointer)
        return pointer

    def claim(self, id: str) -> str:
        """The id itself, where that can be a new pointer."""
        allowed = "[A-Z0-9_]+" if self.is_version_7 else "[A-Za-z0-9][A-Za-z0-9_]{0,19}"
        if id in self.taken or not re.fullmatch(allowed, id):
            return self.spare("X")
        self.taken.add(id)
        return id

    def add(self, pointer: str, kind: str, *sub_lines: Line) -> Line:
        self.records.append(record := line(f"@{pointer}@", kind, *sub_lines))
        return record

    def drop(self, pointers: Collection[str]) -> None:
        """Those records, and every line that points to one."""
        if pointers:
            self.records = [record for record in self.records if pointer_of(record) not in pointers]
            take_out(self.records, lambda one: pointer_in(one) in pointers)

    def text(self, tag: str, text: str, *sub_lines: Line) -> Line:
        """A line of users' text, which can never read as a pointer or as another line."""
        first, *rest = (
            re.sub("^@" if self.is_version_7 else "@", "@@", "\t".join(map(printable, piece.split("\t"))))
            for piece in re.split("\r\n?|\n", text)
        )
        return line(tag, first, *(line("CONT", piece) for piece in rest), *sub_lines)

    def lines(self) -> Iterator[str]:
        if self.version == "5.5.5":  # which alone requires it
            yield "\ufeff"
        waiting = [(0, record) for record in [line("TRLR"), *reversed(self.records)]]
        while waiting:
            level, one = waiting.pop()
            level = max(level, one.level)
            text = f"{level} {one.tag} {one.payload}" if one.payload else f"{level} {one.tag}"
            if len(text) >= _LINE_LENGTH and not self.is_version_7 and one.tag != "FILE":
                fold = f"\n{level + (one.tag not in FOLDS)} CONC "
                text = f"{level} {one.tag} {fold.join(_PIECE.findall(one.payload))}"
            yield text + "\n"
            waiting += ((level + 1, sub_line) for sub_line in reversed(one.sub_lines))
