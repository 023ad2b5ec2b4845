"""PLINK's .fam and .ped without a header. With one, they are person tables that have a family column."""

from collections.abc import Iterator, Sequence

from famsql.readers.grid import readable, usual_width
from famsql.readers.lines import split, text_lines
from famsql.readers.options import WHITE_SPACE, Options
from famsql.readers.sources import Source
from famsql.readers.table import Comment, Layout, Record, Table, fitted
from famsql.readers.values import sex

_ROLES = ("family", "id", "father", "mother", "sex", "attribute")
_TITLES = ("FID", "IID", "PAT", "MAT", "SEX", "phenotype")


def headerless(source: Source, head: Sequence[str], options: Options) -> Table | None:
    if source.suffix not in (".fam", ".ped", ".psam") or options.columns or options.delimiter not in (None, " ", "\t"):
        return None
    is_ped = source.suffix == ".ped"
    delimiter = options.delimiter or WHITE_SPACE
    most_cells = len(_ROLES) if is_ped else -1  # a .ped goes on with genotypes
    rows = readable(split(head, delimiter, most_cells=most_cells))
    data = [row for row in rows if not isinstance(row[1], Comment)]
    width = min(usual_width(data), len(_ROLES)) if is_ped else usual_width(data)
    if width not in ((6,) if is_ped else (5, 6)):
        return None
    # Trios are often called child, father and mother, so it is the sex column that tells a header from a row.
    has_header = options.header is None and sex("".join(data[0][1][4:5])) is None
    if options.header or has_header:
        return None
    # Breeders call their own tables .ped too. There the second column is a sire, who can be 0.
    if is_ped and any(cells[1:2] == ["0"] for _, cells in data):
        return None
    layout = Layout(_ROLES[:width], _TITLES[:width], plink=True)

    def records() -> Iterator[Record]:
        with source.path().open("rb") as file:
            cut = split(text_lines(file, source, options.encoding), delimiter, most_cells=most_cells)
            yield from fitted(((line, _without_genotypes(cells) if is_ped else cells) for line, cells in cut), layout)

    return Table(source, "PLINK, no header, so the first row is data", layout, records)


def _without_genotypes(cells: list[str] | str) -> list[str] | str:
    return cells if isinstance(cells, str | Comment) else cells[: len(_ROLES)]
