"""Build the command-line options that error messages suggest, from the user's own file and quoted for a shell."""

import re
import shlex
from collections.abc import Iterable, Sequence

from famsql import keywords
from famsql.readers.options import Options, quoted
from famsql.text import excerpt, first_few, printable, title_key

Roles = Sequence[tuple[str, int]]  # role and column


def whole(name: str, value: str) -> str:
    """Return `--name value`, quoted for a shell. Never end a sentence with it, or the full stop gets pasted too."""
    word = f"'{value}'" if value in keywords.PROSE else shlex.quote(value)
    if "'" in value and not re.search(r'["$`\\!]', value):  # SQL's own quotes are easier to read inside double ones
        word = f'"{value}"'
    return f"--{name} {printable(word)}"


def option(name: str, entries: Iterable[str]) -> str:
    """Return an option whose value is a comma-separated list."""
    return whole(name, ",".join(map(quoted, entries)))


def columns(roles: Roles, titles: Sequence[str], options: Options) -> str:
    """Return a whole --columns option: the roles that the user already gave, and then these."""

    def column(number: int) -> str:
        title = titles[number] if number < len(titles) else ""
        is_plain = title.isprintable() and "," not in title and title_key(title) and not title.isdecimal()
        return title if is_plain and list(titles).count(title) == 1 else str(number + 1)

    return option("columns", map("=".join, [*options.columns, *((role, column(number)) for role, number in roles)]))


def choose_among(role: str, rivals: Sequence[int], titles: Sequence[str], options: Options) -> str:
    choices = " or ".join(columns([(role, number)], titles, options) for number in rivals[:3])
    named = [titles[number] or f"column {number + 1}" for number in rivals]
    return f"has several columns for {role}: {first_few(named)}. Add {choices} to choose."


def may_be_parent(role: str, number: int, titles: Sequence[str], options: Options) -> str:
    as_parent, as_attribute = (columns([(choice, number)], titles, options) for choice in (role, "attribute"))
    return (
        f"has a column {excerpt(titles[number])}, which may or may not be the {role}. "
        f"Add {as_parent} if it is, or {as_attribute} if not."
    )
