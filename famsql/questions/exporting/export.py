"""An export, from first to last: choosing its people, and then writing views or the pedigree itself."""

from collections.abc import Sequence
from contextlib import nullcontext

from famsql import writers
from famsql.errors import OutputError
from famsql.questions import computed, privacy
from famsql.questions.exporting import branches, gedcom, pedigrees, views
from famsql.questions.exporting.branches import Branch
from famsql.store.narrowing import narrowed
from famsql.store.session import Session
from famsql.text import counted
from famsql.writers.pedigree import Losses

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
) -> list[str]:
    """Returns notes on what the files could not hold."""
    if not output:
        raise OutputError("Name the file or folder to export to with -o.")
    format = format or _BY_EXTENSION.get(writers.extension(output))
    if format in pedigrees.FORMATS and names:
        raise OutputError(f"{format} holds the pedigree itself, and not a view. Leave out the view's name.")
    members = branches.members(session, branch)
    is_whole = members is None and not hide_living
    chosen = [] if format in pedigrees.FORMATS else views.chosen(session, names, is_whole=is_whole)
    computed.provide(session, chosen)  # from the whole pedigree
    living = privacy.living(session) if hide_living else {}
    masks = {id: person.id for id, person in living.items()}
    withheld = privacy.mentioning_cells(session, living) if living else []
    losses = Losses(pedigrees.FORMATS.get(format or "", ""), lossy)
    with nullcontext(0) if is_whole else narrowed(session, members, masks, withheld) as hidden:
        losses.notes += [f"Hid {counted(hidden, 'person', 'people')} who may be alive."] * hide_living
        losses.notes += ["Left out the attributes of others that may name them."] * bool(withheld)
        if format == "gedcom":
            gedcom.write(session, output, living if hide_living else None, losses, is_branch=members is not None)
        elif format in pedigrees.FORMATS:
            pedigrees.write(session, pedigrees.files(session, output, format, losses))
        else:
            losses.notes += views.write(session, chosen, output, format, header)
    return losses.notes
