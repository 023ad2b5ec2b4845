"""Reads types and time zones from an Arrow schema.

Parquet itself cannot record a zone, so pandas, Polars and Arrow add such a schema to a file's metadata.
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


def type_of(field: Any) -> str:
    """Return the name of a nanoarrow field's type, such as int32 or decimal(10,2)."""
    values = field.value_type if field.index_type is not None else field
    if values.precision:
        return f"decimal({values.precision},{values.scale})"
    if values.extension:
        return str(values.extension.name).removeprefix("arrow.")
    return "timestamptz" if values.timezone else values.type.name.partition("_MONTH")[0]
