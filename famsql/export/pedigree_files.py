"""Export the pedigree in the formats of genetics programs: PLINK, BLUPF90, a pedigree table or the inverse matrix."""

from collections.abc import Iterable, Mapping, Sequence

from famsql.core.shared import fetch
from famsql.genetics import twins
from famsql.genetics.formats import blup, pedigree_tables, phenotypes
from famsql.readers import markers
from famsql.store.session import Session
from famsql.text import first_few
from famsql.writers.pedigree import Losses, birth_couples
from famsql.writers.text import format_delimited

FORMATS = {  # the formats of a whole pedigree, and what messages call each; famsql.gedcom writes the first
    "gedcom": "GEDCOM",
    "plink": "PLINK",
    "blupf90": "BLUPF90",
    "pedigree": "A pedigree table",
    "ainverse": "The matrix",
}
FOR_BLUP = ("blupf90", "pedigree", "ainverse")  # for breeding-value programs, which need everyone's ancestors
Files = Mapping[str, Iterable[str]]  # the lines of each file, by its name


def files(session: Session, output: str, format: str, losses: Losses, *, header: bool) -> Files:
    """Return the files to write for any of FORMATS but gedcom, and record in `losses` what they cannot hold."""
    if format == "ainverse":
        return _with_key_file(output, *blup.inverse_matrix(session), losses)
    people, links = fetch.whole_pedigree(session)
    if identical := twins.identical_twin_ids(session):
        losses.notes.append(f"The file cannot say that these are identical twins: {first_few(identical)}.")
    if format == "plink":
        unknowns = (*markers.WORDS, *markers.NUMBERS)
        coded = phenotypes.encode(_phenotypes(session, losses), losses)
        return {output: pedigree_tables.plink(people, links, coded, losses, unknowns, session.metadata.ids_by_family)}
    couples, ids = birth_couples(links, people, losses), blup.parents_first(session)
    if format == "blupf90":
        return _with_key_file(output, ids, pedigree_tables.blupf90(couples, ids), losses)
    if ambiguous_ids := [id for id in ids if markers.is_common_marker(id)]:
        losses.notes.append(f"Other programs may take these ids for unknown parents: {first_few(ambiguous_ids)}.")
    return {output: [pedigree_tables.table(couples, ids, header)]}


def _with_key_file(output: str, ids: Sequence[str], lines: Iterable[str], losses: Losses) -> Files:
    losses.notes.append(f"The key from numbers to ids is {output}.key.")
    return {output: lines, f"{output}.key": [format_delimited([("number", "id"), *enumerate(ids, 1)], "\t")]}


def _phenotypes(session: Session, losses: Losses) -> phenotypes.Column:
    titles = [title for (title,) in session.ask("core/attribute_titles")]
    chosen = phenotypes.titles_among(titles, session.metadata.phenotypes, losses)
    return [
        (title, id, value) for title in chosen for id, value in session.ask("export/attribute_values", attribute=title)
    ]
