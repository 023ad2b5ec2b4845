"""Parsing each distinct date once, in Python. Each gets a number, which stands for it until the merge."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from famsql.engines.runner import Row
from famsql.load.infer.cell_views import SourceInfo, SourceInfos
from famsql.load.sources.staging import Remark
from famsql.model import Edit
from famsql.readers import dates, markers
from famsql.readers.dates import Date, Style
from famsql.store.tables import date_row
from famsql.text import counted, excerpt

_DATED = ("born", "died")


def of_sources(
    infos: SourceInfos, spellings: Mapping[int, Sequence[str]], first: int
) -> tuple[list[Row], list[Remark]]:
    """Return rows for the sources' dates, numbered from `first`, and a warning for each source with unreadable ones."""
    numbers = count(first)
    rows, doubts = [], []
    for source, texts in spellings.items():
        read = _read(infos[source], texts)
        rows += [date_row(next(numbers), source, text, date) for text, date in read.items() if date]
        if unread := [text for text, date in read.items() if not date and not markers.is_common_marker(text)]:
            examples = f"{counted(len(unread), 'date')} such as {excerpt(unread[0])}"
            why = f"no year shows for sure in {examples}; write years with four digits, and words such as BEF or ABT"
            doubts.append(infos[source].left_unknown(source, why))
    return rows, doubts


def _read(info: SourceInfo, texts: Sequence[str]) -> dict[str, Date | None]:
    layout = info.layout
    if layout.has_literal_cells:
        style = Style(whole_years=True, bounds_are_included=layout.dialect == "gedcom7")
    else:
        style = dates.style_of_table(texts)
    if layout.is_format_1:  # the years that such a store held are final, so none is taken for a shortened one
        return {text: dates.read(text, style) for text in texts}
    return dates.read_all(texts, style)


def of_edits(edits: Iterable[Edit]) -> Iterator[Row]:
    for edit in edits:
        for field in _DATED:
            if (text := edit.fields.get(field)) and (date := dates.read(text, Style())):
                yield date_row(number_in(edit, field), None, text, date)


def unreadable_in(edits: Iterable[Edit]) -> Iterator[tuple[str, str]]:
    """Yield the person and a warning for each date, set by an edit, that only an older famsql could read."""
    latest = {(edit.person, field): edit for edit in edits for field in _DATED if field in edit.fields}
    for (person, field), edit in latest.items():
        if (text := edit.fields[field]) and not dates.read(text, Style()):
            yield person, f"edit {edit.number} ({edit.words}) has a date that famsql no longer reads, so set it again"


def number_in(edit: Edit, field: str) -> int:
    """Return the number of a date that an edit sets. It is negative, so it differs from those of the sources."""
    return -(len(_DATED) * edit.number + _DATED.index(field))
