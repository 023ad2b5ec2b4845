"""Reads the time zones of a Parquet file's columns from the Arrow schema in its metadata.

Parquet itself cannot record a zone, so pandas, Polars and Arrow add that schema to the file.
"""

import base64
import io
from collections.abc import Mapping
from typing import Any

KEY = "ARROW:schema"  # in the file's key-value metadata


def time_zones(encoded: str | None) -> Mapping[int, str]:
    """Return the time zone of each column that has one, by position, from the base64-encoded schema."""
    if not encoded:
        return {}
    import nanoarrow
    from nanoarrow import ipc

    try:
        with ipc.InputStream.from_readable(io.BytesIO(base64.b64decode(encoded))) as stream:
            fields = nanoarrow.ArrayStream(stream).schema.fields
            return {number: zone for number, field in enumerate(fields) if (zone := zone_of(field))}
    except (RuntimeError, ValueError):  # the schema has a type that is not Arrow's own, and the file is still readable
        return {}


def zone_of(field: Any) -> str | None:
    """Return the time zone of a nanoarrow field, if it has one. The field may be dictionary-encoded."""
    zone: str | None = (field.value_type if field.index_type is not None else field).timezone
    return zone
