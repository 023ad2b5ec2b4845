"""Decide which texts about the dead an export with --hide-living may show. Every format uses these same rules."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from famsql.model import OF_A_MARRIAGE, Masks
from famsql.privacy.hidden_names import HiddenNames
from famsql.readers import dates
from famsql.readers.headers.couples import column_for
from famsql.readers.headers.titles import names_a_relative, part_of_a_name, words

OTHER_EVENT = "other"
# A custom event type is always safe to show if it is a standard type, or one of these.
_EVENT_TYPES = {
    *("christening", "funeral", "obituary", "stillborn", "alternate birth", "alternate death", "separation"),
    *("civil", "religious", "military", "military service", "arrival", "departure", "occupation", "coronation"),
}
_KEPT_ATTRIBUTES = ("title", "occupation")
# A column title or event type that matches this may give a fact about somebody else.
_ABOUT_OTHERS = re.compile(
    rf"{OF_A_MARRIAGE}|anniversar|union|adopt|widow|child|daughter|brother|sister|\b(son|kin)s?\b"
    "|manager|boss|supervisor|reports? to"
)
_CONTACT_WORDS = {"phone", "telephone", "tel", "mobile", "fax", "zip", "zipcode", "postcode", "postal", "ssn"}


class Redaction:
    """The rules for redacting text. Each method that takes a text returns what may be shown of it, or None."""

    def __init__(self, names: HiddenNames, standard_events: Iterable[str], *, keep_notes: bool) -> None:
        # The date of an adoption is a fact about the child and about the parents alike.
        self._event_types = {*standard_events, *_EVENT_TYPES} - {"adoption"}
        self.names = names
        self.keep_notes = keep_notes

    def note(self, text: str) -> str | None:
        """Redact free text. It stays only with --keep-notes, and only if it has no hidden person's name."""
        return text if self.keep_notes and not self.names.has_any_name(text) else None

    def label(self, text: str) -> str | None:
        """Redact a short text of a kind that normally stays, such as an occupation or the title of a source."""
        return None if self.names.has_distinctive_name(text) else text

    def place(self, text: str) -> str | None:
        """Redact a place. A given name counts in prose (`at Victoria's house`), but not in `Victoria, Australia`."""
        for part in text.split(","):
            is_prose = any(word.islower() or word.lower() == "of" for word in re.findall(r"\w+", part))
            if self.names.has_full_name(part) or (is_prose and self.names.has_distinctive_name(part)):
                return None
        return text

    def date(self, text: str) -> str | None:
        """Redact a date. A phrase in it is treated as free text, and so is a date that cannot be parsed."""
        plain = dates.without_phrase(" ".join(text.split()))
        if not dates.read_as_gedcom(plain):
            return self.note(text)
        return self.note(text) or plain

    def event_type(self, text: str) -> str | None:
        """Redact an event's type. None drops the whole event, whose date and place may be a hidden person's."""
        if text.lower() in self._event_types:
            return text
        is_about_self = self.label(text) and not _is_about_others(text)
        return self.note(text) or (OTHER_EVENT if is_about_self else None)

    def type_without_partner(self, text: str) -> str | None:
        """Redact the type of an event that names no partner. A wedding is dropped, since the partner may be alive."""
        return None if re.search(OF_A_MARRIAGE, text) else self.event_type(text)

    def attribute(self, title: str, value: str) -> str | None:
        """Redact the value of an attribute that is not a column of small numbers."""
        if part_of_a_name(title) is not None:
            return value
        if title.lower() in _KEPT_ATTRIBUTES:
            return self.label(value)
        return self.note(value)

    def allows_attribute(self, title: str, *, has_small_numbers: bool) -> bool:
        """Whether any value may be shown. A column such as `spouse` or `spouse born` may be about someone alive."""
        if title.lower() in _KEPT_ATTRIBUTES or part_of_a_name(title) is not None:
            return True
        is_about_a_couple = column_for(title) or title.lower() == "m."  # genealogists write m. for married
        if _is_about_others(title) or is_about_a_couple or self.names.has_distinctive_name(title):
            return False
        return self.keep_notes or (has_small_numbers and _CONTACT_WORDS.isdisjoint(words(title)))

    def notice(self) -> str:
        """Return the message that tells the user that some text was left out."""
        if self.keep_notes:
            return "Left out text that may be about hidden people."
        return "Left out free text, such as notes and most attributes. --keep-notes keeps what names no hidden person."


class Hiding(NamedTuple):
    """What --hide-living learns from the whole pedigree, before the views are narrowed to the people to export."""

    masks: Masks  # the id and name to show for each hidden person, by their real id
    redaction: Redaction
    couples: Mapping[frozenset[str], str]  # for GEDCOM only: each couple's kind, such as married, by their real ids


def _is_about_others(title: str) -> bool:
    return names_a_relative(title) or _ABOUT_OTHERS.search(" ".join(words(title))) is not None
