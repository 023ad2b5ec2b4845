"""Checking the arguments of the command `edit`, and turning them into an `Edit`, which names people by id."""

import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from famsql import limits
from famsql.core.shared import fetch, groups, id_lookup
from famsql.core.shared.groups import People
from famsql.errors import InputError, PersonError
from famsql.model import FACTS, KINDS, SPOUSE_SEPARATOR, Edit
from famsql.readers import dates, markers, values
from famsql.readers.headers import couples
from famsql.readers.headers.titles import role_of
from famsql.sql.query import Query
from famsql.store.session import Session
from famsql.store.tables import Tables
from famsql.text import cell_text, excerpt, first_few, matching_title, printable

USAGE = {
    "link": "CHILD PARENT",
    "unlink": "CHILD PARENT",
    "set": "PERSON FIELD=VALUE...",
    "merge": "KEEP DUPLICATE",
    "remove": "PERSON",
    "undo": "[NUMBER]",
}


class EditRequest(NamedTuple):
    action: str
    arguments: Sequence[object]
    role: str | None = None
    kind: str | None = None
    skip_errors: bool = False
    pairs: People | None = None
    encoding: str | None = None  # of the file `pairs`

    def checked(self) -> "EditRequest":
        """Return the request, or raise if its arguments and options do not fit its action."""
        if self.action not in USAGE:
            raise InputError(f"There is no edit {excerpt(str(self.action))}. Choose from {', '.join(USAGE)}.")
        given = len(self.arguments)
        if self.pairs is not None and (self.action != "merge" or given):
            raise InputError("--pairs takes the place of KEEP and DUPLICATE. Write `famsql edit merge --pairs FILE`.")
        if self.encoding and self.pairs is None:
            raise InputError("--encoding is for the file of --pairs. Leave it out.")
        fits = {"set": given > 1, "remove": given == 1, "undo": given < 2}.get(self.action, given == 2)
        if self.pairs is None and not fits:
            raise InputError(f"Write `famsql edit {self.action} {USAGE[self.action]}`, with quotes around any spaces.")
        if (self.role or self.kind) and self.action != "link":
            raise InputError("--role and --kind are for `edit link` alone. Leave them out.")
        if self.skip_errors and self.action != "undo" and self.pairs is None:
            raise InputError("--skip-errors is for `edit undo` and `edit merge --pairs` alone. Leave it out.")
        return self


def to_undo(request: EditRequest, edits: Sequence[Edit]) -> Edit:
    """Return the edit with the number that was asked for, or else the latest."""
    if not edits:
        raise InputError("There is no edit to undo.")
    for edit in edits[::-1]:
        if [str(edit.number)] == list(map(str, request.arguments)) or not request.arguments:
            return edit
    numbers = first_few([str(edit.number) for edit in edits], 20)
    raise InputError(f"There is no edit {excerpt(str(request.arguments[0]))}. The view `edits` has {numbers}.")


def new_edits(session: Session, request: EditRequest, edits: Sequence[Edit]) -> list[Edit]:
    """Return the edit that is asked for, or one for each pair to merge, with a number after those of `edits`."""
    number = max((edit.number for edit in edits), default=0) + 1
    if request.pairs is None:
        return [_new_edit(session, number, request, edits)]
    kept_ids = Tables(session.engine).duplicates()  # so that a list may name someone who has been merged since
    ids = groups.ids_in_list(session, request.pairs, 2, request.encoding, renamed=kept_ids)
    pairs = dict.fromkeys(pair for pair in zip(ids[::2], ids[1::2], strict=True) if pair[0] != pair[1])
    if not pairs:
        raise InputError("Each of these pairs is one person already, so there is nothing to merge.")
    return [Edit(number, "merge", keep, duplicate, part=part) for part, (keep, duplicate) in enumerate(pairs)]


