"""Read PLINK's .fam, .ped and .psam files that have no header. With one, they are read as ordinary delimited text."""

import re
from collections.abc import Iterator, Sequence

from famsql import limits
from famsql.readers.headers.grid import data_rows, usual_width
from famsql.readers.options import WHITE_SPACE, Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Comment, Layout, Record, Table, fitted
from famsql.readers.text.lines import split, text_lines
from famsql.readers.values import sex

_ROLES = ("family", "id", "father", "mother", "sex", "attribute")
_TITLES = ("FID", "IID", "PAT", "MAT", "SEX", "phenotype")
_SEX = _ROLES.index("sex")


def headerless(source: SourceFile, head: Sequence[str], options: Options) -> Table | None:
    """Return the file as a PLINK table, or None if it has a header or is not PLINK."""
    if source.suffix not in (".fam", ".ped", ".psam") or options.columns or options.delimiter not in (None, " ", "\t"):
        return None
    is_ped = source.suffix == ".ped"
    delimiter = options.delimiter or ("\t" if _is_tab_separated(head) else WHITE_SPACE)
    most_cells = len(_ROLES) if is_ped else -1  # a .ped goes on with genotypes
    data = data_rows(split(head, delimiter, most_cells=most_cells))
    least_width = len(_ROLES) if is_ped else len(_ROLES) - 1  # a .fam may lack its phenotype
    width = min(usual_width(data), len(_ROLES)) if is_ped else usual_width(data)
    # Trios are often called child, father and mother, so it is the sex column that tells a header from a row.
    if width < least_width or options.header or not (options.header is False or _has_sex(data[0][1])):
        return None
    # Breeders call their own tables .ped too. There the second column is a sire, who can be 0.
    if is_ped and any(cells[1:2] in (["0"], [""]) for _, cells in data):
        return None
    further = range(2, width - _SEX)  # some programs add phenotypes to a .fam
    role = "attribute" if len(further) < limits.ATTRIBUTE_COLUMNS else None
    titles = (*_TITLES[:width], *(f"phenotype {number}" for number in further))
    layout = Layout((*_ROLES[:width], *[role] * len(further)), titles, dialect="plink")

    def records() -> Iterator[Record]:
        with source.local_path.open("rb") as file:
            cut = split(text_lines(file, source, options.encoding), delimiter, most_cells=most_cells)
            yield from fitted(((line, _without_genotypes(cells) if is_ped else cells) for line, cells in cut), layout)

    return Table("PLINK, no header, so the first row is data", layout, records)


def _has_sex(cells: Sequence[str]) -> bool:
    """Whether a row has a sex in PLINK's column for it. PLINK takes any other digit for an unknown sex."""
    cell = "".join(cells[_SEX : _SEX + 1])
    return len(cells) > _SEX and (sex(cell) is not None or re.fullmatch(r"\d?", cell) is not None)


def _is_tab_separated(head: Sequence[str]) -> bool:
    """Whether each tab is a separator, so that a cell may be empty. Tabs that only align columns vary in number."""
    rows = [cells for _, cells in data_rows(split(head, "\t"))]
    return len({len(cells) for cells in rows}) == 1 and all(all(cells[:2]) and _has_sex(cells) for cells in rows)


def _without_genotypes(cells: list[str] | str) -> list[str] | str:
    return cells if isinstance(cells, str | Comment) else cells[: len(_ROLES)]
