"""Cutting the lines of a record down to those that the rules of allowlist.py let stay."""

import re
from collections.abc import Container

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import FOLDS, VOID, Line, id_of
from famsql.gedcom.write.allowlist import KEYWORDS, Rule, Rules, Value
from famsql.gedcom.write.document import beneath, pointer_in
from famsql.privacy.redaction import OTHER_EVENT, Redaction
from famsql.readers import dates


class LineFilter:
    def __init__(self, redaction: Redaction, hidden_pointers: Container[str]) -> None:
        self._redaction = redaction
        self._hidden_pointers = hidden_pointers
        self.has_dropped_text = False  # from the records of the dead

    def apply(self, above: Line, rules: Rules, *, is_hidden: bool) -> None:
        """Filter the sub-lines at any depth. No free text stays beneath a line that `is_hidden`."""
        kept = []
        for one in above.sub_lines:
            # A fold is part of the text of the line above, which has already been judged.
            if one.tag in FOLDS or (one.tag in rules and _repeats_the_name(one, above)):
                stays = True
            elif rule := rules.get(one.tag):
                if rule.value is Value.NAME and one is not above.get_sub_line("NAME"):
                    rule = rule._replace(value=Value.LABEL)
                stays = self._keep_listed(one, rule, is_hidden=is_hidden)
            else:
                stays = not is_hidden and self.allows_free_text(one)
            if stays:
                kept.append(one)
            elif not is_hidden:
                self.has_dropped_text = True
        above.sub_lines = kept

    def allows_free_text(self, top: Line) -> bool:
        """Whether a line that is not on the list may stay. It stays or goes with all the lines beneath it."""
        if not self._redaction.keep_notes:
            return False
        lines = [one for one in (top, *beneath([top])) if one.tag not in FOLDS]
        if any(pointer_in(one) in self._hidden_pointers for one in lines):
            return False
        return self._redaction.note("\n".join(map(_free_text_of, lines))) is not None

    def _keep_listed(self, one: Line, rule: Rule, *, is_hidden: bool) -> bool:
        """Cut a line down to what its rule allows, and return whether anything is left of it."""
        if rule.value is Value.EVENT and not self._allows_event(one):
            return False
        text = one.payload_with_cont
        shown = self._shown(one, text, rule.value)
        if shown is None:
            # A citation may hold its source's text in the place of a pointer.
            return rule.value is Value.POINTER and not is_hidden and self.allows_free_text(one)
        if shown not in (text, text.strip()):
            one.payload = shown
            one.sub_lines = [sub_line for sub_line in one.sub_lines if sub_line.tag not in FOLDS]
        for fold in (sub_line for sub_line in one.sub_lines if sub_line.tag in FOLDS):
            fold.sub_lines = []
        self.apply(one, rule.beneath, is_hidden=is_hidden or pointer_in(one) in self._hidden_pointers)
        if rule.value is Value.EVENT:
            return _complete_event(one)
        return rule.value is not Value.NOTHING or bool(one.sub_lines)

    def _allows_event(self, event: Line) -> bool:
        """Not if it never happened, or is of the source's own making and may be about a hidden person."""
        if event.tag == "EVEN":
            type = facts.name_of_own_event(event.get_sub_line_payload("TYPE").strip())
            if self._redaction.event_type(type) is None or self._redaction.label(event.payload_with_cont) is None:
                return False
        return facts.has_happened(event)

    def _shown(self, one: Line, text: str, value: Value) -> str | None:
        """What may be shown of the text of a line, or None if the line must go."""
        match value:
            case Value.NAME:
                return text
            case Value.NOTHING:
                return ""
            case Value.POINTER:
                return one.payload if pointer_in(one) or id_of(one.payload) == VOID else None
            case Value.KEYWORD:
                return _keyword(one)
            case Value.NUMBER:
                return number[0] if (number := re.match(r"[-NSEW]?[\d.]+", text.strip())) else None
            case Value.LABEL:
                return self._redaction.label(text)
            case Value.PLACE:
                return self._redaction.place(text)
            case Value.DATE:
                return self._redaction.date(text.strip())
            case Value.EVENT:
                return text if text.strip() == "Y" else self._redaction.note(text) or ""
            case Value.EVENT_TYPE:
                return self._redaction.event_type(text.strip())


def _repeats_the_name(part: Line, above: Line) -> bool:
    """Whether a line such as `GIVN` only repeats a part of the name above it, which is shown in any case."""
    return above.tag == "NAME" and not part.sub_lines and part.payload in above.payload


def _complete_event(event: Line) -> bool:
    """Make an event whose details have gone still say that it happened, and return whether it says anything."""
    if event.tag != "EVEN":  # only that tag needs a type
        event.sub_lines = [one for one in event.sub_lines if (one.tag, one.payload) != ("TYPE", OTHER_EVENT)]
    if event.payload or event.get_sub_line("DATE") or event.get_sub_line("PLAC"):
        return True
    if event.tag in ("RESI", "EVEN"):
        return any(one.tag != "TYPE" for one in event.sub_lines)
    event.payload = "Y"
    return True


def _keyword(one: Line) -> str | None:
    """The value if it is made of the standard's words. A mark of privacy in other words still marks."""
    if KEYWORDS.issuperset(re.findall(r"\w+", one.payload.lower())):
        return one.payload
    if one.tag == "RESN" and facts.is_private(one.payload):
        return "privacy"
    return None


def _free_text_of(one: Line) -> str:
    """A pointer and a plain date are no text, so that `MAY` names nobody. A vendor's tag may be text itself."""
    text = one.payload_with_cont
    is_plain_date = one.tag == "DATE" and "(" not in text and dates.read(text, dates.Style(whole_years=True))
    if is_plain_date or (pointer_in(one) and text == one.payload):
        text = ""
    return f"{one.tag} {text}" if one.tag.startswith("_") else text
