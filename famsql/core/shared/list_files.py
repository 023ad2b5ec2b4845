"""Read the people in a file given to --among, --with or --pairs, working out which of its columns hold them."""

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


def people(session: Session, name: str, per_row: int, options: Options) -> list[str]:
    """Return the ids or names in the file, which has `per_row` people in each row, as one flat list."""
    listings = lists.read(name, options, session.engine)
    session.destinations.protect(listing.source.place for listing in listings)
    return [person for listing in listings if listing.rows for person in _people_in(session, listing, per_row)]


def _people_in(session: Session, listing: Listing, per_row: int) -> list[str]:
    records = listing.lines if per_row == 1 and _is_one_person_a_line(session, listing) else listing.rows
    rows = [_cells(listing, record) for record in records]
    has_header = lists.could_be_header(rows[0]) and not any(id_lookup.exists(session, cell) for cell in rows[0])
    header = rows[0] if has_header else ()
    first = 1 if has_header else 0
    picks = _choose_columns(session, listing, header, rows[first:][:_ROWS_TRIED], per_row)
    width = len(trimmed(rows[0]))
    for (line, _), row in zip(records[first:], rows[first:], strict=True):
        if len(trimmed(row)) > max(width, len(header)) or not all(_cell(row, pick) for pick in picks):
            flaw = f"{counted(len(trimmed(row)), 'cell')} where {max(width, per_row)} belong"
            flaw = "a person is missing" if len(trimmed(row)) == max(width, per_row) else flaw
            raise listing.source.refusal(f"line {line}: {flaw}, in {excerpt(' | '.join(row))}; check its separators.")
    return [_person(session, row, pick) for row in rows[first:] for pick in picks]


def _cells(listing: Listing, record: Record) -> list[str]:
    line, cells = record
    if isinstance(cells, str):
        raise listing.source.refusal(f"line {line}: {cells}.")
    return cells


def _is_one_person_a_line(session: Session, listing: Listing) -> bool:
    """Whether to take each line whole, because its spaces or commas belong to a name and separate no columns."""
    lines = [cells for _, cells in listing.lines[:_ROWS_TRIED]]
    rows = [cells for _, cells in listing.rows[:_ROWS_TRIED]]
    if any(isinstance(cells, str) or len(trimmed(cells)) > 1 for cells in lines):
        return False
    if any(isinstance(cells, str) for cells in rows):
        return True
    divided = [line[0] for line, row in zip(lines, rows, strict=False) if len(trimmed(row)) > 1]
    return any(id_lookup.is_named(session, line) for line in divided[:_NAMES_TRIED])


def _cell(row: Sequence[str], pick: Pick) -> str:
    return row[pick.column] if pick.column < len(row) else ""


def _person(session: Session, row: Sequence[str], pick: Pick) -> str:
    if pick.family is not None and session.metadata.ids_by_family:
        return f"{row[pick.family]}/{_cell(row, pick)}"
    return _cell(row, pick)


def _choose_columns(session: Session, listing: Listing, header: Sequence[str], rows: Rows, per_row: int) -> list[Pick]:
    """Choose the columns that hold people: by their titles, or else by which of them name the most known people."""
    width = max((len(trimmed(row)) for row in rows), default=0)
    titled = lists.picks_by_title(header, per_row)
    if len(titled) == per_row:
        return list(titled)
    if width <= per_row:
        return [Pick(index) for index in range(per_row)]
    if per_row == 2:
        choices = [[Pick(0), Pick(1)], [Pick(1), Pick(2)]]
        if width > 3:
            choices.append([Pick(1, family=0), Pick(3, family=2)])
    elif header:
        choices = [[pick] for pick in titled or map(Pick, range(width))]
    else:
        choices = [[Pick(0)], [Pick(1, family=0)]]  # the second is PLINK's keep list
    entries = [[_person(session, row, pick) for row in rows for pick in choice] for choice in choices]
    families = {id: person.family for id, person in fetch.people(session, chain(*entries)).items()}

    def score(index: int) -> tuple[bool, int]:
        picks = [(row, pick) for row in rows for pick in choices[index]]
        known = [(person, *at) for person, at in zip(entries[index], picks, strict=True) if person in families]
        in_their_families = all(pick.family is not None and families[id] == row[pick.family] for id, row, pick in known)
        return bool(known) and in_their_families, len(known) if per_row == 2 else len({id for id, *_ in known})

    best, *others = sorted(range(len(choices)), key=score, reverse=True)
    if score(best)[1] and any(score(other) == score(best) and entries[other] != entries[best] for other in others):
        wanted = "ID" if per_row == 1 else "ID1 and ID2"
        raise listing.source.refusal(f"has people in several columns. Give it a header that calls the right {wanted}.")
    return choices[best]
