"""Recognising a load of large files that are, byte for byte, what the store holds, so that they need not be read.

A source's `content_key` is a hash of its bytes and of all else that decides how they are read.
"""

import hashlib
import json
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path

from famsql import version
from famsql.engines.base import Engine
from famsql.files.fingerprints import Fingerprint
from famsql.load import look_alikes
from famsql.load.plan import Arrival, Plan
from famsql.load.sources import shared_titles
from famsql.load.summary import Change, LoadSummary
from famsql.readers.headers import periods
from famsql.readers.sources import FileSource
from famsql.readers.table import Doubt
from famsql.sql.query import Query
from famsql.store import metadata
from famsql.store.contents import Contents
from famsql.store.metadata import SourceRecord
from famsql.text import first_few

LEAST_BYTES = 1_000_000  # less is soon read again, and then the summary can say how


class ContentKeys:
    """Hashes a plan's files in a thread of the `pool`, so that a load which must read them need not wait."""

    def __init__(self, plan: Plan, stored: Contents, pool: Executor) -> None:
        self._plan, self._stored = plan, stored
        self._files = _file_states(plan)
        self._keys = pool.submit(self._compute)

    def _compute(self) -> list[str]:
        plan, keys = self._plan, list[str]()
        if not self._files:
            return keys
        # A part may take its header from another, and a title may take its meaning from another table.
        names = [record.name for record, _ in plan.arrivals]
        titles = sorted(shared_titles.known(plan, self._stored.metadata.cell_tables).items())
        context = hashlib.sha256(ascii([names, titles]).encode())
        with suppress(OSError):  # reading the file will say what is wrong
            for record, source in plan.arrivals:
                digest, settings = context.copy(), [record.options, record.prefix, record.partition, record.arguments]
                digest.update(json.dumps([version.__version__, *settings], sort_keys=True).encode())
                with open(str(source.place), "rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
                keys.append(digest.hexdigest())
            return keys
        return []

    def plan_with_keys(self) -> Plan:
        """Return the plan with a key for each arrival, unless a file has changed while it was being read."""
        plan, keys = self._plan, self._keys.result()
        if not keys or _file_states(plan) != self._files:
            return plan
        keyed = zip(plan.arrivals, keys, strict=True)
        arrivals = [Arrival(record._replace(content_key=key), source) for (record, source), key in keyed]
        return plan._replace(arrivals=arrivals)

    def summary_if_unchanged(self, engine: Engine) -> LoadSummary | None:
        """Return the summary of a load that would change nothing, or None if it may.

        The same bytes bring no new value, so they end no update or edit that the store holds.
        """
        plan, known, new = self._plan, self._stored.metadata, [record for record, _ in self._plan.arrivals]
        is_judged_anew = any(record.is_update or record.options.get("filter") for record in new)
        if not self._files or plan.changes_rules or is_judged_anew:
            return None
        if plan.unread_folders:  # which may be new, and must be reported
            return None
        # The rule on histories, like a filter, may judge the same rows otherwise today.
        has_end_dates = any(periods.columns_matching(table.layout, periods.END) for table in known.cell_tables)
        if has_end_dates or not known.is_interpreted or known.views != metadata.views_checksum():
            return None
        if _fingerprints(new) != _fingerprints(plan.gone):  # which tells most changed files apart without waiting
            return None
        if sorted(self._keys.result()) != sorted(record.content_key for record in plan.gone):
            return None
        findings = engine.rows(Query("SELECT severity, rule, person, detail FROM famsql_problems ORDER BY 1, 2, 3, 4"))
        if any(severity == "error" for severity, *_ in findings):  # a load without --skip-errors must refuse those
            return None
        titles = first_few(list(dict.fromkeys(record.title for record in new)), 3)
        said = f"Nothing has changed in {titles} since the last load."
        return LoadSummary(
            engine.location,
            known.people,
            known.links,
            gained=Change(),
            lost=Change(),
            look_alikes=look_alikes.find(engine, known.people, {}),
            sources=[said],
            warnings=[Doubt(*finding) for _, *finding in findings],
        )


def _fingerprints(records: Sequence[SourceRecord]) -> list[str]:
    return sorted(Fingerprint(*record.marks).content for record in records if record.marks)


def _file_states(plan: Plan) -> dict[Path, tuple[int, int]]:
    """Return each file's size and time of change. Return none if they are small, or a source is no local file."""
    found = {}
    for record, source in plan.arrivals:
        is_a_file = isinstance(source, FileSource) and record.files
        if not (is_a_file and isinstance(source.place, Path) and source.place.exists()):
            return {}
        status = source.place.stat()
        found[source.place] = status.st_size, status.st_ctime_ns
    return found if sum(size for size, _ in found.values()) >= LEAST_BYTES else {}
