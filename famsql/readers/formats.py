"""Detect a file's format and call its reader. Each format's library is imported only when a file needs it."""

import re

from famsql.engines.scanner import Scanner
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Table


def read(source: SourceFile, options: Options, scanner: Scanner) -> list[Table]:
    """Return the tables in a file, whose first bytes or extension give its format. An empty file has none."""
    start, suffix = source.start, source.suffix
    text = start.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        return []
    if suffix == ".parquet" or re.match(rb"PAR1[\x00-\x08\x0e-\x1f]", start):
        from famsql.readers import parquet

        return parquet.read(source, options, scanner)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise source.refusal("is an old .xls workbook, or has a password. Save it as .xlsx without one, or as CSV.")
    if suffix in (".xlsx", ".xlsm") or start.startswith(b"PK\x03\x04"):
        from famsql.readers import workbook

        return workbook.read(source, options)
    if suffix in (".ged", ".gedcom") or re.match(rb"(\xff\xfe|\xfe\xff)?0 HEAD\s", text.replace(b"\0", b"")):
        from famsql.gedcom.read import records as gedcom

        return gedcom.read(source, options)
    if suffix in (".jsonl", ".ndjson", ".json") or re.match(rb'(\[\s*)?\{\s*"', text):
        from famsql.readers import jsonlines

        return jsonlines.read(source, options)
    from famsql.readers.text import delimited

    return delimited.read(source, options)
