"""Dates have few spellings, so Python reads each once. Each gets a number, which stands for it until it is merged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from famsql.load.infer.cell_views import SourceInfo, SourceInfos
from famsql.load.sources.staging import Remark
from famsql.model import Edit
from famsql.readers import dates, markers
from famsql.readers.dates import Date, Style
from famsql.store.dates import Row, row
from famsql.text import counted, excerpt

_DATED = ("born", "died")


def of_sources(origins: SourceInfos, spellings: Mapping[int, Sequence[str]]) -> tuple[list[Row], list[Remark]]:
    numbers = count()
    rows, doubts = [], []
    for source, texts in spellings.items():
        read = _read(origins[source], texts)
        rows += [row(next(numbers), source, text, date) for text, date in read.items() if date]
        if unread := [text for text, date in read.items() if not date and not markers.is_usual(text)]:
            examples = f"{counted(len(unread), 'date')} such as {excerpt(unread[0])}"
            why = f"no year shows for sure in {examples}; write years with four digits, and words such as BEF or ABT"
            doubts.append(origins[source].left_unknown(source, why))
    return rows, doubts


def _read(origin: SourceInfo, texts: Sequence[str]) -> dict[str, Date | None]:
    layout = origin.layout
    if layout.has_literal_cells:
        style = Style(whole_years=True, bounds_are_included=layout.dialect == "gedcom7")
    else:
        style = dates.style_of_table(texts)
    # Format 1 has already decided on the years of its rows, which are `settled`.
    shortened = set() if layout.is_format_1 else dates.shortened_years(texts, whole_years=style.whole_years)
    return {text: None if text in shortened else dates.read(text, style) for text in texts}


def of_edits(edits: Iterable[Edit]) -> Iterator[Row]:
    for edit in edits:
        for field in _DATED:
            if (text := edit.fields.get(field)) and (date := dates.read(text, Style())):
                yield row(number_in(edit, field), None, text, date)


def unreadable_in(edits: Iterable[Edit]) -> Iterator[tuple[str, str]]:
    """The person and a warning, for each date in force that an older famsql accepted, and that today's does not."""
    latest = {(edit.person, field): edit for edit in edits for field in _DATED if field in edit.fields}
    for (person, field), edit in latest.items():
        if (text := edit.fields[field]) and not dates.read(text, Style()):
            yield person, f"edit {edit.number} ({edit.words}) has a date that famsql no longer reads, so set it again"


def number_in(edit: Edit, field: str) -> int:
    return -(len(_DATED) * edit.number + _DATED.index(field))
