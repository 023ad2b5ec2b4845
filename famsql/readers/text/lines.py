"""How text becomes cells: the one definition, which every engine's own scanner is held to."""

import codecs
import csv
import io
import re
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import IO

from famsql import limits
from famsql.errors import InputError
from famsql.readers.options import UTF_8, WHITE_SPACE
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Comment, Record
from famsql.text import PADDING, clean, excerpt

# A code fence, the rule beneath a header in Markdown or psql, or Excel's note of the separator.
_DECORATION = re.compile(r"```\w*|[-=+|: ]*(---|===)[-=+|:,;\t ]*|sep=.?")
_MAY_BE_NO_DATA = frozenset("#`-=+|:s")


def text_lines(file: IO[bytes], source: SourceFile, encoding: str | None) -> Generator[str]:
    """Decoded lines with their ends, whichever ends they have."""
    with _decoding(file, source, encoding, newline="") as text:
        for number, line in enumerate(iter(partial(text.readline, limits.LINE_LENGTH + 1), ""), 1):
            if "\0" in line:
                raise _not_text(source, number)
            if len(line) > limits.LINE_LENGTH:
                raise source.refusal(f"line {number} is longer than {limits.LINE_LENGTH:,} characters. Split it.")
            yield line


def whole_text(file: IO[bytes], source: SourceFile, encoding: str | None) -> str:
    """Decoded, with a line feed for each line's end."""
    with _decoding(file, source, encoding, newline=None) as decoded:
        text = decoded.read()
    if "\0" in text:
        raise _not_text(source, text.count("\n", 0, text.index("\0")) + 1)
    return text


@contextmanager
def _decoding(file: IO[bytes], source: SourceFile, encoding: str | None, newline: str | None) -> Iterator[IO[str]]:
    with io.TextIOWrapper(file, encoding or "utf-8-sig", newline=newline) as text:
        try:
            yield text
        except UnicodeError as error:
            name = "UTF-8" if encoding in (None, UTF_8) else encoding
            raise source.refusal(f"is not {name} text. {_remedy(source)}") from error


def _not_text(source: SourceFile, line: int) -> InputError:
    return source.refusal(f"is not text: line {line} has a NUL byte. {_remedy(source)}")


def _remedy(source: SourceFile) -> str:
    if source.start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "Add --encoding utf-16 if it was saved as Unicode text."
    return "If it is text, save it as UTF-8 or name its encoding with --encoding. Western Windows uses cp1252."


def split(lines: Iterable[str], delimiter: str, first_line: int = 1, most_cells: int = -1) -> Iterator[Record]:
    """Every row that has a cell. With white space, anything after `most_cells` is left out."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    spaced = delimiter == WHITE_SPACE
    numbered = enumerate(lines, first_line)
    given_back: deque[tuple[int, str]] = deque()

    def next_line() -> tuple[int, str] | None:
        return given_back.popleft() if given_back else next(numbered, None)

    def in_order() -> Iterator[tuple[int, str]]:
        for line in numbered:
            yield line
            while given_back:
                yield given_back.popleft()

    for number, line in in_order():
        text = line.strip(PADDING)
        if not text:
            continue
        if text[0] in _MAY_BE_NO_DATA:
            if text == "#" or (text[0] == "#" and text[1].isspace() and (spaced or text[1] != delimiter)):
                if text[2:]:
                    yield number, _comment(text[2:], delimiter)
                continue
            if len(text) < 1000 and _DECORATION.fullmatch(text):
                continue
        cells: list[str] | str
        if '"' in line:
            cells = _quoted(line, delimiter, next_line, given_back)
        elif spaced:
            cells = [clean(cell) for cell in text.split(None, most_cells)[: most_cells if most_cells > 0 else None]]
            if any(cell.endswith((",", ";")) for cell in cells):
                cells = f"{excerpt(text)} has a comma or semicolon where most rows have spaces; use one separator"
        elif (bare := line.rstrip("\r\n")).isascii() and " " not in bare and bare.replace(delimiter, "").isprintable():
            cells = bare.split(delimiter)  # most rows need no cleaning, which is half of the time
        else:
            cells = [clean(cell) for cell in line.split(delimiter)]
        if any(cells):
            yield number, cells


def _comment(text: str, delimiter: str) -> Comment:
    cells = (
        text.split(delimiter) if delimiter != WHITE_SPACE and delimiter in text else re.split(r"[\s,]+", text.strip())
    )
    return Comment(clean(cell).strip('"') for cell in cells)


def _quoted(
    line: str, delimiter: str, next_line: Callable[[], tuple[int, str] | None], given_back: deque[tuple[int, str]]
) -> list[str] | str:
    """One row with quotes. If it is unreadable, the lines that it swallowed are given back."""
    swallowed: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        yield _without_padding(line, delimiter)
        while following := next_line():
            swallowed.append(following)
            yield _without_padding(following[1], delimiter)

    try:
        cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        given_back.extendleft(reversed(swallowed))
        if swallowed or "end of data" in str(error):
            return f"an open quote is never closed, in {excerpt(line.strip())}; close or remove it"
        return f"text follows a closing quote, in {excerpt(line.strip())}; quote the whole cell and double its quotes"
    if swallowed and delimiter in line and all(text.count(delimiter) == line.count(delimiter) for _, text in swallowed):
        given_back.extendleft(reversed(swallowed))
        return f"a stray quote runs on to line {swallowed[-1][0]}, putting a line break inside a cell; remove it"
    return [clean(cell) for cell in cells]


def _without_padding(line: str, delimiter: str) -> str:
    """The csv module allows only spaces before an opening quote, and nothing after a closing one."""
    if delimiter == WHITE_SPACE:
        return re.sub(r'("[^"]*")|\s+', lambda found: found[1] or " ", line.strip(PADDING)) + "\n"
    if line.isascii() and '" ' not in line and (delimiter == "\t" or "\t" not in line):
        return line
    return _padded_cell(delimiter).sub(r"\1\2", line)


@cache
def _padded_cell(delimiter: str) -> re.Pattern[str]:
    marks = "".join(mark for mark in PADDING if mark not in "\r\n" + delimiter)
    padding, edge = f"[{marks}]*+", re.escape(delimiter)
    return re.compile(rf'(^|{edge}){padding}("(?:[^"]|"")*+"){padding}(?={edge}|[\r\n]|$)')
