"""Encode the phenotype, the sixth column of a .fam file. PLINK reads it only if it is all numbers or all words."""

import re
from collections import defaultdict
from collections.abc import Sequence

from famsql.text import excerpt, first_few
from famsql.writers.losses import Losses

Column = Sequence[tuple[str, str, str]]  # title, id and value

_TITLES = (("phenotype", "pheno1", "pheno"), ("affected", "affection", "affection status", "affection_status", "aff"))
_CASE_OR_CONTROL = {
    **dict.fromkeys(("affected", "case", "y", "yes", "true"), "2"),
    **dict.fromkeys(("unaffected", "control", "n", "no", "false"), "1"),
}
_UNKNOWN_WORDS = ("na", "nan", "n/a", "#n/a", "<na>", "none", "null", "unk", "unknown", "missing")
_UNKNOWN = ("-9", "-9.0", "?", ".", "-", *_UNKNOWN_WORDS)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def titles_among(attributes: Sequence[str], from_plink: Sequence[str], losses: Losses) -> list[str]:
    """Return the attributes that hold the phenotype: those with a usual title, or else a PLINK file's only one."""
    for names in _TITLES:
        if named := [title for title in attributes if title.lower() in names]:
            return named
    if len(from_plink) > 1:
        losses.notes.append(f"A .fam holds one phenotype, so these are left out: {first_few(from_plink)}.")
        return []
    return list(from_plink)


def encode(column: Column, losses: Losses) -> defaultdict[str, str]:
    """Return the phenotypes by id: 2 for a case, 1 for a control, and unknown by default. `losses` records changes."""
    known = [(title, person, value) for title, person, value in column if value.lower() not in _UNKNOWN]
    codes = dict(_CASE_OR_CONTROL)
    spellings = {(title.lower(), value.removesuffix(".0")) for title, _, value in known}
    if spellings and spellings <= {("affected", "0"), ("affected", "1")}:
        codes |= {"0": "1", "0.0": "1", "1": "2", "1.0": "2"}
        losses.notes.append("The column `affected` has only 0 for no and 1 for yes, which became PLINK's 1 and 2.")
    values: dict[str, str] = {}
    several = []
    for _, person, value in known:
        if values.setdefault(person, value) != value:
            several.append(person)
    losses.add(sorted(set(several)), "two phenotypes for one person", "the first of them")

    words = {value for value in values.values() if not _NUMBER.fullmatch(value) and value.lower() not in codes}
    if words and not any(value[0] in "+-.0123456789" for value in values.values()):
        return defaultdict(lambda: "NONE", values)
    unfit = sorted(person for person, value in values.items() if value in words)
    losses.add(unfit, f"a phenotype such as {excerpt(min(words, default=''))} among numbers", "it as unknown")
    numbers = {id: codes.get(value.lower(), value) for id, value in values.items() if value not in words}
    return defaultdict(lambda: "-9", numbers)
