"""The rules that turn staged cells into statements about people and links. They hold on every engine."""

from collections.abc import Sequence
from typing import NamedTuple

from famsql import limits
from famsql.engines.base import Engine
from famsql.loading import families, id_column, link_columns, placeholders, staging, words
from famsql.loading.scripts import alias, keep
from famsql.loading.staging import Staged
from famsql.readers.options import Options
from famsql.readers.table import Doubt, Table
from famsql.sql.catalog import query
from famsql.store.opening import Memory
from famsql.text import excerpt


class Reading(NamedTuple):
    staged: Staged
    markers: dict[str, int]
    selfed: int
    warnings: list[Doubt]
    ids_by_family: bool


def apply(engine: Engine, staged: Staged, kept: Memory, options: Options, doubts: Sequence[Doubt]) -> Reading:
    """Leaves the views famsql_stated_links and famsql_stated_people, and the table famsql_bad_rows."""
    placeholders.look_for_words(engine, options)
    staged = id_column.settle(engine, staged, options)
    staged = staged._replace(groups=[link_columns.with_kinds(engine, group, options) for group in staged.groups])
    for group in staged.groups:
        link_columns.refuse_unread_parent(engine, group, options)
    staging.shape(engine, staged)
    tables = staged.tables

    keep(engine, "float_columns")
    alias(engine, "whole_parents")
    keep(engine, "odd_cells", id_length=limits.ID_LENGTH)
    alias(engine, "stored_rows")
    found = placeholders.mark(engine, tables, options)
    alias(engine, "parent_cells")
    keep(engine, "self_rows")

    doubts = [*doubts, *(doubt for table in tables for doubt in table.doubts), *words.look_up(engine, tables, options)]
    engine.insert("famsql_doubts", dict.fromkeys(Doubt._fields, "TEXT"), dict.fromkeys(doubts))
    engine.keep("famsql_bad_rows", query("checks/unreadable_row", id_length=limits.ID_LENGTH))

    by_family = families.scope_ids(engine, tables, kept, options)
    keep(engine, "scopes", by_family=by_family)
    alias(engine, "stated_links")
    alias(engine, "stated_people")
    placeholders.refuse_suspects(engine, tables, found, options)
    _refuse_reused_ids(engine, tables, kept)
    return Reading(staged, found.unknown, found.selfed, doubts, by_family)


def _refuse_reused_ids(engine: Engine, tables: Sequence[Table], kept: Memory) -> None:
    files = [table.source for table in tables if table.layout.gedcom and table.layout.lists_people]
    if not files or (len(files) == 1 and not kept.arguments):
        return
    for person, earlier, later in engine.rows(query("load/reused_ids")):
        other = "the store" if earlier < 0 else tables[earlier].source.title
        if len({file.stem for file in files}) == len(files) and not person.startswith(f"{tables[later].source.stem}:"):
            remedy = "Add --prefix '{file}:' to put each file's name before its ids."
        else:
            remedy = "Give each source a text of its own to put before its ids, with --prefix."
        raise tables[later].source.refusal(
            f"uses the id {excerpt(person)}, and so does {other}: two strangers would become one. {remedy}"
        )
