"""Convert a value from the database to text, or to a value that JSON can hold."""

import json
import math
from decimal import Decimal


def to_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return json.dumps(for_json(value), ensure_ascii=False)
    return "" if value is None else str(value)


def for_json(value: object) -> object:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, list | tuple):
        return [for_json(item) for item in value]
    if isinstance(value, dict):
        return {str(key): for_json(item) for key, item in value.items()}
    return value if value is None or isinstance(value, str | int) else str(value)
