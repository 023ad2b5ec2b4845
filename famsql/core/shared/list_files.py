"""The people in a list file. Where it has several columns, the store shows which of them hold people."""

from collections.abc import Sequence
from itertools import chain

from famsql.core.shared import fetch, id_lookup
from famsql.readers import lists
from famsql.readers.lists import Listing, Pick
from famsql.readers.options import Options
from famsql.readers.table import Record, trimmed
from famsql.store.session import Session
from famsql.text import counted, excerpt

_ROWS_TRIED = 1_000
_NAMES_TRIED = 5

Rows = Sequence[Sequence[str]]


def people(session: Session, name: str, in_a_row: int, options: Options) -> list[str]:
    """What the file calls them, row after row."""
    listings = lists.read(name, options, session.engine)
    session.destinations.protect(listing.source.place for listing in listings)
    return [person for listing in listings if listing.rows for person in _people_in(session, listing, in_a_row)]


def _people_in(session: Session, listing: Listing, in_a_row: int) -> list[str]:
    records = listing.lines if in_a_row == 1 and _is_one_person_a_line(session, listing) else listing.rows
    rows = [_cells(listing, record) for record in records]
    has_header = lists.could_be_header(rows[0]) and not any(id_lookup.exists(session, cell) for cell in rows[0])
    header = rows[0] if has_header else ()
    picks = _picks(session, listing, header, rows[has_header:][:_ROWS_TRIED], in_a_row)
    width = len(trimmed(rows[0]))
    for (line, _), row in list(zip(records, rows, strict=True))[has_header:]:
        if len(trimmed(row)) > max(width, len(header)) or not all(
            any(row[pick.column : pick.column + 1]) for pick in picks
        ):
            said = f"{counted(len(trimmed(row)), 'cell')} where {max(width, in_a_row)} belong"
            raise listing.source.refusal(f"line {line}: {said}, in {excerpt(' | '.join(row))}; check its separators.")
    return [_person(session, row, pick) for row in rows[has_header:] for pick in picks]


def _cells(listing: Listing, record: Record) -> list[str]:
    line, cells = record
    if isinstance(cells, str):
        raise listing.source.refusal(f"line {line}: {cells}.")
    return cells


def _is_one_person_a_line(session: Session, listing: Listing) -> bool:
    lines = [cells for _, cells in listing.lines[:_ROWS_TRIED]]
    rows = [cells for _, cells in listing.rows[:_ROWS_TRIED]]
    if any(isinstance(cells, str) or len(trimmed(cells)) > 1 for cells in lines):
        return False
    if any(isinstance(cells, str) for cells in rows):
        return True
    divided = [line[0] for line, row in zip(lines, rows, strict=False) if len(trimmed(row)) > 1]
    return any(id_lookup.is_named(session, line) for line in divided[:_NAMES_TRIED])


def _person(session: Session, row: Sequence[str], pick: Pick) -> str:
    person = "".join(row[pick.column : pick.column + 1])
    is_scoped = pick.family is not None and session.metadata.ids_by_family
    return f"{row[pick.family or 0]}/{person}" if is_scoped else person


def _picks(session: Session, listing: Listing, header: Sequence[str], rows: Rows, in_a_row: int) -> Sequence[Pick]:
    width = max((len(trimmed(row)) for row in rows), default=0)
    titled = lists.picks_by_title(header, in_a_row)
    if len(titled) == in_a_row:
        return titled
    if width <= in_a_row:
        return [Pick(number) for number in range(in_a_row)]
    if in_a_row == 2:
        choices = [[Pick(0), Pick(1)], [Pick(1), Pick(2)], *[[Pick(1, 0), Pick(3, 2)]] * (width > 3)]
    elif header:
        choices = [[pick] for pick in titled or map(Pick, range(width))]
    else:
        choices = [[Pick(0)], [Pick(1, 0)]]  # the second is PLINK's keep list
    said = [[_person(session, row, pick) for row in rows for pick in choice] for choice in choices]
    families = {id: one.family for id, one in fetch.people(session, chain(*said)).items()}

    def fit(number: int) -> tuple[bool, int]:
        picks = [(row, pick) for row in rows for pick in choices[number]]
        known = [(person, *at) for person, at in zip(said[number], picks, strict=True) if person in families]
        in_their_families = all(pick.family is not None and families[id] == row[pick.family] for id, row, pick in known)
        return bool(known) and in_their_families, len(known) if in_a_row == 2 else len({id for id, *_ in known})

    best, *others = sorted(range(len(choices)), key=fit, reverse=True)
    if fit(best)[1] and any(fit(other) == fit(best) and said[other] != said[best] for other in others):
        wanted = "ID" if in_a_row == 1 else "ID1 and ID2"
        raise listing.source.refusal(f"has people in several columns. Give it a header that calls the right {wanted}.")
    return choices[best]
