"""Find the unique identifiers (`UID` or `_UID`) that programs give people, and keep when they renumber a file."""

import re
from collections.abc import Iterator

from famsql.gedcom.read import lines
from famsql.gedcom.read.record_index import RecordIndex
from famsql.model import GEDCOM_ORIGINAL_ID

_PERSON = re.compile(r"\n0 @([^@\n]+)@ INDI.*(?:\n[1-9].*)*")
_UID = re.compile(r"\n1 _?UID (.+)")


def uids_in(text: str) -> Iterator[tuple[str, str]]:
    """Yield each person's id with each of their UIDs. This searches a stored text, since parsing it all is slow."""
    for record in _PERSON.finditer(text if "UID " in text else ""):
        id = lines.id_of(record[1])
        if GEDCOM_ORIGINAL_ID in record[0]:
            id = RecordIndex(lines.records_in(record[0].lstrip())).original_ids().get(id, id)
        # Programs differ in case, hyphens and braces, and some add a checksum to the 32 digits.
        for uid in (re.sub(r"\W", "", uid).upper() for uid in _UID.findall(record[0])):
            yield id, uid[:32] if re.fullmatch("[0-9A-F]{36}", uid) else uid
