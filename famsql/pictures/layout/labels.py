"""The words beside each symbol, and the room that they need, in points."""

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
    turned: TextWrapper(
        width, expand_tabs=False, replace_whitespace=False, break_long_words=False, break_on_hyphens=False
    )
    for turned, width in ((False, 18), (True, 32))
}
_EMS = {**dict.fromkeys("ijl.,:;'!|I ", 0.3), **dict.fromkeys('frt()[]-/\\"', 0.38), **dict.fromkeys("mwMW@%&", 0.92)}
_LATIN_ENDS, _CYRILLIC_ENDS = "\u036f", "\u0530"
_OTHER_FONTS = 1.16  # whoever opens the picture may have a wider one than Helvetica


def symbol_size(turned: bool) -> int:
    return 11 if turned else 22


class Label(NamedTuple):
    lines: Sequence[tuple[str, str]]  # each has part of a name, small words, or both
    width: float

    @property
    def height(self) -> int:
        return LINE_HEIGHT * len(self.lines)

    def extent(self, turned: bool) -> tuple[float, float]:
        """With the symbol: across the generations' rows, and along the lines."""
        symbol = symbol_size(turned)
        if turned:
            return self.height + 1, symbol + 2 * GAP + self.width
        return max(symbol + 10, self.width + 8), symbol + GAP + self.height + 2


def kinds_of_links(chart: Chart, drawn: Sequence[Join], undrawn: Sequence[Join]) -> Mapping[str, list[str]]:
    """For each child. The parents are named too where no single dashed line shows them."""
    dashed = Counter(child for join in drawn if join.kind != "birth" for child in join.children)
    words: dict[str, list[str]] = defaultdict(list)
    for join, is_drawn in chain(zip(drawn, repeat(True)), zip(undrawn, repeat(False))):
        for child in join.children:
            if join.kind == "birth":
                words[child] += ["(selfed)"] * join.is_selfing
            elif is_drawn and dashed[child] == 1:
                words[child].append(f"({join.kind})")
            else:
                words[child].append(
                    f"({join.kind} child of {' and '.join(chart.people[one].label for one in join.parents)})"
                )
    return words


def label(chart: Chart, person: str, more: Sequence[str], *, turned: bool) -> Label:
    """A turned chart is short of height, so there the small words follow the name."""
    names = _WRAPPERS[turned].wrap(printable(chart.people[person].label)) or [""]
    remarks = list(map(printable, [*chart.remarks(person, brief=turned), *more]))
    lines = [(name, "") for name in names]
    if turned:
        lines[-1] = (names[-1], " ".join(remarks))
    else:
        lines += [("", remark) for remark in remarks]
    boldness = 1.12 if person in chart.marked else 1
    widths = (
        _ems(name) * NAME_SIZE * boldness + _ems(f" {small}" * bool(small)) * REMARK_SIZE for name, small in lines
    )
    return Label(lines, _OTHER_FONTS * max(widths))


def _ems(text: str) -> float:
    return sum(_EMS.get(letter) or _em(letter) for letter in text)


def _em(letter: str) -> float:
    """Generous, and most so for scripts that fonts differ on."""
    if unicodedata.east_asian_width(letter) in "WF" or letter > _CYRILLIC_ENDS or (letter.isupper() and letter >= "Æ"):
        return 0.6 if letter == "–" else 1.0
    return 0.7 if letter.isupper() or letter > _LATIN_ENDS else 0.56
