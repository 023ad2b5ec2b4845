"""The whole of an export: choose the people, hide the living if asked, and write views or the pedigree itself."""

from contextlib import nullcontext

from famsql import writers
from famsql.core.shared import computed_tables
from famsql.errors import OutputError
from famsql.export import branches, pedigree_files, view_files, withheld
from famsql.export.narrowed_views import Withheld, narrowed
from famsql.export.pedigree_files import SelfingsAndGroups
from famsql.export.request import ExportRequest
from famsql.gedcom.read import facts
from famsql.privacy import masking
from famsql.privacy.redaction import Hiding, Redaction
from famsql.sql import catalog
from famsql.store.session import Session
from famsql.writers.losses import Losses

_BY_EXTENSION = {"ged": "gedcom", "fam": "plink"}


def export(session: Session, request: ExportRequest) -> list[str]:
    """Export some views, or the pedigree itself, and return notes on what the files could not hold."""
    request = _checked(request)
    format, is_pedigree = request.format or "", request.format in pedigree_files.FORMATS
    members = branches.members(session, request.branch, for_blup=format in pedigree_files.FOR_BLUP)
    is_whole = members is None and not request.hide_living
    views = [] if is_pedigree else view_files.resolve_names(session, request.views, is_whole=is_whole)
    # Coefficients and generations come from the whole pedigree. `levels` must not: its paths name people.
    computed_tables.define_views(session, set(views) - {"levels"})
    losses = Losses(pedigree_files.FORMATS.get(format, ""), request.lossy)
    hiding = _plan_hiding(session, format, keep_notes=request.keep_notes) if request.hide_living else None
    to_withhold = withheld.collect(session, hiding.masks, hiding.redaction) if hiding else Withheld()
    is_for_genetics = is_pedigree and format != "gedcom"
    genetics = SelfingsAndGroups.of(session, request) if is_for_genetics else SelfingsAndGroups({}, {})
    with nullcontext(0) if is_whole else narrowed(session, members, to_withhold) as hidden_count:
        if hiding:
            losses.notes.append(withheld.note_on_people(hiding.masks, hidden_count))
            if to_withhold.attributes or to_withhold.reworded:
                losses.notes.append(hiding.redaction.notice())
        if format == "gedcom":
            from famsql.gedcom import export as gedcom

            gedcom.write(session, request.output, hiding, losses, is_branch=members is not None)
        elif is_for_genetics:
            session.destinations.write_lines(pedigree_files.files(session, request, genetics, losses))
        else:
            losses.notes += view_files.write(session, views, request)
    return list(dict.fromkeys(losses.notes))


def _checked(request: ExportRequest) -> ExportRequest:
    """Return the request with any pedigree format that its extension implies. Raise if its options do not fit."""
    if not request.output:
        raise OutputError("Name the file or folder to export to with -o.")
    if request.keep_notes and not request.hide_living:
        raise OutputError("--keep-notes only applies with --hide-living. Add that, or leave it out to keep everything.")
    format = request.format or _BY_EXTENSION.get(writers.extension(request.output))
    if format in pedigree_files.FORMATS and request.views:
        raise OutputError(f"{format} holds the pedigree itself, and not a view. Leave out the view's name.")
    if request.groups and format not in pedigree_files.FOR_BLUP:
        raise OutputError("--groups is for files for BLUP. Add --format pedigree, blupf90 or ainverse.")
    return request._replace(format=format)


def _plan_hiding(session: Session, format: str, *, keep_notes: bool) -> Hiding:
    """Work out whom and what --hide-living hides. This must see the whole pedigree, before the views are narrowed."""
    session.refuse_if_too_large_to_fetch(suggest_group=False)
    masks = masking.masks_for_export(session)
    standard_events = [*facts.EVENTS.values(), *facts.NO_MARRIAGE]
    redaction = Redaction(withheld.index_names(session, masks), standard_events, keep_notes=keep_notes)
    couples = session.engine.rows(catalog.rows_of("couples")) if format == "gedcom" else []
    return Hiding(masks, redaction, {frozenset((one, other)): kind for one, other, kind, _ in couples})