def _new_edit(session: Session, number: int, request: EditRequest, edits: Sequence[Edit]) -> Edit:
    first, *rest = request.arguments
    people = [first] if request.action == "set" else request.arguments
    typed = [id_lookup.clean_input(cell_text(word)) for word in people]
    _refuse_hidden_ids(session, typed, edits)
    if request.action == "link":
        return _new_link(session, number, typed, request)
    edit = Edit(number, request.action, id_lookup.resolve(session, typed[0]))
    if request.action == "set":
        return _with_spouses(session, edit._replace(fields=_parse_fields(session, rest)))
    if request.action == "remove":
        return edit
    edit = edit._replace(other=id_lookup.resolve(session, typed[1]))
    if request.action == "merge" and edit.person == edit.other:
        raise InputError(f"Both are {printable(edit.person)}. Name the id to keep, and then its duplicate.")
    if request.action == "unlink" and not (_has_link(session, edit) or _is_set_aside(session, edit)):
        child, parent = map(printable, edit.people)
        swapped = _has_link(session, edit._replace(person=str(edit.other), other=edit.person))
        advice = "Name the child first." if swapped else "The view `parents` lists the links."
        raise InputError(f"{parent} is not a parent of {child}. {advice}")
    return edit


def _with_spouses(session: Session, edit: Edit) -> Edit:
    """Return the edit with the ids of any spouses that it sets, who must be in the store."""
    spouses = {
        title: [id_lookup.resolve(session, word) for word in text.split(SPOUSE_SEPARATOR)]
        for title, text in edit.fields.items()
        if text and _gives_couples(session, title) and not markers.is_common_marker(text)
    }
    if any(edit.person in ids for ids in spouses.values()):
        raise InputError(f"{printable(edit.person)} cannot be their own spouse.")
    return edit.with_spouses(spouses)


def _gives_couples(session: Session, title: str) -> bool:
    tables = session.metadata.cell_tables
    columns = [(table, slot) for table in tables for slot, own in table.attributes.items() if own == title]
    is_spouse = [slot in table.layout.spouses for table, slot in columns]
    return session.metadata.is_family and (any(is_spouse) if is_spouse else couples.names_a_spouse(title))


def _refuse_hidden_ids(session: Session, typed: Sequence[str], edits: Sequence[Edit]) -> None:
    """Raise for an id that an edit has removed or merged away, even if no source has that id at present."""
    for edit in reversed(edits):
        id = edit.people[-1]
        if edit.action in ("merge", "remove") and id in typed and not id_lookup.exists(session, id):
            what = "removed. To bring them back,"
            if edit.action == "merge":
                what = f"merged into {printable(edit.person)}. Use that id, or"
            raise PersonError(f"{excerpt(id)} was {what} run `famsql edit undo {edit.number}`.")


def _links_of(session: Session, child: str) -> dict[str, tuple[str | None, str]]:
    """Return the role and kind of each of the child's parents."""
    return {link.parent: (link.role, link.kind) for link in fetch.links_to_parents(session, [child])}


def _has_link(session: Session, edit: Edit) -> bool:
    return edit.other in _links_of(session, edit.person)


def _is_set_aside(session: Session, edit: Edit) -> bool:
    stored = {"statements": Tables.statements, "hidden": Tables.hidden}
    return bool(session.ask("load/edits/set_aside_link", child=edit.person, parent=edit.other, **stored))


