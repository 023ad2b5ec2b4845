"""PostgreSQL's addresses, with their secrets kept apart from all that is stored or shown."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote, urlencode

from famsql.errors import InputError

_SCHEME = r"postgres(?:ql)?(?:\+\w+)?://"
_HOSTS = r"(?P<hosts>(?:[\w.%-]*|\[[\w:.%]+\])(?::\d+)?(?:,[\w.:\[\]-]+)*)"
_SETTINGS = r"(?P<rest>(?:(?:user|password)=[^&]*+&?|\w+=[^&@]*+&?)*)"
_PLACE = rf"{_HOSTS}(?:/(?P<database>[^?@/]*))?(?:\?{_SETTINGS})?"
# Few people escape a password, so it may hold any mark, and ends at the last @ that a place follows.
_FORMS = (rf"{_SCHEME}{_PLACE}", rf"{_SCHEME}(?P<user>[^:/?]*)(?::(?P<password>.*))?@{_PLACE}")
_IDENTIFYING = ("host", "hostaddr", "options", "port", "service")


class Address(NamedTuple):
    identity: str  # it has no user, so that another account mirrors the same source
    database: str
    keywords: Mapping[str, str]  # for the driver

    def __repr__(self) -> str:
        return self.identity


def parse(text: str) -> Address | None:
    """None for anything else."""
    if not re.match(_SCHEME, text, re.IGNORECASE):
        return None
    found = next(filter(None, (re.fullmatch(form, text, re.IGNORECASE | re.DOTALL) for form in _FORMS)), None)
    if not found:
        raise InputError("That is not an address of PostgreSQL. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE.")
    parts = found.groupdict("")
    keywords = {name: unquote(parts[name]) for name in ("user", "password") if parts.get(name)}
    hosts = [re.fullmatch(r"\[?(.*?)\]?(?::(\d+))?", host) for host in parts["hosts"].split(",")]
    keywords["host"] = ",".join(unquote(host[1]) for host in hosts if host)
    keywords["port"] = ",".join(host[2] or "" for host in hosts if host)
    more = {name: unquote(value) for name, _, value in (one.partition("=") for one in parts["rest"].split("&")) if name}
    keywords |= {"dbname": unquote(parts["database"]), **more}
    place = urlencode({name: more[name] for name in _IDENTIFYING if name in more}, safe="/")
    identity = f"postgresql://{parts['hosts'].lower().removesuffix(':5432')}/{keywords['dbname']}" + f"?{place}" * bool(
        place
    )
    return Address(identity, keywords["dbname"], {name: value for name, value in keywords.items() if value})
