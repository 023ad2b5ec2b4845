"""Split parent cells that hold several ids: lists such as `A;B`, and plant breeders' crosses such as `A/B//C`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_LONGEST_CELL = 1_000
_BRACKETS = {"(": ")", "[": "]"}
# The separators, from the one that binds least. In Purdy's notation, / is the first cross, // the next, then /3/.
_SEPARATORS = ((";", "；"), ("|",), (" x ", " X ", "×"), (",", "，", "、"), (" & ", " and "), ("+",), ("/",), ("*",))
_SELDOM_IN_AN_ID = 3  # ids seldom contain the first three kinds of separator
MARKS = [mark for marks in _SEPARATORS for mark in marks]  # a compound cell holds at least one
_SLASHES = _SEPARATORS.index(("/",))
_DOSE = re.compile(r"(.+?) ?\* ?(\d\d?)|(\d\d?) ?\* ?(.+)")  # as in the backcrosses A*2/B and A/2*B


class Split(NamedTuple):
    separator: int  # an index into _SEPARATORS
    parts: list[str]

    @property
    def marks(self) -> tuple[str, ...]:
        return _SEPARATORS[self.separator]


def split(cell: str) -> Split | None:
    """Divide a cell at its loosest separator outside any brackets. The parts may be compound themselves."""
    text = _without_outer_brackets(cell) if len(cell) <= _LONGEST_CELL else ""
    outside = _with_brackets_masked(text)
    for index, marks in enumerate(_SEPARATORS):
        pattern = "|".join(map(re.escape, marks))
        found = _latest_crosses(outside) if index == _SLASHES else list(re.finditer(pattern, outside))
        edges = [0, *(edge for match in found for edge in match.span()), len(text)]
        parts = [part for start, end in zip(edges[::2], edges[1::2], strict=True) if (part := text[start:end].strip())]
        if found and parts and not (found[0][0] == "*" and _DOSE.fullmatch(text)):
            return Split(index, _with_backcross_undone(parts, found[0][0]))
    return None


def is_made_of(cell: str, is_known: Callable[[str], bool], is_marker: Callable[[str], bool]) -> bool:
    """Whether a cell's parts are known ids, ignoring words for unknown. One is enough with `;`, `|` or ` x `."""
    if not (found := split(cell)):
        return False
    parts = [part for part in found.parts if not is_marker(part)]
    known = [is_known(part) or is_made_of(part, is_known, is_marker) for part in parts]
    return any(known) and (all(known) or found.separator < _SELDOM_IN_AN_ID)


def parts_at_any_depth(cell: str) -> Iterator[str]:
    for part in found.parts if (found := split(cell)) else ():
        yield part
        yield from parts_at_any_depth(part)


def _latest_crosses(text: str) -> list[re.Match[str]]:
    """Find the slashes of the last cross in Purdy's notation. /3/ counts only beside //; otherwise 3 is an id."""
    found = list(re.finditer(r"(?<!/)/[3-9]/(?=[^/])|/+" if "//" in text else "/", text))
    generations = [int(slashes[0].strip("/") or len(slashes[0])) for slashes in found]
    return [slashes for slashes, generation in zip(found, generations, strict=True) if generation == max(generations)]


def _with_backcross_undone(parts: list[str], separator: str) -> list[str]:
    """Expand one step of a backcross: `A*3/B` is A crossed with `A*2/B`, and that is A crossed with `A/B`."""
    for side, part in enumerate(parts if len(parts) == 2 else ()):
        if dose := _DOSE.fullmatch(part):
            recurrent, times = dose[1] or dose[4], int(dose[2] or dose[3])
            fewer = recurrent if times < 3 else f"{recurrent}*{times - 1}" if dose[1] else f"{times - 1}*{recurrent}"
            earlier = [parts[0], fewer] if side else [fewer, parts[1]]
            return earlier if times < 2 else [recurrent, separator.join(earlier)]
    return parts


def _with_brackets_masked(text: str) -> str:
    """Return the text with an underscore for each character inside brackets, so that positions stay the same."""
    masked, depth = [], 0
    for character in text:
        depth -= character in _BRACKETS.values() and depth > 0
        masked.append("_" if depth else character)
        depth += character in _BRACKETS
    return "".join(masked)


def _without_outer_brackets(text: str) -> str:
    while re.fullmatch(r"\(_+\)|\[_+\]", _with_brackets_masked(text)):
        text = text[1:-1].strip()
    return text
