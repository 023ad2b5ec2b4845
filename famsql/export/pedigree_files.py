"""Export the pedigree in the formats of genetics programs: PLINK, BLUPF90, a pedigree table or the inverse matrix."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple, Self

from famsql.core.shared import fetch
from famsql.errors import QueryError
from famsql.export.request import ExportRequest
from famsql.genetics import selfings, twins, unknown_parents
from famsql.genetics.formats import blup, parent_groups, pedigree_tables, phenotypes
from famsql.genetics.formats.parent_groups import ParentGroups
from famsql.genetics.selfings import Selfings
from famsql.genetics.unknown_parents import UnknownParent
from famsql.readers import markers
from famsql.store.session import Session
from famsql.text import first_few
from famsql.writers.losses import Losses
from famsql.writers.parent_slots import birth_couples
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


class SelfingsAndGroups(NamedTuple):
    """What the files need beside the links. It is read before an export narrows the views, which would hide it."""

    selfed: Selfings
    groups: Mapping[int, Sequence[UnknownParent]]  # by the number of the animal whose parents they are

    @classmethod
    def of(cls, session: Session, request: ExportRequest) -> Self:
        groups = {}
        # Without --groups, they serve only for a note, which is no reason to refuse an older store.
        with nullcontext() if request.groups else suppress(QueryError):
            groups = unknown_parents.genetic_groups(session) if request.format in FOR_BLUP else {}
        return cls(selfings.of_everyone(session), groups)


def files(session: Session, request: ExportRequest, genetics: SelfingsAndGroups, losses: Losses) -> Files:
    """Return the files to write for any of FORMATS but gedcom, and record in `losses` what they cannot hold."""
    output, format = request.output, request.format
    groups = _groups_to_write(session, genetics, losses, with_groups=request.groups)
    if format == "ainverse":
        return _with_key_file(output, *blup.inverse_matrix(session, genetics.selfed, groups), losses)
    if selfed_lines := genetics.selfed and fetch.numbered_people(session, fetch.by_numbers(session, genetics.selfed)):
        ids = sorted(line.id for line in selfed_lines.values())
        losses.notes.append(f"The file cannot say that these lines were selfed after their cross: {first_few(ids)}.")
    people, links = fetch.whole_pedigree(session)
    if identical := twins.identical_twin_ids(session):
        losses.notes.append(f"The file cannot say that these are identical twins: {first_few(identical)}.")
    if format == "plink":
        unknowns = (*markers.WORDS, *markers.NUMBERS)
        coded = phenotypes.encode(_phenotypes(session, losses), losses)
        return {output: pedigree_tables.plink(people, links, coded, losses, unknowns, session.metadata.ids_by_family)}
    couples, ids = parent_groups.as_parents(birth_couples(links, people, losses), groups), blup.parents_first(session)
    if format == "blupf90":
        names = parent_groups.names(groups)
        return _with_key_file(output, [*ids, *names], pedigree_tables.blupf90(couples, ids, names), losses)
    if ambiguous_ids := [id for id in ids if markers.is_common_marker(id)]:
        losses.notes.append(f"Other programs may take these ids for unknown parents: {first_few(ambiguous_ids)}.")
    return {output: [pedigree_tables.table(couples, ids, request.header)]}


def _groups_to_write(
    session: Session, genetics: SelfingsAndGroups, losses: Losses, *, with_groups: bool
) -> ParentGroups:
    groups = parent_groups.of_exported_animals(session, genetics.groups)
    if with_groups:
        parent_groups.report_contradictions(groups, losses)
        if not groups:
            losses.notes.append("No unknown parent has a group, which is a negative number or a word of --missing.")
        return groups
    if names := parent_groups.names(groups):
        left_out = f"The file leaves out these groups of unknown parents: {first_few(names)}."
        losses.notes.append(f"{left_out} Add --groups to keep them.")
    return {}


def _with_key_file(output: str, ids: Sequence[str], lines: Iterable[str], losses: Losses) -> Files:
    losses.notes.append(f"The key from numbers to ids is {output}.key.")
    return {output: lines, f"{output}.key": [format_delimited([("number", "id"), *enumerate(ids, 1)], "\t")]}


def _phenotypes(session: Session, losses: Losses) -> phenotypes.Column:
    titles = [title for (title,) in session.ask("core/attribute_titles")]
    chosen = phenotypes.titles_among(titles, session.metadata.phenotypes, losses)
    columns = {title: session.ask("export/attribute_values", attribute=title) for title in chosen}
    return [(title, id, value) for title, column in columns.items() for id, value in column]