def _new_link(session: Session, number: int, typed: Sequence[str], request: EditRequest) -> Edit:
    """Make a `link` edit. One of its people may be new. A role or kind that is not given stays as the link has it."""
    new = [text for text in typed if not id_lookup.fits_anyone(session, text)]
    adds = new[0] if len(new) == 1 else None
    if adds is not None and (not adds or markers.is_common_marker(adds) or len(adds) > limits.ID_LENGTH):
        raise PersonError(f"{excerpt(adds)} cannot be a new id. To make a parent unknown, use `famsql edit unlink`.")
    if adds and markers.is_negative(adds):
        raise PersonError(f"{excerpt(adds)} reads as a group of unknown parents. Give it in a file, with --update.")
    if adds and (alike := id_lookup.differing_in_case(session, adds)):
        raise PersonError(f"Nobody has the id {excerpt(adds)}. Did you mean {printable(alike)}?")
    child, parent = (text if text == adds else id_lookup.resolve(session, text) for text in typed)
    links = _links_of(session, child)
    role, kind = links.pop(parent, (None, "birth"))
    if request.role is not None:
        role = "both" if request.role.lower() == "both" else values.role(request.role)
        if role is None:
            raise InputError(f"--role takes father, mother or both, and not {excerpt(request.role)}.")
    if request.kind is not None and not (kind := values.kind(request.kind) or ""):
        raise InputError(f"--kind takes {', '.join(KINDS)}, and not {excerpt(request.kind)}.")
    if kind == "birth":
        _refuse_third_parent(child, role or None, {id: role for id, (role, kind) in links.items() if kind == "birth"})
    return Edit(number, "link", child, parent, role or None, kind, adds=adds)


def _refuse_third_parent(child: str, role: str | None, others: Mapping[str, str | None]) -> None:
    """Raise if the child would have over two birth parents. A hierarchy, which has no roles, may have more."""

    def places(role: str | None, parent: str) -> set[str]:
        return {"father", "mother"} if role == "both" else {role or f"parent {parent}"}

    taken = places(role, "").union(*(places(other_role, parent) for parent, other_role in others.items()))
    if len(taken) > 2 and taken & {"father", "mother"}:
        advice = "Take" if role else "Add --role to replace one, or --kind. Or take"
        advice += f" one out first, with `famsql edit unlink {shlex.quote(child)} PARENT`."
        raise InputError(printable(f"{child} has the birth parents {first_few(sorted(others))} already. {advice}"))


def _parse_fields(session: Session, given: Sequence[object]) -> dict[str, str | None]:
    titles = f"SELECT attribute FROM {Tables.detail_places} UNION SELECT attribute FROM {Tables.merged_values}"
    attributes = [title for (title,) in session.engine.rows(Query(titles))]
    fields = {}
    for argument in given:
        title, equals, typed = str(argument).partition("=")
        for key, value in argument.items() if isinstance(argument, Mapping) else [(title, typed)]:
            field = _field_name(id_lookup.clean_input(key), attributes, session)
            if not (equals or isinstance(argument, Mapping) or field in (*FACTS, *attributes)):
                raise InputError(f"There is no field {excerpt(field)} to clear. Write FIELD=VALUE, with no spaces.")
            fields[field] = _parse_value(field, id_lookup.clean_input(cell_text(value))) or None
            attributes.append(field)
    return fields


def _parse_value(field: str, text: str) -> str:
    if field not in FACTS or not text:
        return text
    if field == "name":
        return "" if text in markers.NO_NAMES else text
    if field == "sex":
        if (sex := values.sex(text)) is None:
            raise InputError(f"The sex {excerpt(text)} is not understood. Write M or F, or nothing.")
        return sex
    if markers.is_common_marker(text):
        return ""
    if not dates.read_all([text], dates.Style())[text]:
        raise InputError(f"No year shows in {excerpt(text)}. Write it with four digits.")
    return text


def _field_name(title: str, attributes: Sequence[str], session: Session) -> str:
    """Return the field that a title means: an attribute that the store has, a fact, or else a new attribute."""
    if title.lower() == "family" and session.metadata.has_families:
        raise InputError("A person's family comes from their source, and no edit changes it. Correct the source.")
    if title.lower() not in FACTS and (known := matching_title(title, attributes)) in attributes:
        return known
    role = role_of(title)
    if role in FACTS:
        return str(role)
    if role or not title:
        raise InputError(
            f"{excerpt(title)} is no field to set. Use `edit link` for a parent, and `edit merge` for two ids."
        )
    return title
