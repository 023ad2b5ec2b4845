"""Cut a GEDCOM record down to the lines that --hide-living may show, by the rules in allowlist.py."""

import re
from collections.abc import Container

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import CONTINUATIONS, VOID, Line, id_of
from famsql.gedcom.write.allowlist import KEYWORDS, Payload, Rule, Rules
from famsql.gedcom.write.document import all_sub_lines, pointer_in
from famsql.model import is_private
from famsql.privacy.redaction import OTHER_EVENT, Redaction
from famsql.readers import dates


class LineFilter:
    def __init__(self, redaction: Redaction, hidden_pointers: Container[str]) -> None:
        self._redaction = redaction
        self._hidden_pointers = hidden_pointers
        self.has_dropped_text = False  # whether a record of someone who is shown has lost a line

    def apply(self, above: Line, rules: Rules, *, is_hidden: bool) -> None:
        """Filter the sub-lines at any depth. No free text stays beneath a line that `is_hidden`."""
        kept = []
        for line in above.sub_lines:
            # A continuation is part of the text of the line above, which has already been judged.
            if line.tag in CONTINUATIONS or (line.tag in rules and _repeats_the_name(line, above)):
                stays = True
            elif rule := rules.get(line.tag):
                if rule.payload is Payload.NAME and line is not above.get_sub_line("NAME"):
                    rule = rule._replace(payload=Payload.LABEL)
                stays = self._keep_listed(line, rule, is_hidden=is_hidden)
            else:
                stays = not is_hidden and self.allows_free_text(line)
            if stays:
                kept.append(line)
            elif not is_hidden:
                self.has_dropped_text = True
        above.sub_lines = kept

    def allows_free_text(self, top: Line) -> bool:
        """Whether a line that is not on the list may stay. It stays or goes with all the lines beneath it."""
        if not self._redaction.keep_notes:
            return False
        lines = [line for line in (top, *all_sub_lines([top])) if line.tag not in CONTINUATIONS]
        if any(pointer_in(line) in self._hidden_pointers for line in lines):
            return False
        return self._redaction.note("\n".join(map(_free_text_of, lines))) is not None

    def _keep_listed(self, line: Line, rule: Rule, *, is_hidden: bool) -> bool:
        """Cut a line down to what its rule allows, and return whether anything is left of it."""
        if rule.payload is Payload.EVENT and not self._allows_event(line):
            return False
        text = line.payload_with_cont
        shown = self._text_to_show(line, text, rule.payload)
        if shown is None:
            # A citation may hold its source's text in the place of a pointer.
            return rule.payload is Payload.POINTER and not is_hidden and self.allows_free_text(line)
        if shown not in (text, text.strip()):
            line.payload = shown
            line.sub_lines = [sub_line for sub_line in line.sub_lines if sub_line.tag not in CONTINUATIONS]
        for continuation in (sub_line for sub_line in line.sub_lines if sub_line.tag in CONTINUATIONS):
            continuation.sub_lines = []
        self.apply(line, rule.sub_rules, is_hidden=is_hidden or pointer_in(line) in self._hidden_pointers)
        if rule.payload is Payload.EVENT:
            return _complete_event(line)
        return rule.payload is not Payload.NOTHING or bool(line.sub_lines)

    def _allows_event(self, event: Line) -> bool:
        """Whether an event may stay: it happened, and is not a custom event that may be about a hidden person."""
        if event.tag == "EVEN":
            type = facts.name_of_own_event(event.get_sub_line_payload("TYPE").strip())
            if self._redaction.event_type(type) is None or self._redaction.label(event.payload_with_cont) is None:
                return False
        return facts.has_happened(event)

    def _text_to_show(self, line: Line, text: str, payload: Payload) -> str | None:
        """Return what may be shown of a line's text, or None if the line must go."""
        match payload:
            case Payload.NAME:
                return text
            case Payload.NOTHING:
                return ""
            case Payload.POINTER:
                return line.payload if pointer_in(line) or id_of(line.payload) == VOID else None
            case Payload.KEYWORD:
                return _keyword(line)
            case Payload.NUMBER:
                return number[0] if (number := re.match(r"[-NSEW]?[\d.]+", text.strip())) else None
            case Payload.LABEL:
                return self._redaction.label(text)
            case Payload.PLACE:
                return self._redaction.place(text)
            case Payload.DATE:
                return self._redaction.date(text.strip())
            case Payload.EVENT:
                return text if text.strip() == "Y" else self._redaction.note(text) or ""
            case Payload.EVENT_TYPE:
                return self._redaction.event_type(text.strip())


def _repeats_the_name(part: Line, above: Line) -> bool:
    """Whether a line such as `GIVN` only repeats a part of the name above it, which is shown in any case."""
    return above.tag == "NAME" and not part.sub_lines and part.payload in above.payload


def _complete_event(event: Line) -> bool:
    """Make an event whose details have gone still say that it happened, and return whether it says anything."""
    if event.tag != "EVEN":  # only that tag needs a type
        event.sub_lines = [line for line in event.sub_lines if (line.tag, line.payload) != ("TYPE", OTHER_EVENT)]
    if event.payload or event.get_sub_line("DATE") or event.get_sub_line("PLAC"):
        return True
    if event.tag in ("RESI", "EVEN"):
        return any(line.tag != "TYPE" for line in event.sub_lines)
    event.payload = "Y"
    return True


def _keyword(line: Line) -> str | None:
    """Return the value if it has only allowed keywords, `privacy` for any other privacy mark, or else None."""
    if KEYWORDS.issuperset(re.findall(r"\w+", line.payload.lower())):
        return line.payload
    if line.tag == "RESN" and is_private(line.payload):
        return "privacy"
    return None


def _free_text_of(line: Line) -> str:
    """Return the text to search for names: a vendor's tag counts, but not a pointer or a date (`MAY` is no name)."""
    text = line.payload_with_cont
    is_plain_date = line.tag == "DATE" and "(" not in text and dates.read_as_gedcom(text)
    if is_plain_date or (pointer_in(line) and text == line.payload):
        text = ""
    return f"{line.tag} {text}" if line.tag.startswith("_") else text
