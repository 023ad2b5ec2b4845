"""Checks quickly whether a text file is "plain": splitting its lines gives the same values as the Python reader."""

import codecs
import re
import unicodedata
from pathlib import Path

from famsql.engines.scanner import TextScan
from famsql.text import PADDING

_CHUNK = 1 << 20
_NEVER_PLAIN = b'"`=' + bytes(range(32))
_NON_ASCII_PADDING = "[" + "".join(mark for mark in PADDING if not mark.isascii()) + "]"


def line_end_of(path: Path) -> str:
    with path.open("rb") as file:
        return "\r\n" if file.readline(_CHUNK).endswith(b"\r\n") else "\n"


def is_plain(path: Path, scan: TextScan) -> bool:
    """Return whether the file's rows can simply be split.

    They must be NFC-normalised UTF-8 with one kind of line end, and have no quotes, comments, padding or blank lines
    between them. With a delimiter, each must also have the right number of cells.
    """
    if scan.delimiter is not None and not scan.delimiter.isascii():
        return False
    line_end = line_end_of(path).encode()
    with path.open("rb") as file:
        if file.read(3) != codecs.BOM_UTF8:
            file.seek(0)
        preamble = file.read(len("".join(scan.preamble).encode()))
        if not _all_end_with(preamble, line_end):
            return False
        while chunk := file.read(_CHUNK):
            chunk += file.readline(_CHUNK)
            if not _all_end_with(chunk, line_end):
                return False
            if not file.peek(1):
                chunk = chunk.rstrip(b"\r\n") + line_end
            if not _are_plain(chunk.replace(b"\r\n", b"\n") if b"\r" in chunk else chunk, scan):
                return False
    return True


def _all_end_with(lines: bytes, line_end: bytes) -> bool:
    if line_end == b"\n":
        return b"\r" not in lines
    return lines.count(b"\r\n") == lines.count(b"\r") == lines.count(b"\n")


def _are_plain(lines: bytes, scan: TextScan) -> bool:
    separator = (scan.delimiter or "").encode()
    ordinary = bytes(set(range(256)) - set(_NEVER_PLAIN + (separator or b",;")))
    skeleton = lines.translate(None, ordinary)  # only delimiters, line ends and suspect bytes remain
    expected_row = separator * (scan.width - 1) + b"\n"
    if not lines.endswith(b"\n") or skeleton != expected_row * (len(skeleton) // len(expected_row)):
        return False
    lines = b"\n" + lines
    # Look for comments and ruled lines. Searching for a single byte first is far quicker, and usually enough.
    # For several bytes, `rfind` is quicker than `in`.
    if (b"#" in lines and re.search(rb"\n *#", lines)) or (b"-" in lines and lines.rfind(b"---") > 0):
        return False
    if _may_repeat_header(lines, scan):
        return False
    if separator and b" " in lines and any(b" " + edge in lines or edge + b" " in lines for edge in (separator, b"\n")):
        return False
    if (scan.width == 1 or not separator) and b"\n\n" in lines:
        return False
    return lines.isascii() or _is_clean_unicode(lines)


def _may_repeat_header(lines: bytes, scan: TextScan) -> bool:
    names = sorted((name.encode() for name in scan.header if name), key=len, reverse=True)  # long ones are found faster
    return bool(names) and all(name[:1] in lines and lines.rfind(name) > 0 for name in names)


def _is_clean_unicode(lines: bytes) -> bool:
    try:
        text = lines.decode()
    except UnicodeDecodeError:
        return False
    return unicodedata.is_normalized("NFC", text) and not re.search(_NON_ASCII_PADDING, text)
