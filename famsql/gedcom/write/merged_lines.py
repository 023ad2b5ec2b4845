"""Add one GEDCOM record's lines to another's without losing any. Lines that are alike become one."""

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import CONTINUATIONS, Line
from famsql.gedcom.write.document import LINK_TAGS, pointer_in
from famsql.readers import dates

# A line has at most one of these beneath it, so the first record's stays.
_SINGLE = {"SEX", "CHAN", "CREA", "RIN", "RFN", "AFN", "PEDI", "QUAY", "GIVN", "SURN", "NPFX", "NSFX", "SPFX"}
# These tell apart two events, attributes or citations that have the same text.
_DISTINGUISHING = ("DATE", "PLAC", "TYPE", "AGE", "CAUS", "AGNC", "ADDR", "RESN", "PAGE", "DATA", "FILE", "FAMC", "MAP")


def absorb(kept: Line, other: Line) -> None:
    """Move the sub-lines of `other` into `kept`, each into the line that is alike, if there is one."""
    own = list(kept.sub_lines)
    for line in other.sub_lines:
        if line.tag in CONTINUATIONS:
            continue
        same_tag = [one for one in own if one.tag == line.tag]
        if line in same_tag:
            continue
        if alike := next((one for one in same_tag if _are_alike(one, line)), None):
            _merge_into(alike, line)
        elif not (same_tag and line.tag in _SINGLE):
            kept.sub_lines.append(line)


def _merge_into(kept: Line, other: Line) -> None:
    if kept.tag not in _SINGLE:
        absorb(kept, other)
    if kept.tag in facts.EVENTS and not (kept.payload or _details(kept)):
        kept.payload = other.payload  # a bare `DEAT` says nothing, and `DEAT Y` does


def _are_alike(one: Line, other: Line) -> bool:
    """Whether two lines of one tag say the same, except that one may say more."""
    if _value(one) != _value(other):
        return False
    fewer, more = sorted((_details(one), _details(other)), key=len)
    is_subset = all(tag in more and _is_same_detail(line, more[tag]) for tag, line in fewer.items())
    return is_subset or one.tag in LINK_TAGS or (one.tag == "NAME" and "TYPE" not in fewer)


def _is_same_detail(one: Line, other: Line) -> bool:
    has_only_sub_lines = not one.payload.strip()  # as an `ADDR` or a `DATA` may
    return one == other if has_only_sub_lines else _are_alike(one, other)


def _details(line: Line) -> dict[str, Line]:
    return {detail.tag: detail for detail in line.sub_lines if detail.tag in _DISTINGUISHING}


def _value(line: Line) -> object:
    """Return a line's value in a form that is equal for all ways to write it."""
    text = " ".join(line.payload_with_cont.split())
    if line.tag == "DATE" and "(" not in text:
        return dates.read(text, dates.Style(whole_years=True)) or text
    if line.tag == "NAME":
        return facts.name_in(line, False).casefold()
    return pointer_in(line) or ("" if line.tag in facts.EVENTS and text == "Y" else text)
