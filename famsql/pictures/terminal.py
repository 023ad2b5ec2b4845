"""A chart as an indented tree."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence

from famsql.model import Link
from famsql.pictures.chart import Chart


def outline(chart: Chart, roots: Sequence[str], links: Sequence[Link], *, down: bool) -> Iterator[str]:
    """Each person's branch is drawn once, where they are nearest to a root, and elsewhere referred to."""
    branches: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for child, parent, kind, *_ in sorted(links, key=chart.link_order):
        branches[parent if down else child].append((child if down else parent, kind))
    nearest = _depths(roots, branches)
    cut: Collection[str] = chart.more_below if down else chart.more_above
    drawn: set[str] = set()
    stack = [(root, "birth", 0, "", "") for root in reversed(roots)]
    while stack:
        person, kind, depth, lead, indent = stack.pop()
        line = lead + chart.people[person].describe() + f" [{kind}]" * (kind != "birth")
        if person in drawn or depth > nearest[person]:
            yield f"{line}, see {'above' if person in drawn else 'below'}"
            continue
        drawn.add(person)
        yield line + " … more" * (person in cut)
        for place, (relative, kind) in enumerate(reversed(branches[person])):
            joint, trunk = ("├── ", "│   ") if place else ("└── ", "    ")
            stack.append((relative, kind, depth + 1, indent + joint, indent + trunk))


def _depths(roots: Sequence[str], branches: Mapping[str, Sequence[tuple[str, str]]]) -> dict[str, int]:
    depths, queue = dict.fromkeys(roots, 0), deque(roots)
    while queue:
        person = queue.popleft()
        for relative, _ in branches[person]:
            if relative not in depths:
                depths[relative] = depths[person] + 1
                queue.append(relative)
    return depths
