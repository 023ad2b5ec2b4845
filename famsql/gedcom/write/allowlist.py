"""The GEDCOM lines that --hide-living keeps, by their tags and where they stand. All other lines are free text."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from famsql.gedcom.read import facts
from famsql.gedcom.read.links import KIND_TAGS
from famsql.model import GEDCOM_NO_ROLE


class Payload(Enum):
    """What a line's payload (the text after its tag) must be for the line to stay."""

    NAME = auto()  # the first name line stays as it is, and any other is a label
    NOTHING = auto()  # the line only holds other lines
    POINTER = auto()
    KEYWORD = auto()  # one of the standard's own words, such as M, adopted or privacy
    NUMBER = auto()  # a version or a coordinate
    LABEL = auto()  # a short text, such as an occupation
    PLACE = auto()
    DATE = auto()
    EVENT = auto()  # Y, or nothing
    EVENT_TYPE = auto()


class Rule(NamedTuple):
    payload: Payload
    sub_rules: Mapping[str, "Rule"] = {}  # by tag, the rules for its sub-lines


Rules = Mapping[str, Rule]

_POINTER = Rule(Payload.POINTER)
_KEYWORD = Rule(Payload.KEYWORD)
_NUMBER = Rule(Payload.NUMBER)
_LABEL = Rule(Payload.LABEL)

_LINK = Rule(Payload.POINTER, dict.fromkeys((*KIND_TAGS, GEDCOM_NO_ROLE), _KEYWORD))
_MEMBERS = dict.fromkeys(("HUSB", "WIFE", "CHIL"), _LINK)
_SEX_MARKS_AND_LINKS = {**dict.fromkeys(("SEX", "RESN", "_PRIV", "_PRIVATE"), _KEYWORD), "FAMC": _LINK, "FAMS": _LINK}

_MAP = Rule(Payload.NOTHING, dict.fromkeys(("LATI", "LONG"), _NUMBER))
_DETAILS = {"DATE": Rule(Payload.DATE), "PLAC": Rule(Payload.PLACE, {"MAP": _MAP}), "SOUR": _POINTER, "RESN": _KEYWORD}
_EVENT = Rule(Payload.EVENT, {**_DETAILS, "TYPE": Rule(Payload.EVENT_TYPE), "FAMC": _LINK})
_EVENTS = dict.fromkeys(facts.EVENTS, _EVENT)
_EVENTS["ADOP"] = Rule(Payload.EVENT, {"FAMC": _LINK, "RESN": _KEYWORD})  # its date may be a hidden person's too

_PARTS_OF_A_NAME = dict.fromkeys(("NPFX", "GIVN", "NICK", "SPFX", "SURN", "NSFX"), _LABEL)
_OTHER_SPELLING = Rule(Payload.LABEL, {**_PARTS_OF_A_NAME, "TYPE": _KEYWORD, "LANG": _LABEL})
_OTHER_SPELLINGS = dict.fromkeys(("TRAN", "ROMN", "FONE"), _OTHER_SPELLING)
_NAME = Rule(Payload.NAME, {**_PARTS_OF_A_NAME, **_OTHER_SPELLINGS, "TYPE": _KEYWORD, "SOUR": _POINTER})

HIDDEN_PERSON: Rules = {
    **_SEX_MARKS_AND_LINKS,
    **dict.fromkeys(("BIRT", "CHR", "ADOP"), Rule(Payload.NOTHING, {"FAMC": _LINK})),  # which may state a link
}
HIDDEN_FAMILY: Rules = {**_MEMBERS, "RESN": _KEYWORD}  # one that is marked as private, or has a hidden spouse

# For all other records, by their kind.
RECORDS: Mapping[str, Rules] = {
    "HEAD": {
        "GEDC": Rule(Payload.NOTHING, {"VERS": _NUMBER, "FORM": Rule(Payload.KEYWORD, {"VERS": _NUMBER})}),
        "CHAR": _KEYWORD,
        "SUBM": _POINTER,
    },
    "INDI": {
        **_SEX_MARKS_AND_LINKS,
        **_EVENTS,
        **dict.fromkeys(("TITL", "OCCU"), Rule(Payload.LABEL, _DETAILS)),
        "NAME": _NAME,
        "SOUR": _POINTER,
    },
    "FAM": {**_MEMBERS, **_EVENTS, "RESN": _KEYWORD, "SOUR": _POINTER},
    "SOUR": {"TITL": _LABEL, "AUTH": _LABEL, "RESN": _KEYWORD},
    "PEDIGREELINK": {"PEDIGREELINK": _KEYWORD, "FAMILY": _POINTER, "INDIVIDUAL": _POINTER},  # GenoPro's links
}

# The words that a line of the kind KEYWORD may consist of, in lower case.
KEYWORDS = {
    *("m", "f", "x", "u", "male", "female", "y", "yes", "n", "no", "0", "1", "unknown"),
    *("confidential", "locked", "privacy", "private"),
    *("birth", "biological", "natural", "adopted", "adoptive", "adoption", "foster", "fostered", "step", "stepchild"),
    *("other", "sealing", "proven", "disproven", "challenged", "parent", "father", "mother", "husb", "wife", "both"),
    *("aka", "immigrant", "maiden", "married", "professional", "hangul", "kana", "pinyin", "romaji", "wadegiles"),
    *("lineage", "linked", "utf", "8"),
}
