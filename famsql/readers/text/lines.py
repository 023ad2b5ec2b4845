"""Decode text and split it into rows of cells. Every engine's own text scanner must give the same result."""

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
_COMMENT_OR_RULE_STARTS = frozenset("#`-=+|:s")


def text_lines(file: IO[bytes], source: SourceFile, encoding: str | None) -> Generator[str]:
    """Yield the decoded lines, each with its original line ending."""
    with _decoding(file, source, encoding, newline="") as text:
        for number, line in enumerate(iter(partial(text.readline, limits.LINE_LENGTH + 1), ""), 1):
            if "\0" in line:
                raise _not_text(source, number)
            if len(line) > limits.LINE_LENGTH:
                raise source.refusal(f"line {number} is longer than {limits.LINE_LENGTH:,} characters. Split it.")
            yield line


def whole_text(file: IO[bytes], source: SourceFile, encoding: str | None) -> str:
    """Return the whole decoded text, with every line ending made a line feed."""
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
            raise source.refusal(f"is not {name} text. {_encoding_advice(source)}") from error


def _not_text(source: SourceFile, line: int) -> InputError:
    return source.refusal(f"is not text: line {line} has a NUL byte. {_encoding_advice(source)}")


def _encoding_advice(source: SourceFile) -> str:
    if source.start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "Add --encoding utf-16 if it was saved as Unicode text."
    return "If it is text, save it as UTF-8 or name its encoding with --encoding. Western Windows uses cp1252."


def split(lines: Iterable[str], delimiter: str, first_line: int = 1, most_cells: int = -1) -> Iterator[Record]:
    """Yield each row that is not empty. With white space as the delimiter, cells after `most_cells` are left out."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    spaced = delimiter == WHITE_SPACE
    numbered = enumerate(lines, first_line)
    put_back: deque[tuple[int, str]] = deque()

    def next_line() -> tuple[int, str] | None:
        return put_back.popleft() if put_back else next(numbered, None)

    def in_order() -> Iterator[tuple[int, str]]:
        for line in numbered:
            yield line
            while put_back:
                yield put_back.popleft()

    for number, line in in_order():
        text = line.strip(PADDING)
        if not text:
            continue
        if text[0] in _COMMENT_OR_RULE_STARTS:
            if text == "#" or (text[0] == "#" and text[1].isspace() and (spaced or text[1] != delimiter)):
                if text[2:]:
                    yield number, _comment(text[2:], delimiter)
                continue
            if len(text) < 1000 and _DECORATION.fullmatch(text):
                continue
        cells: list[str] | str
        if '"' in line:
            cells = _split_quoted(line, delimiter, next_line, put_back)
        elif spaced:
            cells = [clean(cell) for cell in text.split(None, most_cells)[: most_cells if most_cells > 0 else None]]
            if any(cell.endswith((",", ";")) for cell in cells):
                cells = f"{excerpt(text)} has a comma or semicolon where most rows have spaces; use one separator"
        elif (bare := line.rstrip("\r\n")).isascii() and " " not in bare and bare.replace(delimiter, "").isprintable():
            cells = bare.split(delimiter)  # most rows need no cleaning, which would take half the time
        else:
            cells = [clean(cell) for cell in line.split(delimiter)]
        if any(cells):
            yield number, cells


def _comment(text: str, delimiter: str) -> Comment:
    is_delimited = delimiter != WHITE_SPACE and delimiter in text
    cells = text.split(delimiter) if is_delimited else re.split(r"[\s,]+", text.strip())
    return Comment(clean(cell).strip('"') for cell in cells)


def _split_quoted(
    line: str, delimiter: str, next_line: Callable[[], tuple[int, str] | None], put_back: deque[tuple[int, str]]
) -> list[str] | str:
    """Parse a row that has quotes. If it is unreadable, return why, and put back the further lines that it read."""
    extra_lines: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        yield _without_padding(line, delimiter)
        while following := next_line():
            extra_lines.append(following)
            yield _without_padding(following[1], delimiter)

    try:
        cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        put_back.extendleft(reversed(extra_lines))
        if extra_lines or "end of data" in str(error):
            return f"an open quote is never closed, in {excerpt(line.strip())}; close or remove it"
        return f"text follows a closing quote, in {excerpt(line.strip())}; quote the whole cell and double its quotes"
    look_like_rows = all(text.count(delimiter) == line.count(delimiter) > 0 for _, text in extra_lines)
    if extra_lines and look_like_rows:
        put_back.extendleft(reversed(extra_lines))
        return f"a stray quote runs on to line {extra_lines[-1][0]}, putting a line break inside a cell; remove it"
    return [clean(cell) for cell in cells]


def _without_padding(line: str, delimiter: str) -> str:
    """Strip the padding round quoted cells: `csv` allows only spaces before a quote, and nothing after one."""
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
