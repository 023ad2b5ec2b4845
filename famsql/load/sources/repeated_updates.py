"""Recognising an update with the same content as the last one from its place, so that a job can safely run twice."""

import hashlib

from famsql.engines.base import Engine
from famsql.files.fingerprints import Fingerprint
from famsql.load.plan import Arrival, Plan
from famsql.load.sources.staging import Staged
from famsql.sql.query import compose
from famsql.store.metadata import SourceRecord


def replace_repeats(engine: Engine, plan: Plan, staged: Staged) -> Plan:
    """Return the plan, in which such an update takes the name and position of the last one, instead of being added."""
    arrivals, gone, repeated = [], list(plan.gone), []
    last = {(record.place, record.version + 1): record for record in plan.kept if record.is_update}
    for record, source in plan.arrivals:
        if record.is_update and record.files:
            record = record._replace(digest=_digest(engine, record.number, staged))
        if before := last.get((record.place, record.version)):
            # A GEDCOM file numbers its own people, so two versions of it cannot both stay.
            is_gedcom = record.number in staged.layouts and staged.layouts[record.number].is_gedcom
            if is_gedcom or _is_repeat(record, before):
                gone.append(before)
                repeated += [before.name] if _is_repeat(record, before) and record.erases == before.erases else []
                position = before.position if _is_repeat(record, before) else record.position
                record = record._replace(name=before.name, version=before.version, position=position)
        arrivals.append(Arrival(record, source))
    kept = [record for record in plan.kept if record not in gone]
    return plan._replace(kept=kept, gone=gone, arrivals=arrivals, repeated=repeated)


def _is_repeat(record: SourceRecord, before: SourceRecord) -> bool:
    if before.digest or not (record.marks and before.marks):
        return record.digest == before.digest
    return Fingerprint(*record.marks).content == Fingerprint(*before.marks).content  # format 2 recorded no digest


def _digest(engine: Engine, source: int, staged: Staged) -> str:
    """Return a hash of a source's titles and cells, whatever the order of its rows and however the file was saved."""
    digest = hashlib.sha256()
    for batch in (batch for batch in staged.batches if source in batch.sources):
        digest.update(ascii(batch.layout.titles).encode())
        cells = ", ".join(f"c{number}" for number in batch.layout.read)
        rows = compose(f"SELECT {cells} FROM $rows AS cells WHERE source = {source}", rows=batch.rows)
        for some in engine.batches(rows.order_by(cells)):
            digest.update("".join(map(ascii, some)).encode())
    return digest.hexdigest()
