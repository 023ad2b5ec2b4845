"""Build the label beside each person's symbol, and estimate its size in points. A rotated chart runs left to right."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, repeat
from textwrap import TextWrapper
from typing import NamedTuple

from famsql.pictures.chart import Chart, Join
from famsql.text import printable

NAME_SIZE, REMARK_SIZE = 11, 9
LINE_HEIGHT = 13
GAP = 4  # between a symbol and its words
_WRAPPERS = {
    rotated: TextWrapper(
        width, expand_tabs=False, replace_whitespace=False, break_long_words=False, break_on_hyphens=False
    )
    for rotated, width in ((False, 18), (True, 32))
}
# The widths, in ems, of the characters that are unusually narrow or wide.
_EMS = {**dict.fromkeys("ijl.,:;'!|I ", 0.3), **dict.fromkeys('frt()[]-/\\"', 0.38), **dict.fromkeys("mwMW@%&", 0.92)}
_LATIN_ENDS, _CYRILLIC_ENDS = "\u036f", "\u0530"
_FONT_ALLOWANCE = 1.16  # the viewer's font may be wider than Helvetica


def symbol_size(rotated: bool) -> int:
    return 11 if rotated else 22


class Label(NamedTuple):
    lines: Sequence[tuple[str, str]]  # (part of the name, remark in small type); either may be empty
    width: float

    @property
    def height(self) -> int:
        return LINE_HEIGHT * len(self.lines)

    def extent(self, rotated: bool) -> tuple[float, float]:
        """Return the room that the label and symbol need: the breadth within a row, and the length across it."""
        symbol = symbol_size(rotated)
        if rotated:
            return self.height + 1, symbol + 2 * GAP + self.width
        return max(symbol + 10, self.width + 8), symbol + GAP + self.height + 2


def link_remarks(chart: Chart, drawn: Sequence[Join], undrawn: Sequence[Join]) -> Mapping[str, list[str]]:
    """Return each child's remarks, such as `(adopted)`. They name the parents unless one dashed line shows them."""
    dashed = Counter(child for join in drawn if join.kind != "birth" for child in join.children)
    remarks: dict[str, list[str]] = defaultdict(list)
    for join, is_drawn in chain(zip(drawn, repeat(True)), zip(undrawn, repeat(False))):
        for child in join.children:
            if join.kind == "birth":
                if join.is_selfing:
                    remarks[child].append("(selfed)")
            elif is_drawn and dashed[child] == 1:
                remarks[child].append(f"({join.kind})")
            else:
                parents = " and ".join(chart.people[parent].label for parent in join.parents)
                remarks[child].append(f"({join.kind} child of {parents})")
    return remarks


def label(chart: Chart, person: str, extra_remarks: Sequence[str], *, rotated: bool) -> Label:
    """Build a person's label. Remarks go beneath the name, or after it in a rotated chart, which is short of height."""
    names = _WRAPPERS[rotated].wrap(printable(chart.people[person].label)) or [""]
    remarks = list(map(printable, [*chart.remarks(person, brief=rotated), *extra_remarks]))
    lines = [(name, "") for name in names]
    if rotated:
        lines[-1] = (names[-1], " ".join(remarks))
    else:
        lines += [("", remark) for remark in remarks]
    boldness = 1.12 if person in chart.marked else 1
    widths = (
        _text_width(name) * NAME_SIZE * boldness + _text_width(f" {small}" if small else "") * REMARK_SIZE
        for name, small in lines
    )
    return Label(lines, _FONT_ALLOWANCE * max(widths))


def _text_width(text: str) -> float:
    return sum(_EMS.get(letter) or _letter_width(letter) for letter in text)


def _letter_width(letter: str) -> float:
    """Estimate a letter's width in ems. It errs on the wide side, most of all for scripts on which fonts differ."""
    if unicodedata.east_asian_width(letter) in "WF" or letter > _CYRILLIC_ENDS or (letter.isupper() and letter >= "Æ"):
        return 0.6 if letter == "–" else 1.0
    return 0.7 if letter.isupper() or letter > _LATIN_ENDS else 0.56
