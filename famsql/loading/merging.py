"""Statements into the stored tables: merging rows, finding errors, and refusing them or setting them aside."""

from collections.abc import Callable, Sequence

import numpy as np

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.loading import cycles
from famsql.loading.scripts import alias, keep
from famsql.loading.staging import Staged
from famsql.readers.values import KINDS
from famsql.sql.catalog import Query, query
from famsql.steps import Step
from famsql.store import opening as store
from famsql.text import printable

_SHOWN_OF_EACH_RULE = 3
_MOST_REPEATS = 1_000_000


def keep_old(engine: Engine, *, append: bool) -> None:
    """What the load adds to: the store's rows, or none."""
    for table in ("links", "people", "attributes", "findings"):
        engine.keep(f"famsql_old_{table}", Query(f"SELECT * FROM famsql_{table} WHERE {append}"))


def finds_anyone(engine: Engine) -> bool:
    return bool(engine.rows(Query("SELECT 1 FROM famsql_rows LIMIT 1")))


def merge(
    engine: Engine, staged: Staged, follow: Sequence[str], skip_errors: bool, report_step: Callable[[Step], None]
) -> int:
    """Fill the stored tables. Returns how many findings say what was set aside."""
    report_step(Step.MERGING)
    kinds = [(code, kind, kind in follow) for code, kind in enumerate(KINDS)]
    store.fill(engine, "famsql_kinds", {"kind_code": "TINYINT", "kind": "TEXT", "followed": "BOOLEAN"}, kinds)
    alias(engine, "link_statements")
    merged = query("load/merged_links", merge_all=not _list_repeats(engine), with_keys=engine.columnar)
    engine.replace("famsql_links", merged)
    keep(engine, "merged_people")
    engine.replace("famsql_attributes", query("load/merged_attributes"))
    for relation in (*staged.temporary, "famsql_old_links"):
        engine.forget(relation)

    report_step(Step.CYCLES)
    keep(engine, "contested_links")
    for rule in ("own_parent", "contradicting_rows"):
        engine.keep(f"famsql_{rule}", query(f"checks/{rule}"))
    found = cycles.find(engine)
    if not skip_errors and found:
        found = [cycle._replace(links=cycle.links[:1]) for cycle in found]  # one finding names the whole cycle
    on_cycles = ((*link, cycle.describe(link, whole=not skip_errors)) for cycle in found for link in cycle.links)
    engine.insert("famsql_cycle_links", dict.fromkeys(("child", "parent", "detail"), "TEXT"), on_cycles)
    keep(engine, "new_findings")
    errors: dict[str, int] = dict(
        engine.rows(Query("SELECT rule, count(*) FROM famsql_new_findings WHERE severity = 'error' GROUP BY rule"))
    )
    if errors and not skip_errors:
        raise _refusal(engine, sorted(errors, reverse=True))

    keep(engine, "set_aside")
    if engine.count("famsql_set_aside"):
        keep(engine, "kept_links")
        engine.replace("famsql_links", Query("SELECT * FROM famsql_kept_links"))
    engine.replace("famsql_people", query("load/agreed_people"))
    engine.replace("famsql_findings", query("load/merged_findings"))
    return sum(errors.values())


def _list_repeats(engine: Engine) -> bool:
    """Put the hashes of links that are stated twice into famsql_repeats, where that beats grouping them all."""
    repeats = np.empty(0, np.uint64)
    if engine.columnar:
        (hashes,) = engine.arrays(Query("SELECT hash(child, parent) FROM famsql_link_statements"))
        hashes.sort()
        repeats = hashes[1:][hashes[1:] == hashes[:-1]]
    listed = engine.columnar and len(repeats) <= _MOST_REPEATS
    kind = "UBIGINT" if listed else "BIGINT"
    engine.insert("famsql_repeats", {"hash": kind}, zip(repeats.tolist()) if listed else ())
    return listed


def count_people(engine: Engine, links: int) -> int:
    """For the summary. Counting hashes takes half the time; among 50 million ids, two collide once in 7,000 loads."""
    if links < store.MANY_LINKS or not (engine.columnar or engine.distributed):
        return int(engine.value(query("load/people_count")))
    if engine.distributed:
        return engine.count(f"(SELECT DISTINCT key FROM ({query('load/hashed_people').sql}) AS mentions) AS people")
    (hashes,) = engine.arrays(query("load/hashed_people"))
    hashes.sort()
    return int(np.count_nonzero(hashes[1:] != hashes[:-1])) + 1


def _refusal(engine: Engine, rules: Sequence[str]) -> InputError:
    shown, total = [], 0
    for rule in rules:
        rows = engine.rows(query("load/first_errors", rule=rule))
        shown += [printable(detail[:400]) for detail, _ in rows[:_SHOWN_OF_EACH_RULE]]
        total += rows[0][1]
    anyone = Query("SELECT 1 FROM famsql_links UNION ALL SELECT 1 FROM famsql_merged_people LIMIT 1")
    skip = ", or add --skip-errors to load the rest" * bool(engine.rows(anyone))
    if total == 1:
        return InputError(f"{shown[0]}.\nNothing was loaded. Correct it{skip}.")
    more = [f"... and {total - len(shown):,} more, which `famsql check` lists for the same files"] * (
        total > len(shown)
    )
    lines = "\n  ".join([f"Nothing was loaded, because of {total:,} errors:", *shown, *more])
    return InputError(f"{lines}\nCorrect them{skip}.")
