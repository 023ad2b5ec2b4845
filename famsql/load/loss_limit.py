"""The option --max-loss, which refuses a load that would lose too many people or links, as a cut-off file would."""

import re
from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.summary import Change
from famsql.sql.query import Query, Relation, compose
from famsql.store.metadata import Metadata
from famsql.text import excerpt

# The people and the links by their ids. A link's weight is 2 for a selfing, which counts as two links.
_CONTENTS = (
    "SELECT id, 1 AS weight FROM famsql_ids",
    "SELECT younger.id AS child, elder.id AS parent, CASE WHEN selfed THEN 2 ELSE 1 END AS weight FROM famsql_links "
    "JOIN famsql_ids AS younger ON child = younger.number JOIN famsql_ids AS elder ON parent = elder.number",
)


def percent(given: object) -> float:
    """Parse the option. A bare number other than 0 is refused, as 0.1 could be a tenth or a thousandth."""
    found = re.fullmatch(r"(\d*\.?\d+) ?%|(0)", str(given).strip())
    if not found or float(found[1] or 0) > 100:
        raise InputError(f"--max-loss takes a percentage with its sign, such as '10%', and not {excerpt(str(given))}.")
    return float(found[1] or 0)


def snapshot(engine: Engine) -> list[Relation]:
    """Copy the people and links before a load with --replace, whose summary does not compare old and new."""
    return [engine.materialize(Query(rows)) for rows in _CONTENTS]


def lost_since(engine: Engine, earlier: Sequence[Relation]) -> Change:
    missing = "SELECT coalesce(sum(weight), 0) FROM (SELECT * FROM $old EXCEPT SELECT * FROM $new AS held) AS lost"
    counts = (compose(missing, old=old, new=Query(new)) for old, new in zip(earlier, _CONTENTS, strict=True))
    return Change(*(int(engine.value(count)) for count in counts))


def refuse_past(most: float, lost: Change, before: Metadata) -> None:
    if 100 * lost.people > most * before.people or 100 * lost.links > most * before.links:
        raise InputError(
            f"This would lose {lost}, of {Change(before.people, before.links)}, which is over the {most:g}% that "
            "--max-loss allows. Nothing was loaded. Check that the sources are complete, or raise the limit."
        )
