"""An export, from first to last: choosing its people, and then writing views or the pedigree itself."""

from collections.abc import Sequence
from contextlib import nullcontext

from famsql import writers
from famsql.core.shared import computed_tables
from famsql.errors import OutputError
from famsql.export import branches, pedigree_files, view_files, withheld
from famsql.export.branches import Branch
from famsql.export.narrowed_views import Secrets, narrowed
from famsql.gedcom import export as gedcom
from famsql.gedcom.read import facts
from famsql.privacy import masking
from famsql.privacy.redaction import Redaction
from famsql.store.session import Session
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
    keep_notes: bool,
) -> list[str]:
    """Returns notes on what the files could not hold."""
    if not output:
        raise OutputError("Name the file or folder to export to with -o.")
    if keep_notes and not hide_living:
        raise OutputError("--keep-notes only applies with --hide-living. Add that, or leave it out to keep everything.")
    format = format or _BY_EXTENSION.get(writers.extension(output))
    if format in pedigree_files.FORMATS and names:
        raise OutputError(f"{format} holds the pedigree itself, and not a view. Leave out the view's name.")
    members = branches.members(session, branch, for_blup=format in pedigree_files.FOR_BLUP)
    is_whole = members is None and not hide_living
    chosen = [] if format in pedigree_files.FORMATS else view_files.chosen(session, names, is_whole=is_whole)
    computed_tables.provide(session, chosen)  # from the whole pedigree
    losses = Losses(pedigree_files.FORMATS.get(format or "", ""), lossy)
    secrets, gedcom_hiding = Secrets(), None
    if hide_living:
        session.refuse_if_too_large_to_fetch(or_a_group=False)
        masks = masking.masks_for_export(session)
        redaction = Redaction(
            withheld.names_of(session, masks), [*facts.EVENTS.values(), *facts.NO_MARRIAGE], keep_notes=keep_notes
        )
        secrets = withheld.secrets(session, masks, redaction)
        if format == "gedcom":
            gedcom_hiding = gedcom.what_to_hide(session, masks, redaction)
    with nullcontext(0) if is_whole else narrowed(session, members, secrets) as hidden:
        if hide_living:
            losses.notes.append(withheld.note_on_people(masks, hidden))
        if secrets.attributes or secrets.reworded:
            losses.notes.append(redaction.notice())
        if format == "gedcom":
            gedcom.write(session, output, gedcom_hiding, losses, is_branch=members is not None)
        elif format in pedigree_files.FORMATS:
            session.destinations.write_lines(pedigree_files.files(session, output, format, losses, header=header))
        else:
            request = view_files.ViewExport(
                chosen, output, format, header, is_default=not names, hide_living=hide_living
            )
            losses.notes += view_files.write(session, request)
    return list(dict.fromkeys(losses.notes))
