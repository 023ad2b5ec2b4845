"""The pedigree itself, in other programs' formats."""

from collections.abc import Iterable, Mapping

from famsql.files.replacing import writing_locally
from famsql.model import Link, Person
from famsql.readers import markers
from famsql.sql import catalog
from famsql.store.session import Session
from famsql.writers import breeding, phenotypes
from famsql.writers.pedigree import Losses

FORMATS = {"gedcom": "GEDCOM", "plink": "PLINK", "blupf90": "BLUPF90"}
Files = Mapping[str, Iterable[str]]  # the lines of each


def everyone(session: Session) -> tuple[dict[str, Person], list[Link]]:
    people = {row[0]: Person(*row) for row in session.ask("everyone_with_family")}
    rows = session.engine.rows(catalog.rows_of("parents").order_by("child, parent, role, kind"))
    return people, [Link(child, parent, kind, role=role) for child, parent, role, kind in rows]


def files(session: Session, output: str, format: str, losses: Losses) -> Files:
    people, links = everyone(session)
    if format == "plink":
        unknowns = (*markers.WORDS, *markers.NUMBERS)
        coded = phenotypes.coded(_phenotypes(session, losses), losses)
        return {output: breeding.plink(people, links, coded, losses, unknowns, session.metadata.ids_by_family)}
    lines, key = breeding.blupf90(people, links, losses)
    losses.notes.append(f"The key from numbers to ids is {output}.key.")
    return {output: lines, f"{output}.key": [key]}


def _phenotypes(session: Session, losses: Losses) -> phenotypes.Column:
    titles = [title for (title,) in session.ask("attribute_titles")]
    chosen = phenotypes.titles_among(titles, session.metadata.phenotypes, losses)
    return [(title, id, value) for title in chosen for id, value in session.ask("attribute_values", attribute=title)]


def write(session: Session, files: Files) -> None:
    with session.destinations.files(*files) as drafts:
        for draft, content in zip(drafts, files.values(), strict=True):
            with writing_locally(draft) as path, path.open("w", encoding="utf-8", newline="") as file:
                file.writelines(content)
