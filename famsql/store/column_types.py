"""Chooses the type of a column from the forms that its values are written in. forms.sql finds those forms."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

_POINTS = {"point", "point or thousands"}
_DATES = {"date", "early date"}
_FLOATS = {"whole", "long whole", "long number", "other number", "exponent", *_POINTS}
# A column of text gets the first of these types that allows all its forms.
_INFERRED = {"BIGINT": {"whole", "long whole"}, "DOUBLE": {"whole", "exponent", *_POINTS}, "DATE": {"date"}}
_WITH_COMMAS = {"whole", "exponent", "point", "comma"}  # the forms that DOUBLE allows where decimal commas are in use
# The forms that fit a type which a source has declared. A whole number also fits by its bits.
_DECLARED = {
    "DOUBLE": _FLOATS,
    "FLOAT": _FLOATS,
    "TIMESTAMPTZ": {"timestamp", "zoned timestamp", *_DATES},
    "TIMESTAMP": {"timestamp", *_DATES},
    "DATE": _DATES,
    "INTERVAL": {"interval", "time"},
    "TIME": {"time"},
    "UUID": {"uuid"},
    "BOOLEAN": {"boolean"},
}
_BITS = {"BIGINT": 64, "INTEGER": 32, "SMALLINT": 16, "TINYINT": 8, "BOOLEAN": 1}
_WIDEST_FIRST = ("TEXT", *list(_DECLARED)[:-1], "DECIMAL", *_BITS)
_MOST_DIGITS = 38
NUMBER_FORMS = {"whole", "long whole", "exponent", "comma", *_POINTS}


class Form(NamedTuple):
    name: str
    digits: int | None
    decimals: int | None
    bits: int | None


def choose(forms: Collection[Form], declared: Iterable[str], *, decimal_commas: bool) -> str:
    """Return the widest `declared` type that holds all the values, or else the type that their forms suggest."""
    for type in sorted(declared, key=lambda type: (_WIDEST_FIRST.index(type.partition("(")[0]), type)):
        if type.startswith("DECIMAL"):
            type = _decimal_for(forms, type)
        if all(_fits(form, type) for form in forms):
            return type
    names = {form.name for form in forms}
    if not names or (decimal_commas and "point or thousands" in names and not names & {"point", "exponent"}):
        return "TEXT"
    fallback = "DOUBLE" if decimal_commas and names <= _WITH_COMMAS else "TEXT"
    return next((type for type, allowed in _INFERRED.items() if names <= allowed), fallback)


def for_storing(names: Collection[str]) -> str | None:
    """Return the type that can stand for exact values of these forms, or None if a word for unknown is among them."""
    if "unknown" in names:
        return None
    exact = {"BIGINT": _INFERRED["BIGINT"], "DOUBLE": _POINTS, "DATE": _INFERRED["DATE"]}
    return next((type for type, allowed in exact.items() if names and allowed.issuperset(names)), "TEXT")


def _decimal_for(forms: Collection[Form], declared: str) -> str:
    """Return the declared DECIMAL type, or the widest one if that has no size or is too small."""
    if declared != "DECIMAL" and all(_fits(form, declared) for form in forms):
        return declared
    scale = max([*(form.decimals or 0 for form in forms), *map(int, re.findall(r"(\d+)\)", declared))], default=0)
    return f"DECIMAL({_MOST_DIGITS},{min(scale, _MOST_DIGITS)})"


def _fits(form: Form, type: str) -> bool:
    if type.startswith("DECIMAL"):
        precision, scale = map(int, re.findall(r"\d+", type))
        return form.digits is not None and form.digits <= precision - scale and (form.decimals or 0) <= scale
    by_size = form.bits is not None and form.bits <= _BITS.get(type, 0)
    return type == "TEXT" or by_size or form.name in _DECLARED.get(type, ())
