"""An export, from first to last: choosing its people, and then writing views or the pedigree itself."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

from famsql import writers
from famsql.errors import OutputError
from famsql.questions import computed, privacy
from famsql.questions.exporting import branches, gedcom, pedigrees, views
from famsql.questions.exporting.branches import Branch
from famsql.store.narrowing import Secrets, narrowed
from famsql.store.session import Session
from famsql.text import counted
from famsql.writers.pedigree import Losses

if TYPE_CHECKING:
    from famsql.writers.gedcom.hiding import Living

_BY_EXTENSION = {"ged": "gedcom", "fam": "plink"}


def export(
    session: Session,
    names: Sequence[str],
    output: str,
    format: str | None,
    branch: Branch,
    *,
    header: bool,
    lossy: bool,
    hide_living: bool,
    keep_notes: bool,
) -> list[str]:
    """Returns notes on what the files could not hold."""
    if not output:
        raise OutputError("Name the file or folder to export to with -o.")
    if keep_notes and not hide_living:
        raise OutputError("--keep-notes only applies with --hide-living. Add that, or leave it out to keep everything.")
    format = format or _BY_EXTENSION.get(writers.extension(output))
    if format in pedigrees.FORMATS and names:
        raise OutputError(f"{format} holds the pedigree itself, and not a view. Leave out the view's name.")
    members = branches.members(session, branch, for_blup=format in pedigrees.FOR_BLUP)
    is_whole = members is None and not hide_living
    chosen = [] if format in pedigrees.FORMATS else views.chosen(session, names, is_whole=is_whole)
    computed.provide(session, chosen)  # from the whole pedigree
    secrets, hiding = _of_the_living(session, format) if hide_living else (Secrets(), None)
    losses = Losses(pedigrees.FORMATS.get(format or "", ""), lossy)
    with nullcontext(0) if is_whole else narrowed(session, members, secrets) as hidden:
        losses.notes += [f"Hid {counted(hidden, 'person', 'people')} who may be alive."] * hide_living
        losses.notes += ["Left out others' attributes and places that may name them."] * bool(secrets.texts)
        if format == "gedcom":
            gedcom.write(session, output, hiding, losses, is_branch=members is not None)
        elif format in pedigrees.FORMATS:
            pedigrees.write(session, pedigrees.files(session, output, format, losses, header=header))
        else:
            losses.notes += views.write(session, chosen, output, format, header)
    return losses.notes


def _of_the_living(session: Session, format: str | None) -> tuple[Secrets, "Living | None"]:
    """What the views must leave out, and what a GEDCOM's own lines must."""
    session.engine.admit_everyone(or_a_group=False)
    living = privacy.living(session)
    names = privacy.names_of(session, living)
    secrets = Secrets(living, privacy.mentioning_texts(session, living, names))
    return secrets, gedcom.hiding(session, living, names) if format == "gedcom" else None
