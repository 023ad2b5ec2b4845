"""Apply --hide-living to a GEDCOM document: hidden people keep sex and links, and others what allowlist.py lists."""

from collections.abc import Mapping

from famsql.gedcom.read import facts
from famsql.gedcom.read.lines import CONTINUATIONS, Line, id_of, kind_of
from famsql.gedcom.read.record_index import RecordIndex
from famsql.gedcom.write import allowlist
from famsql.gedcom.write.document import LINK_TAGS, Document, line, pointer_in, pointer_of, pointers_in, prune, repoint
from famsql.gedcom.write.line_filter import LineFilter
from famsql.model import Person, is_a_code
from famsql.privacy.redaction import Hiding, Redaction

_EVENTS_OF_A_COUPLE = {"married": ["MARR"], "divorced": ["MARR", "DIV"]}


def hide(document: Document, hiding: Hiding, pointers: Mapping[str, str]) -> tuple[dict[str, str], bool]:
    """Filter every record, before anyone is left out of a branch.

    Return everyone's pointer, keyed by the id to show, and whether the records of the dead lost any text.
    """
    pointers = _without_names_as_pointers(document, hiding.masks, pointers)
    ids = {pointer: id for id, pointer in pointers.items()}
    hidden = {pointer for pointer, id in ids.items() if id in hiding.masks}
    index = document.index()
    _hide_submitters(index, hiding.redaction)
    line_filter = LineFilter(hiding.redaction, hidden)

    persons = [record for record in index.by_kind["INDI"] if id_of(record.tag) in hidden]
    families = [record for record in index.by_kind["FAM"] if _is_hidden_family(record, hidden)]
    cited_by_the_hidden = pointers_in([*persons, *families])
    for record in persons:
        _filter_record(record, allowlist.HIDDEN_PERSON, line_filter, is_hidden=True)
        record.sub_lines.insert(0, line("NAME", hiding.masks[ids[id_of(record.tag)]].label))
    for record in families:
        _filter_record(record, allowlist.HIDDEN_FAMILY, line_filter, is_hidden=True)
    for record in [*index.by_kind["INDI"], *index.by_kind["FAM"]]:
        kind = hiding.couples.get(frozenset(ids.get(spouse, "") for spouse in _spouses(record)))
        if not kind:  # the record names no two partners, so the other one at a wedding may be alive
            record.sub_lines = [sub for sub in record.sub_lines if not facts.is_of_a_marriage(sub, index.is_version_7)]
        elif _is_hidden_family(record, hidden):
            record.sub_lines += (line(tag, "Y") for tag in _EVENTS_OF_A_COUPLE.get(kind, ()))

    done = set(map(id, [*persons, *families, *index.by_kind["SUBM"]]))
    others = [record for record in document.records if id(record) not in done]
    unwanted = [record for record in others if not _keep_record(record, index, line_filter, cited_by_the_hidden)]
    document.remove(unwanted)  # the pointers that this leaves dangling are removed later
    shown = {hiding.masks[id].id if id in hiding.masks else id: pointer for id, pointer in pointers.items()}
    return shown, line_filter.has_dropped_text


def _is_hidden_family(family: Line, hidden: set[str]) -> bool:
    return bool(_spouses(family) & hidden) or facts.is_marked(family)


def _keep_record(record: Line, index: RecordIndex, line_filter: LineFilter, cited_by_the_hidden: set[str]) -> bool:
    """Filter a record that is not a hidden person's, and return whether it stays."""
    kind, pointer = kind_of(record), pointer_of(record)
    is_shared = pointer in cited_by_the_hidden  # so that its free text may be about them
    if kind not in ("HEAD", "INDI") and facts.is_marked(record):
        return False
    if kind not in allowlist.RECORDS:
        return not is_shared and line_filter.allows_free_text(record)
    if kind == "INDI" and index.people.get(pointer or "") is not record:
        return False  # the load did not read it, so it may be anyone
    if kind == "HEAD":
        _filter_header(record, line_filter)
        return True
    had_title = bool(record.get_sub_line("TITL"))
    _filter_record(record, allowlist.RECORDS[kind], line_filter, is_hidden=kind == "SOUR" and is_shared)
    return kind != "SOUR" or had_title == bool(record.get_sub_line("TITL"))


def _filter_record(record: Line, rules: allowlist.Rules, line_filter: LineFilter, *, is_hidden: bool) -> None:
    """Filter a record's sub-lines by the rules. These records have no text of their own, so drop any that is there."""
    record.payload = kind_of(record) if pointer_of(record) else ""
    record.sub_lines = [sub_line for sub_line in record.sub_lines if sub_line.tag not in CONTINUATIONS]
    line_filter.apply(record, rules, is_hidden=is_hidden)


def _filter_header(header: Line, line_filter: LineFilter) -> None:
    """Drop the header's free text, which describes the file's author, except the definitions of vendors' tags."""
    schemas = list(filter(line_filter.allows_free_text, header.get_sub_lines("SCHMA")))
    _filter_record(header, allowlist.RECORDS["HEAD"], line_filter, is_hidden=True)
    header.sub_lines += [*schemas, line("SOUR", "famsql")]


def drop_private_events(document: Document) -> None:
    """Take out the events, titles and other lines that are marked as private."""
    prune(document.records, lambda sub_line: sub_line.tag not in LINK_TAGS and facts.is_marked(sub_line))


def _hide_submitters(index: RecordIndex, redaction: Redaction) -> None:
    """Blank the submitters, who are likely to be alive, and add their names to those that no text may mention."""
    for record in index.by_kind["SUBM"]:
        for name in record.get_sub_lines("NAME"):
            redaction.names.add_full_name(name.payload)
        record.payload, record.sub_lines = "SUBM", [line("NAME", "Unknown")]


def _without_names_as_pointers(
    document: Document, masks: Mapping[str, Person], pointers: Mapping[str, str]
) -> dict[str, str]:
    """Rename each pointer that may be a name, unless it is that of someone who is shown."""
    masked_ids = {pointer: masks[id].id for id, pointer in pointers.items() if id in masks}
    new = {pointer: document.claim(shown) for pointer, shown in masked_ids.items() if not is_a_code(pointer)}
    for record in document.records:
        if (pointer := pointer_of(record)) and kind_of(record) != "INDI" and not is_a_code(pointer):
            new[pointer] = document.new_pointer("R")
    repoint(document.records, new)
    return {id: new.get(pointer, pointer) for id, pointer in pointers.items()}


def _spouses(family: Line) -> set[str]:
    pointers = (pointer_in(sub_line) for sub_line in family.sub_lines if sub_line.tag in ("HUSB", "WIFE"))
    return set(filter(None, pointers))
