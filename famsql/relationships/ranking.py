"""Turn pairs of lines to a common ancestor into named relationships, such as "double first cousin", closest first."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from famsql.model import Parents
from famsql.relationships import relationship_names
from famsql.relationships.common_ancestors import Route
from famsql.relationships.relationship_names import Sharing

Pair = tuple[Route, Route]
Ancestors = tuple[str, ...]  # one, or a couple

_SHARING_ORDER = ("full", "unknown", "half")
_Shape = tuple[int, int, Sharing, tuple[str, ...]]  # steps a and b, sharing, kinds other than birth


class Namer:
    def __init__(self, parents: Parents) -> None:
        self._parents = parents
        self._shared_parents = cache(self._in_common)

    def closest_first(self, pairs: Iterable[Pair], sex: str | None) -> list[tuple[str, Ancestors, Pair]]:
        """Return the name, common ancestors and lines of each relationship. Lines that meet at a couple count once."""
        distinct: dict[object, tuple[_Shape, Ancestors, Pair]] = {}
        for a, b in pairs:
            ancestors, sharing = self._meeting(a, b)
            shape = (a.steps, b.steps, sharing, tuple(sorted((a.kinds | b.kinds) - {"birth"})))
            distinct.setdefault((a.way, b.way, ancestors[0]), (shape, ancestors, (a, b)))
        times = Counter(shape for shape, *_ in distinct.values())
        ranked = []
        for shape, ancestors, pair in distinct.values():
            up_a, up_b, sharing, other_kinds = shape
            closeness = (up_a + up_b, other_kinds, min(up_a, up_b), _SHARING_ORDER.index(sharing), up_a, ancestors)
            name = relationship_names.name(up_a, up_b, sex, sharing, other_kinds, times[shape])
            ranked.append((closeness, name, ancestors, pair))
        return [(name, ancestors, pair) for _, name, ancestors, pair in sorted(ranked, key=lambda entry: entry[:2])]

    def _meeting(self, a: Route, b: Route) -> tuple[Ancestors, Sharing]:
        """Return the ancestors at whom two lines meet, and whether their children on the lines are full siblings."""
        if a.below is None or b.below is None:
            return (a.top,), "full"
        ours, theirs = (self._parents[child][a.top] for child in (a.below, b.below))
        shared, counts = self._shared_parents(a.below, ours.kind, b.below, theirs.kind)
        if len(shared) > 1 or not ours.kind == theirs.kind == "birth" or (ours.selfed and theirs.selfed):
            return shared, "full"
        both_known = all(count > 1 or link.selfed for count, link in zip(counts, (ours, theirs), strict=True))
        return shared, "half" if both_known else "unknown"

    def _in_common(self, one: str, one_kind: str, other: str, other_kind: str) -> tuple[Ancestors, tuple[int, int]]:
        """Return the parents that two people share, and how many each has, counting only links of the given kinds."""
        ours, theirs = (
            {parent for parent, link in self._parents[child].items() if link.kind == kind}
            for child, kind in ((one, one_kind), (other, other_kind))
        )
        return tuple(sorted(ours & theirs)), (len(ours), len(theirs))
