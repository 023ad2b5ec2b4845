"""Add one GEDCOM record's lines to another's without losing any. Lines that are alike become one."""

import re

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import CONTINUATIONS, Line
from famsql.gedcom.write.document import pointer_in
from famsql.readers import dates

# A record has one of each, so the kept record's stays. The store decides the sex.
_BOOKKEEPING = ("CHAN", "CREA", "RIN")
# These tell apart two events, attributes, names, links or citations that have the same text.
_DISTINGUISHING = {
    *("DATE", "PLAC", "TYPE", "AGE", "CAUS", "AGNC", "ADDR", "RESN", "FAMC", "MAP", "PAGE", "DATA", "QUAY", "FILE"),
    *("GIVN", "SURN", "NPFX", "NSFX", "SPFX", "PEDI", "STAT"),
}


def absorb(kept: Line, other: Line) -> None:
    """Move the sub-lines of `other` into `kept`, each into the line that is alike, if there is one."""
    own = list(kept.sub_lines)
    for line in other.sub_lines:
        same_tag = [one for one in own if one.tag == line.tag]
        if line.tag in CONTINUATIONS or line in same_tag or (same_tag and line.tag in _BOOKKEEPING):
            continue
        if not (alike := next((one for one in same_tag if are_alike(one, line)), None)):
            kept.sub_lines.append(line)
            continue
        absorb(alike, line)
        if line.tag in facts.EVENTS and not (alike.payload or _details(alike)):
            alike.payload = line.payload  # a bare `DEAT` says nothing, and `DEAT Y` does


def are_alike(one: Line, other: Line) -> bool:
    """Whether two lines of one tag say the same, except that one may say more."""
    if _value(one) != _value(other):
        return False
    fewer, more = sorted((_details(one), _details(other)), key=len)
    return all(tag in more and _is_same_detail(line, more[tag]) for tag, line in fewer.items())


def _is_same_detail(one: Line, other: Line) -> bool:
    has_only_sub_lines = not one.payload.strip()  # as an `ADDR` or a `DATA` may
    return one == other if has_only_sub_lines else are_alike(one, other)


def _details(line: Line) -> dict[str, Line]:
    return {detail.tag: detail for detail in line.sub_lines if detail.tag in _DISTINGUISHING}


def _value(line: Line) -> object:
    """Return a line's value in a form that is equal for all ways to write it."""
    text = " ".join(line.payload_with_cont.split())
    if line.tag == "DATE" and "(" not in text:  # its words tell a period, FROM and TO, from a range, BET and AND
        return dates.read_as_gedcom(text) or text, re.findall(r"\b[A-Z]{3}", text.upper())
    if line.tag == "NAME":
        return facts.name_in(line, False).casefold()
    if line.tag == "SEX" or (line.tag in facts.EVENTS and text == "Y"):
        return ""
    return pointer_in(line) or (text.casefold() if line.tag in _DISTINGUISHING else text)
