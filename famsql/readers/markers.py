"""Recognise markers: the words and numbers, such as `NA` and `0`, that stand for an unknown parent."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from itertools import product

from famsql.readers.options import Options

_EXACT = ("NA", "NaN", "nan", "NaT", "<NA>", "#N/A")
_IN_ANY_CASE = ("N/A", "NULL", "\\N", "none", "unknown", "unk", "?", "*", ".", "-")
WORDS = frozenset(
    "".join(letters) for word in _IN_ANY_CASE for letters in product(*zip(word.lower(), word.upper(), strict=True))
).union(_EXACT)
NO_NAMES = (*_EXACT, "N/A", "n/a", "NULL", "None", "?", "-", ".")  # Null and Unknown may be surnames
NUMBERS = ("0", "-1", "-9", "0.0", "-1.0", "-9.0")
STUDBOOK_WORDS = ("WILD", "UND", "MULT", "OP")


SELF_WORDS = ("self", "selfed", "selfing")
_DOUBTFUL_PHRASES = (
    *(f"{unknown} {whom}" for unknown in ("unk", "no") for whom in ("father", "mother", "sire", "dam", "parent")),
    *("not known", "not recorded", "no data", "open pollinated", "o.p.", "missing", "nil", "founder", "undefined"),
    *("unkn", "tbd", "nd", "n/d", "n.d.", "n.a.", "n.n.", "false", "#null!", "xxx", "xxxx", "#", "??", "???", "--"),
    *("–", "—", "unbekannt", "inconnu", "inconnue", "desconocido", "onbekend", "不明", "未知", "不详"),
    *(f"{left}{word}{right}" for word in ("unknown", "null", "none", "blank") for left, right in ("()", "[]", "<>")),
)
_DOUBTFUL = frozenset(phrase.replace(" ", space) for phrase in _DOUBTFUL_PHRASES for space in " _-")  # in any case
_NINES = frozenset("9" * length for length in range(3, 16))
_GROUP = re.compile(r"(?i)(upg|mult|phantom|metafounder)([\W_\d].*)|(genetic|unknown[\W_]?parent)[\W_]?group.*")
_NUMBERED_GROUP = re.compile(r"(?i)(group|grp)[\W_]?\w?\d*")
GROUP_STARTS = ("upg", "mul", "pha", "met", "gen", "unk", "gro", "grp")  # of every id that either pattern matches


class MarkerKind(Enum):
    """What a cell means if it is not a person's id."""

    UNKNOWN = auto()  # unknown in any column, and never an id
    UNKNOWN_PARENT = auto()  # unknown in a parent column; may be an id if no parent cell holds it
    UNKNOWN_WITHOUT_ROW = auto()  # unknown, unless a row has this id
    SELF = auto()  # the same as the row's other parent, unless a row has this id
    DOUBTFUL_WORD = auto()  # likely unknown, but not surely
    DOUBTFUL_NUMBER = auto()
    ROUNDED = auto()  # a number such as 1e+05, which is how R writes 100000


UNKNOWN_KINDS = (MarkerKind.UNKNOWN, MarkerKind.UNKNOWN_PARENT, MarkerKind.UNKNOWN_WITHOUT_ROW)


def is_common_marker(cell: str) -> bool:
    return cell in WORDS or cell in NUMBERS or cell in STUDBOOK_WORDS or not cell.strip("0")


def sql_for_known(cell: str, *, also: Iterable[str], but: Iterable[str]) -> str:
    """Return a SQL condition that a cell is none of the WORDS, with `also` added to them and `but` taken out."""
    exact, folded, spared = (
        ", ".join(f"'{word}'" for word in words)
        for words in ([*_EXACT, *also], map(str.lower, _IN_ANY_CASE), sorted({*WORDS, *also}.intersection(but)))
    )
    known = f"length({cell}) > {max(map(len, WORDS))} OR NOT ({cell} IN ({exact}) OR lower({cell}) IN ({folded}))"
    return f"{known} OR {cell} IN ({spared})" if spared else known


def names_a_group(id: str, *, in_a_pedigree: bool) -> bool:
    """Whether an id names a group of unknown parents, such as UPG_S1. In an org chart, `Group 2` may be real."""
    return bool(_GROUP.fullmatch(id) or (in_a_pedigree and _NUMBERED_GROUP.fullmatch(id)))


def words_to_look_for(options: Iterable[Options]) -> list[str]:
    """Return the words that `classify` may know, to match in any case. odd_cells.sql looks for its patterns."""
    given = {word + ending for source_options in options for word in source_options.missing for ending in ("", ".0")}
    return sorted({*_IN_ANY_CASE, *_EXACT, *NUMBERS, *STUDBOOK_WORDS, *SELF_WORDS, *_DOUBTFUL, *_NINES, *given})


def is_a_number(word: str) -> bool:
    """Whether the word is a numeric marker, such as 0, 000 or -9."""
    return word in NUMBERS or re.fullmatch("0+", word) is not None


def is_negative(word: str) -> bool:
    """Whether the word is a negative number, which a person table writes for a group of unknown parents."""
    return re.fullmatch(r"-\d{1,9}(\.0)?", word) is not None


def is_among(word: str, given: tuple[str, ...]) -> bool:
    """Whether the word is one of those given, taking `7.0` for `7`."""
    return word in given or (re.fullmatch(r"-?\d+\.0", word) is not None and word[:-2] in given)


def classify(word: str, options: Options, *, in_person_table: bool) -> MarkerKind | None:
    """Return what a cell may mean other than a person, or None. In a plain list of links, 0 may be a real id."""
    if is_among(word, options.not_missing):
        return None
    if word in WORDS or is_among(word, options.missing):
        return MarkerKind.UNKNOWN
    if word in STUDBOOK_WORDS:  # in a link list, OP is as likely a department as open pollination
        return MarkerKind.UNKNOWN_PARENT if in_person_table or word != "OP" else MarkerKind.DOUBTFUL_WORD
    if is_a_number(word):
        return MarkerKind.UNKNOWN_PARENT if in_person_table else MarkerKind.DOUBTFUL_NUMBER
    if is_negative(word):
        return MarkerKind.UNKNOWN_WITHOUT_ROW if in_person_table else MarkerKind.DOUBTFUL_NUMBER
    if word in _NINES:
        return MarkerKind.DOUBTFUL_NUMBER
    if re.fullmatch(r"\d(\.\d+)?e\+\d\d", word):
        return MarkerKind.ROUNDED
    if word.lower() in _DOUBTFUL or re.fullmatch(r"(?i)unknown\D+", word):
        return MarkerKind.DOUBTFUL_WORD
    return MarkerKind.SELF if word.lower() in SELF_WORDS else None
