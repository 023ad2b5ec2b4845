"""Find and name what one person is to another by marriage: a spouse, an in-law or a step relative."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from famsql.core.shared import fetch
from famsql.model import Parents, Person, Relationship
from famsql.relationships import relationship_names as names
from famsql.store.session import Session

Unions = Mapping[str, Mapping[str, str]]  # each person's partners, and the kind of each couple
Lives = Mapping[str, tuple[int | None, int | None]]  # the first day of each one's birth, and the last of their death
Closest = Callable[[str, str], Relationship | None]  # finds the closest relationship by blood
_KINDS = ("married", "partners", "divorced")  # the order in which equally close ties are listed


def unions_of(session: Session, ids: set[str]) -> Unions:
    unions: dict[str, dict[str, str]] = defaultdict(dict)
    for person, partner, kind in fetch.couples(session, ids):
        unions[person][partner] = kind
    return unions


def lives_of(session: Session, ids: set[str]) -> Lives:
    rows = session.ask("relationships/life_bounds", chosen=fetch.table_of_ids(session, ids))
    return {id: (born, died) for id, born, died in rows}


class Ties:
    """Finds the ties by marriage between A and B. `unions` must hold the couples of both, and those of A's parents."""

    def __init__(
        self, unions: Unions, parents: Parents, people: Mapping[str, Person], closest: Closest, lives: Lives
    ) -> None:
        self._lives = lives
        self._unions, self._parents, self._people, self._closest = unions, parents, people, closest

    def between(self, a: str, b: str) -> list[Relationship]:
        """Return what A is to B by marriage, closest first."""
        rules = (self._couple, self._spouse_of_kin, self._kin_of_spouse, self._step_siblings, self._spouses_of_siblings)
        found = [(tie, kind) for rule in rules for tie, kind in rule(a, b)] if a != b else []

        def distance(found_tie: tuple[Relationship, str]) -> tuple[object, ...]:
            tie, kind = found_tie
            return len(tie.line_a) + len(tie.line_b) + len(tie.couples), _KINDS.index(kind), tie

        return [tie for tie, _ in sorted(found, key=distance)]

    def _couple(self, a: str, b: str) -> Iterator[tuple[Relationship, str]]:
        if kind := self._unions[a].get(b):
            yield Relationship(names.spouse(kind, self._people[a].sex), (), (a,), (b,), ((a, b),)), kind

    def _related_partners(self, person: str, other: str) -> Iterator[tuple[str, str, Relationship]]:
        """Yield each partner who is the other's blood relative, and how. Descent from the couple does not count."""
        for partner, kind in self._unions[person].items():
            if partner != other and (blood := self._closest(partner, other)):
                is_their_child = len(blood.line_a) == 1 and person in self._parents[blood.line_b[-2]]
                if not (is_their_child or person in blood.line_a + blood.line_b):
                    yield partner, kind, blood

    def _is_step(self, parent: str, child: str, kind: str) -> bool:
        """Whether a parent's partner is a step-parent: married, not divorced, and not dead before the child's birth."""
        (_, died), (born, _) = (self._lives.get(person, (None, None)) for person in (parent, child))
        return kind == "married" and (died is None or born is None or died >= born)

    def _spouse_of_kin(self, a: str, b: str) -> Iterator[tuple[Relationship, str]]:
        for partner, kind, blood in self._related_partners(a, b):
            sex = self._people[a].sex
            name = names.in_law(blood.steps, sex, kind, step=self._is_step(a, b, kind), is_spouse=True)
            name = name or f"{names.spouse(kind, sex)} of {blood.name}"
            yield blood._replace(name=name, couples=((a, partner),)), kind

    def _kin_of_spouse(self, a: str, b: str) -> Iterator[tuple[Relationship, str]]:
        for partner, kind, *_ in self._related_partners(b, a):
            if blood := self._closest(a, partner):
                sex, spouse = self._people[a].sex, names.spouse(kind, self._people[partner].sex)
                name = names.in_law(blood.steps, sex, kind, step=self._is_step(b, a, kind), is_spouse=False)
                yield blood._replace(name=name or f"{blood.name} of {spouse}", couples=((partner, b),)), kind

    def _step_siblings(self, a: str, b: str) -> Iterator[tuple[Relationship, str]]:
        if self._parents[a].keys() & self._parents[b].keys():
            return
        for of_a in self._parents[a].keys() - {b}:
            for of_b in (self._unions[of_a].keys() & self._parents[b].keys()) - {a}:
                if (kind := self._unions[of_a][of_b]) == "married":
                    name = "step" + names.name(1, 1, self._people[a].sex)
                    yield Relationship(name, (), (a, of_a), (b, of_b), ((of_a, of_b),)), kind

    def _spouses_of_siblings(self, a: str, b: str) -> Iterator[tuple[Relationship, str]]:
        for of_a, kind in self._unions[a].items():
            for of_b, other_kind in self._unions[b].items():
                shared = self._parents[of_a].keys() & self._parents[of_b].keys()
                if shared and other_kind == "married" and len({a, b, of_a, of_b}) == 4:
                    sibling = names.in_law((1, 1), self._people[of_a].sex, other_kind, step=False, is_spouse=False)
                    name, top = f"{names.spouse(kind, self._people[a].sex)} of {sibling}", min(shared)
                    yield Relationship(name, sorted(shared), (of_a, top), (of_b, top), ((a, of_a), (of_b, b))), kind
