"""Finding and refusing parents who have no row and are likely not people, such as an undeclared word for unknown."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.infer.cell_views import CellViews, SourceInfos
from famsql.load.infer.placeholders import DoubtfulUses
from famsql.load.plan import Plan, is_from
from famsql.readers import advice, markers
from famsql.readers.markers import MarkerKind
from famsql.readers.options import parse_options
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation
from famsql.store.tables import Tables
from famsql.text import counted, excerpt


class Suspect(NamedTuple):
    """A parent cell that may be nobody. `why` completes the sentence "a parent who has no row, and who..."."""

    word: str
    source: int
    why: str


def among_words(engine: Engine, views: CellViews, odd: Relation, uses: DoubtfulUses) -> list[Suspect]:
    """Return the suspects among the words and numbers that are only sometimes used for an unknown parent."""
    children: Counter[str] = Counter()
    for use, _ in uses:
        children[use.word] += use.children
    suspect_even_once = (MarkerKind.SELF, MarkerKind.ROUNDED)
    several = [(use, kind) for use, kind in uses if children[use.word] > 1 or kind in suspect_even_once]
    most, numbered = 0, False
    if any(kind is MarkerKind.DOUBTFUL_NUMBER for _, kind in several):
        plain = Tables.plain_links
        most_children = query("load/infer/parents/most_children", odd_cells=odd, parents=views.parents, plain=plain)
        most = engine.value(most_children)
        plain_ids = query("load/infer/columns/plain_ids", plain=plain)
        numbered = engine.has_rows(query("load/infer/parents/numbered_ids", people=views.people, plain_ids=plain_ids))
    suspects = []
    for use, kind in several:
        has = f"has {counted(children[use.word], 'child', 'children')}"
        reasons = {
            MarkerKind.SELF: "means selfing only in a table with two columns of parents",
            MarkerKind.ROUNDED: "is likely a whole number that R has shortened, and should be written out",
            MarkerKind.DOUBTFUL_WORD: f"{has}, and reads like a mark for unknown",
        }
        if kind in reasons:
            suspects.append(Suspect(use.word, use.source, reasons[kind]))
        elif children[use.word] > (most or 0):
            suspects.append(Suspect(use.word, use.source, f"{has}, more than anyone else"))
        elif not numbered:
            suspects.append(Suspect(use.word, use.source, f"{has}, and is a number where nobody else is"))
    return suspects


def unlike_any_parent(engine: Engine, infos: SourceInfos, scopes: Relation, rowless: Relation) -> list[Suspect]:
    """Return the `rowless` parents whose roles or number of children are unlike any real parent's."""
    sources = [source for source, info in infos.items() if info.layout.may_hide_placeholders]
    if not (sources and engine.has_rows(rowless)):
        return []
    with_roles = f"(is_father OR is_mother) AND NOT selfed AND {is_from(sources)}"
    links = Query(f"SELECT * FROM {Tables.stated_links} WHERE {with_roles}")
    unlike = query("load/infer/parents/unlike_any_parent", rowless=rowless, links=links, scopes=scopes)
    return list(map(Suspect._make, engine.rows(unlike)))


def refuse(engine: Engine, suspects: Sequence[Suspect], plan: Plan) -> str | None:
    """Raise for suspects that --not-missing does not name. An edit or unload has no options, so return a warning."""
    real_parents = tuple(word for record in plan.sources.values() for word in parse_options(record.options).not_missing)
    if not (suspects := [suspect for suspect in suspects if not markers.is_among(suspect.word, real_parents)]):
        return None
    first = suspects[0]
    words = [suspect.word for suspect in suspects]
    words = list(dict.fromkeys(words + _numbered_alike(engine, words, plan.sources[first.source].prefix, real_parents)))
    others = f" It has {len(words) - 1:,} more like that." if len(words) > 1 else ""
    is_stored = any(suspect.source < plan.first_new for suspect in suspects)
    as_unknown = "Load the files together and add" if is_stored else "Add"
    refusal = InputError(
        f"{plan.sources[first.source].title} has a parent {excerpt(first.word)} who has no row, "
        f"and who {first.why}.{others} "
        f"{as_unknown} {advice.option('missing', words)} for what stands for unknown parents, "
        f"or {advice.option('not-missing', words)} for real ones."
    )
    if plan.arrivals:
        raise refusal
    return refusal.message.rstrip(".")


def _numbered_alike(engine: Engine, words: Sequence[str], prefix: str, real_parents: Sequence[str]) -> list[str]:
    """Return the ids that differ from these only in their last digits, where no id of that series has a row.

    If G1 stands for a group, so does G8, even with too few children to show it.
    """
    stems = {prefix + stem for word in words if (stem := word.rstrip("0123456789")) not in ("", "-", word)}
    series = engine.insert("stem TEXT", zip(stems))
    rows = engine.rows(query("load/infer/parents/series_without_rows", stems=series, listed=Tables.stated_people))
    return [word for (id,) in rows if (word := id.removeprefix(prefix)) not in real_parents]
