"""Parse PostgreSQL connection URIs, keeping the password out of everything that is stored or shown."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, urlencode

from famsql.errors import InputError

_SCHEME = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_IDENTIFYING = ("host", "hostaddr", "options", "port", "service")


class Address(NamedTuple):
    identity: str  # the URI without user or password, so that two accounts give the same source
    database: str
    keywords: Mapping[str, str]  # the connection parameters for psycopg, password included

    def __repr__(self) -> str:
        return self.identity


def parse(text: str) -> Address | None:
    """Parse an address with libpq, which decides the host. Returns None for a text that is not PostgreSQL's."""
    if not (scheme := _SCHEME.match(text)):
        return None
    for variant in _escaped_variants(text[scheme.end() :]):
        # Like libpq, take all before an @ for the user and password, unless a / comes first.
        place, _, settings = re.sub(r"^[^@/]*@", "", variant).partition("?")
        hosts, _, database = place.partition("/")
        if (keywords := _keywords(variant)) is not None and _is_plausible(hosts, database):
            return Address(_identity(hosts, keywords, settings), keywords.get("dbname", ""), keywords)
    raise InputError("That is not an address of PostgreSQL. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE.")


def _escaped_variants(address: str) -> Iterator[str]:
    """Yield the address as typed, and then with the password escaped up to each @, since few people escape one."""
    yield address
    user, colon, rest = address.partition(":")
    if colon and not re.search("[/?]", user):
        for at in re.finditer("@", rest):
            password = re.sub(r"[@/]|%(?![0-9A-Fa-f]{2})", lambda mark: quote(mark[0], safe=""), rest[: at.start()])
            yield f"{user.replace('@', '%40')}:{password}{rest[at.start() :]}"


def _keywords(address: str) -> dict[str, str] | None:
    """Parse with libpq, or return None if it rejects the address. Its reason is hidden: it may quote the password."""
    try:
        import psycopg
    except ImportError:
        raise InputError('PostgreSQL needs psycopg. In famsql\'s folder, run: pip install ".[postgres]"') from None
    with suppress(psycopg.Error, UnicodeError):
        parsed = psycopg.conninfo.conninfo_to_dict(f"postgresql://{address}")
        return {name: str(value) for name, value in parsed.items() if value}
    return None


def _is_plausible(hosts: str, database: str) -> bool:
    """False where libpq has taken part of an unescaped password for the host, the port or the database."""
    host = r"(?:[\w.%-]*|\[[\w:.%]+\])(?::\d+)?"
    return bool(re.fullmatch(rf"{host}(?:,{host})*", hosts)) and not re.search("@.*[:/]", database)


def _identity(hosts: str, keywords: Mapping[str, str], settings: str) -> str:
    named = {setting.partition("=")[0] for setting in settings.split("&")}
    place = urlencode({name: keywords[name] for name in _IDENTIFYING if name in named & keywords.keys()}, safe="/")
    identity = f"postgresql://{hosts.lower().removesuffix(':5432')}/{keywords.get('dbname', '')}"
    return f"{identity}?{place}" if place else identity
