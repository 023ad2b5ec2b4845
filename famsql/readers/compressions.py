"""Detect a file's compression and decompress it. Each library is imported only when a file needs it."""

import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

_BY_CONTENT = {
    ".gz": rb"\x1f\x8b",
    ".bz2": rb"BZh[1-9](1AY|\x17rE)",
    ".zst": rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
}
# These magic bytes prove too little, so the file's extension must match as well.
_BY_NAME_TOO = {".gdz": rb"PK", ".deflate": rb"\x78[\x01\x5e\x9c\xda]", ".snappy": rb"\0", ".lz4": rb"\0"}
ENDING = re.compile(r"(\.(gz|bz2|zst|deflate|snappy|lz4))?$")
# Hadoop's reader takes a snappy or lz4 file that is cut short for a whole one, and needs a native library for zstd.
LEFT_TO_HADOOP = ("", ".gz", ".bz2", ".deflate")
_LARGEST_BLOCK = 1 << 26

Opener = Callable[[IO[bytes]], Any]


def detect(name: str, start: bytes) -> str:
    """Return the usual extension of the file's compression, from its name and first bytes, or "" if it has none."""
    named = {suffix: magic for suffix, magic in _BY_NAME_TOO.items() if name.lower().endswith(suffix)}
    return next((suffix for suffix, magic in (named | _BY_CONTENT).items() if re.match(magic, start)), "")


def opener(suffix: str) -> tuple[Opener | None, list[type[Exception]]]:
    """Return the function that decompresses a stream, and the library's own errors for a damaged file."""
    if suffix == ".gz":
        import gzip

        return gzip.open, []
    if suffix == ".bz2":
        return lambda file: io.BufferedReader(_ChunkStream(_bzip2_chunks(file))), []
    if suffix == ".zst":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        return zstd.open, [zstd.ZstdError]
    if suffix == ".gdz":
        import zipfile

        # A missing member is a KeyError, and a password a RuntimeError.
        return lambda file: zipfile.ZipFile(file).open("gedcom.ged"), [zipfile.BadZipFile, KeyError, RuntimeError]
    if suffix == ".deflate":
        return lambda file: io.BufferedReader(_ChunkStream(_zlib_chunks(file))), []
    if suffix in (".snappy", ".lz4"):
        import cramjam

        into = cramjam.snappy.decompress_raw_into if suffix == ".snappy" else cramjam.lz4.decompress_block_into
        return lambda file: io.BufferedReader(_ChunkStream(_block_chunks(file, into))), [cramjam.DecompressionError]
    return None, []


def _bzip2_chunks(file: IO[bytes]) -> Iterator[bytes]:
    """Decompress bzip2. `bz2.open` would take a damaged stream after a whole one for the end of the file."""
    from bz2 import BZ2Decompressor

    data = file.read(1 << 16)
    while data:
        stream = BZ2Decompressor()
        while not stream.eof:
            if stream.needs_input and not (data := data or file.read(1 << 16)):
                raise EOFError("it ends inside a stream")
            yield stream.decompress(data, 1 << 20)
            data = b""
        data = stream.unused_data or file.read(1 << 16)


def _zlib_chunks(file: IO[bytes]) -> Iterator[bytes]:
    """Decompress Hadoop's default codec: one zlib stream, or several in a row."""
    data = file.read(1 << 14)
    while data:
        stream = zlib.decompressobj()
        while not stream.eof:
            if not data:
                raise EOFError("it ends inside a stream")
            yield stream.decompress(data)
            data = stream.unused_data or file.read(1 << 14)


def _block_chunks(file: IO[bytes], decompress_into: Callable[[bytes, bytearray], int]) -> Iterator[bytes]:
    """Decompress Hadoop's block format: a block's size, and then its compressed pieces, each after its own size."""

    def size(start: bytes = b"") -> int:
        if len(size_bytes := start + file.read(4 - len(start))) < 4 or int.from_bytes(size_bytes) > _LARGEST_BLOCK:
            raise EOFError("a block has no size")
        return int.from_bytes(size_bytes)

    while start := file.read(1):
        left = size(start)
        while left:
            if len(piece := file.read(wanted := size())) < wanted:
                raise EOFError("it ends inside a block")
            filled = decompress_into(piece, block := bytearray(left))
            yield bytes(block[:filled])
            left -= filled


class _ChunkStream(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._rest = filter(None, pieces), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
