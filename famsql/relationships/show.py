"""The command `show`: one person's facts, events, close family, attributes, notes, sources and problems."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from famsql.core import siblings
from famsql.core.shared import fetch, id_lookup, results
from famsql.engines.runner import Row
from famsql.gedcom import notes
from famsql.model import FACTS, Link, Person
from famsql.relationships import relationship_names
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.catalog import query
from famsql.sql.query import compose
from famsql.store.session import Session

_COLUMNS = "section TEXT, label TEXT, value TEXT"
# Events sort by this first, and then by date. Every other event is 0.
_STAGES = {"birth": -2, "baptism": -1, "death": 1, "burial": 2, "cremation": 2, "probate": 3}
_KINDS_OF_SIBLING = {"full": "{}", "unknown": "{} (other parent unknown)"}


def show(session: Session, person: str) -> Result:
    number, id = id_lookup.identify(session, person)
    parents = fetch.links_to_parents(session, [id])
    of_children = session.engine.materialize(query("relationships/links_of_children", number=number))
    children = fetch.links(session, of_children.select())
    couples = compose(
        "SELECT partner, kind, since FROM $all AS pairs WHERE person = $person",
        all=catalog.view_with_inputs("couples", famsql_links=of_children),
        person=id,
    )
    partners, events = session.engine.rows(couples), session.ask("relationships/events_of", number=number)
    sibling_kinds = [(str(sibling), kind) for _, sibling, kind, *_ in siblings.siblings(session, id).rows()]
    ids = {id, *(link.parent for link in parents), *(link.child for link in children)}
    ids.update(other for other, *_ in (*partners, *sibling_kinds))
    ids.update(partner for partner, *_ in events if partner)
    people = fetch.people(session, ids)
    rows = chain(
        (("facts", fact, str(value)) for fact in ("id", *FACTS) if (value := getattr(people[id], fact)) is not None),
        (("facts", "other name", name) for name in _other_names(session, number, people[id])),
        _events(events, people),
        _parents(parents, people),
        _partners_and_children(id, partners, children, people),
        _siblings(sibling_kinds, people),
        (("attributes", *row) for row in sorted(fetch.attributes(session, id))),
        notes.of_person(session, number),
        (("problems", *row) for row in session.ask("relationships/problems_of", person=id)),
    )
    return results.computed(session, Result, _COLUMNS, list(rows))


def _other_names(session: Session, number: int, person: Person) -> list[str]:
    stated = session.engine.rows(compose("SELECT name FROM famsql_other_names WHERE person = $number", number=number))
    return sorted({" ".join(name.replace("/", " ").split()) for (name,) in stated} - {person.name, ""})


def _events(events: Sequence[Row], people: Mapping[str, Person]) -> Iterator[Row]:
    def sort_key(row: Row) -> tuple[object, ...]:
        partner, event, date, place, day = row
        return _STAGES.get(event, 0), day is None, day or 0, [word or "" for word in (partner, event, date, place)]

    for partner, event, date, place, _ in sorted(events, key=sort_key):
        parts = [date, place, partner and f"with {people[partner].label}"]
        yield "events", event, "; ".join(filter(None, parts)) or "date unknown"


def _parents(links: Sequence[Link], people: Mapping[str, Person]) -> Iterator[Row]:
    def label(link: Link) -> str:
        parent = people[link.parent]
        sex = parent.sex or link.sex_of(parent)  # in GEDCOM, one of two mothers has the role father
        name = relationship_names.name(0, 1, sex, kinds=[link.kind])
        return name.replace("parent", "father and mother") if link.role == "both" and not sex else name

    for link in sorted(links, key=lambda link: (link.kind != "birth", label(link), link.parent)):
        yield "parents", label(link), people[link.parent].describe()


def _partners_and_children(
    id: str, partners: Sequence[Row], links: Sequence[Link], people: Mapping[str, Person]
) -> Iterator[Row]:
    """Yield each partner, followed by their children. Children with no such other parent come first."""
    kinds = {link.child: link.kind for link in links if link.parent == id}
    partner_ids = {partner for partner, _, _ in partners}
    children_with: dict[str | None, set[str]] = defaultdict(set)
    for link in links:
        if link.parent in partner_ids:
            children_with[link.parent].add(link.child)
    children_with[None] = kinds.keys() - set(chain(*children_with.values()))

    def children(partner: str | None) -> Iterator[Row]:
        for child in sorted((people[child] for child in children_with[partner]), key=Person.birth_order):
            yield "children", relationship_names.name(1, 0, child.sex, kinds=[kinds[child.id]]), child.describe()

    def sort_key(row: Row) -> tuple[object, ...]:
        partner, _, since = row
        years = [since, *(people[child].born for child in children_with[partner])]
        return min((year for year in years if year is not None), default=float("inf")), partner

    yield from children(None)
    for partner, kind, since in sorted(partners, key=sort_key):
        label = relationship_names.spouse("married" if kind == "divorced" else kind, people[partner].sex)
        history = [since and f"{'since' if kind == 'partners' else 'married'} {since}", kind == "divorced" and kind]
        yield "partners", label, ", ".join([people[partner].describe(), *filter(None, history)])
        yield from children(partner)


def _siblings(rows: Sequence[Row], people: Mapping[str, Person]) -> Iterator[Row]:
    for sibling, kind in sorted(rows, key=lambda row: people[row[0]].birth_order()):
        name = relationship_names.name(1, 1, people[sibling].sex)
        yield "siblings", _KINDS_OF_SIBLING.get(kind, f"{kind} {{}}").format(name), people[sibling].describe()
