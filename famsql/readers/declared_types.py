"""Translate the type of a source's column, as its database or library names it, into the type that famsql keeps."""

import re

# The names are those of DuckDB, Spark, PostgreSQL, Arrow and pandas. "" leaves the type to the values, as for text.
_TYPES = {
    "BOOLEAN": "bool(ean)?",
    "TINYINT": "tinyint|int8",
    "SMALLINT": "smallint|int16|utinyint|uint8",
    "INTEGER": "int(eger|32)?|usmallint|uint16",
    "BIGINT": "bigint|int64|uinteger|uint32",
    "DECIMAL(20,0)": "ubigint|uint64",
    "DECIMAL": "decimal|numeric|u?hugeint",
    "FLOAT": "float(16|32)?|half_?float|real",
    "DOUBLE": "double( precision)?|float(64|ing)",
    "DATE": r"date(32|64)?(\[\w+\])?",
    "TIMESTAMPTZ": r"timestamp(tz| with time zone)|(datetime64|timestamp)\[\w+, .+\]",
    "TIMESTAMP": r"(timestamp|datetime(64)?)(_\w+|\[\w+\]| without time zone)?",
    "TIME": r"time(32|64)?(\[\w+\]| without time zone)?",
    "INTERVAL": r"(interval|duration|timedelta(64)?)(\[\w+\])?",
    "UUID": "uuid",
    "": '|"?null"?|na|void|empty|mixed.*',
}


def translate(name: str) -> str:
    """Return famsql's name for a type. Any that it does not keep, such as a list, is TEXT."""
    name = name.lower().removesuffix("[pyarrow]")
    if sized := re.fullmatch(r"(?:decimal\d*|numeric) ?\((\d+), ?(\d+)\)", name):
        return f"DECIMAL({sized[1]},{sized[2]})" if int(sized[2]) <= int(sized[1]) <= 38 else "DECIMAL"
    return next((type for type, pattern in _TYPES.items() if re.fullmatch(pattern, name)), "TEXT")
