"""Write a result's rows to a file or stream in any output format. A `Place` is a local path or a URI."""

import os
import shutil
from typing import IO

from famsql.errors import OutputError
from famsql.files import parts
from famsql.files.atomic import writing_locally
from famsql.files.places import Place
from famsql.files.temporary import scratch
from famsql.text import excerpt, printable
from famsql.writers import text
from famsql.writers.answer import Answer

FORMATS = ("table", "tsv", "csv", "json", "jsonl", "markdown", "parquet", "xlsx", "hadoop")
BINARY_FORMATS = ("parquet", "xlsx")
_EXTENSIONS = {"txt": "tsv", "tab": "tsv", "ndjson": "jsonl", "md": "markdown", "pq": "parquet"}


def extension(path: str) -> str:
    return os.path.splitext(path)[1].removeprefix(".").lower()


def format_for(path: str | None, format: str | None) -> str:
    """Return the format to write: `format` if given, else by the path's extension, or tsv for a stream or device."""
    if format is None:
        if path is None or path.startswith("/dev/"):
            return "tsv"
        format = _EXTENSIONS.get(extension(path), extension(path))
        if format not in FORMATS:
            raise OutputError(
                f"{printable(path)} does not show its format. End it in .csv, .tsv, .json, .jsonl, .md, .parquet "
                "or .xlsx, or add --format."
            )
    if format not in FORMATS:
        raise OutputError(f"There is no format {excerpt(format)} for this result. Choose {', '.join(FORMATS)}.")
    return format


def write_file_or_parts(answer: Answer, place: Place, format: str, header: bool) -> None:
    """Write one file, or a folder of part files where the engine can. For hadoop, `place` is an empty folder."""
    if format in ("parquet", "hadoop") and answer.write_parts(place, format, header=header):
        return
    if format == "hadoop":
        place, format = place / parts.text_name(0), "tsv"
    write_file(answer, place, format, header)


def write_file(answer: Answer, place: Place, format: str, header: bool, *, sort_parquet: bool = False) -> None:
    """Write a single file: through the engine if it can write the format, and otherwise in Python."""
    # Sorting would double the time, and Parquet's readers do not rely on an order.
    ordered = sort_parquet or format != "parquet"
    if format in ("parquet", "csv", "tsv") and answer.write(place, format, header=header, ordered=ordered):
        return
    with writing_locally(place) as path:
        if format == "xlsx":
            from famsql.writers import workbook

            workbook.write(answer, path, header)
        else:
            with path.open("wb") as file:
                write_stream(answer, file, format, header)


def write_stream(answer: Answer, file: IO[bytes], format: str, header: bool) -> None:
    if format == "hadoop":
        raise OutputError("--format hadoop writes a folder. Name it with -o.")
    if format not in BINARY_FORMATS:
        for chunk in text.chunks(answer, format, header, file.isatty()):
            file.write(chunk)
        return
    if file.isatty():
        raise OutputError(f"A terminal cannot show {format}. Name a file with -o.")
    with scratch() as folder:
        path = folder / "result"
        write_file(answer, path, format, header)
        with path.open("rb") as written:
            shutil.copyfileobj(written, file)
