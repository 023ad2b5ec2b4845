"""The options that say how to read files: as the user gave them (`ReadingKeywords`), and parsed (`Options`)."""

import codecs
import csv
import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict, cast

from famsql.errors import InputError
from famsql.text import clean, excerpt

ROLES = ("child", "id", "parent", "father", "mother", "name", "sex", "born", "died", "role", "kind", "family")
WHITE_SPACE = " "
UTF_8 = "utf-8-sig"  # with or without a BOM
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "whitespace": " ", "comma": ",", "semicolon": ";"}


class ReadingKeywords(TypedDict, total=False):
    columns: str | None
    delimiter: str | None
    header: bool | str | None
    encoding: str | None
    missing: str | Sequence[str] | None
    not_missing: str | Sequence[str] | None
    ids: str | None
    compound: str | None
    sheet: str | None
    table: str | None
    query: str | None
    filter: str | None
    prefix: str | Sequence[str] | None
    follow: str | Sequence[str] | None


class Options(NamedTuple):
    columns: Sequence[tuple[str, str]] = ()  # role, and a column's name or position
    delimiter: str | None = None
    header: bool | None = None
    encoding: str | None = None
    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    ids: str | None = None  # what an id is unique in: its family, or the file
    compound: str | None = None  # what a parent cell such as A;B or A/B is: parents, crosses or ids
    sheet: str | None = None
    table: str | None = None
    query: str | None = None
    filter: str | None = None  # a SQL condition that a row must meet
    prefix: Sequence[str] = ()
    follow: Sequence[str] | None = None
    # The bare titles of the store's other tables, each with any role that --columns gave it. No option sets this.
    known_titles: Mapping[str, str | None] = {}

    @property
    def splits_parents(self) -> bool:
        return self.compound in ("parents", "crosses")


def parse_options(given: ReadingKeywords) -> Options:
    """Validate and parse the options as given."""
    if unknown := given.keys() - ReadingKeywords.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    prefix, follow = given.get("prefix") or (), given.get("follow")
    missing, not_missing = split_entries(given.get("missing") or ()), split_entries(given.get("not_missing") or ())
    if both := set(missing).intersection(not_missing):
        raise InputError(f"{excerpt(min(both))} is given both as missing and as not missing. Choose one.")
    if given.get("ids") not in (None, "family", "file"):
        raise InputError(f"--ids takes family or file, and not {excerpt(str(given['ids']))}.")
    if given.get("compound") not in (None, "parents", "crosses", "ids"):
        raise InputError(f"--compound takes parents, crosses or ids, and not {excerpt(str(given['compound']))}.")
    if "" in (given.get("table"), given.get("query")) or (given.get("table") and given.get("query")):
        raise InputError("Give either --table with a name, or --query with SQL.")
    if not isinstance(given.get("filter") or "", str):
        raise InputError("--filter takes a SQL condition as text, such as 'valid_to IS NULL' or 'true'.")
    return Options(
        columns=[_parse_column(entry) for entry in split_entries(given.get("columns") or ())],
        delimiter=_parse_delimiter(given.get("delimiter")),
        header=_parse_header(given.get("header")),
        encoding=_parse_encoding(given.get("encoding")),
        missing=tuple(missing),
        not_missing=tuple(not_missing),
        ids=given.get("ids"),
        compound=given.get("compound"),
        sheet=given.get("sheet"),
        table=given.get("table"),
        query=given.get("query"),
        filter=given.get("filter"),
        prefix=[prefix] if isinstance(prefix, str) else prefix,
        follow=None if follow is None else split_entries(follow),
    )


def storable_options(keywords: ReadingKeywords) -> ReadingKeywords:
    """Validate the options, and return those that have a value, in types that JSON can hold."""
    parse_options(keywords)
    simple = {
        name: value if isinstance(value, str | int) else list(map(str, cast(Sequence[str], value)))
        for name, value in keywords.items()
        if value is not None
    }
    return cast(ReadingKeywords, simple)


def merge_options(earlier: ReadingKeywords, given: ReadingKeywords) -> ReadingKeywords:
    """Return the earlier options updated by those given now. A word may move between `missing` and `not_missing`."""
    options = earlier | given
    if "missing" in given and "not_missing" not in given and "not_missing" in earlier:
        options["not_missing"] = _without(earlier["not_missing"], given["missing"])
    if "not_missing" in given and "missing" not in given and "missing" in earlier:
        options["missing"] = _without(earlier["missing"], given["not_missing"])
    return options


def _without(words: str | Sequence[str] | None, others: str | Sequence[str] | None) -> list[str]:
    return [quoted(word) for word in split_entries(words or ()) if word not in split_entries(others or ())]


def quoted(entry: str) -> str:
    """Quote an entry where needed, so that `split_entries` reads it back as one."""
    return '"' + entry.replace('"', '""') + '"' if "," in entry or entry[:1] == '"' else entry


def as_command_line(keywords: ReadingKeywords) -> str:
    """Return the options as they would be typed on the command line."""
    words = []
    for name, value in keywords.items():
        if isinstance(value, bool):
            value = "yes" if value else "no"
        elif isinstance(value, list):
            value = ",".join(value)
        if value != "":
            words += [f"--{name.replace('_', '-')}", str(value)]
    return shlex.join(words)


def split_entries(value: str | Sequence[str]) -> list[str]:
    """Return the entries of an option that may be repeated or comma-separated. An entry with a comma has quotes."""
    parts = [value] if isinstance(value, str) else value
    rows = csv.reader((" ".join(str(part).splitlines()) for part in parts), skipinitialspace=True)
    return [entry for row in rows for entry in map(clean, row) if entry]


def _parse_column(entry: str) -> tuple[str, str]:
    role, _, column = map(clean, entry.partition("="))
    role = {"sire": "father", "dam": "mother", "animal": "id"}.get(role.lower(), role.lower())
    if role not in (*ROLES, "attribute", "ignore") or not column:
        raise InputError(
            f"--columns cannot read {excerpt(entry)}. Write ROLE=NAME or ROLE=POSITION, "
            f"with a role from {', '.join(ROLES)}, attribute and ignore."
        )
    return role, column


def _parse_delimiter(value: str | None) -> str | None:
    delimiter = _DELIMITER_NAMES.get((value or "").lower(), value)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
        raise InputError(f"--delimiter takes one character, `tab` or `space`, and not {excerpt(delimiter)}.")
    return delimiter


def _parse_header(value: bool | str | None) -> bool | None:
    if isinstance(value, str) and value not in ("yes", "no"):
        raise InputError(f"--header takes yes or no, and not {excerpt(value)}.")
    return None if value is None else value in (True, "yes")


def _parse_encoding(name: str | None) -> str | None:
    if name is None:
        return None
    try:
        "".encode(name)
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise InputError(f"--encoding {excerpt(name)} is unknown. Try cp1252, latin-1, utf-16 or gbk.") from None
    return UTF_8 if codecs.lookup(name).name in ("utf-8", "utf-8-sig") else name
