"""Draw a chart as an indented text tree, for a terminal."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from famsql.graph.steps import fewest_steps
from famsql.model import Link
from famsql.pictures.chart import Chart


def outline(chart: Chart, roots: Sequence[str], links: Sequence[Link], *, down: bool) -> Iterator[str]:
    """Yield the tree's lines. Each person's branch is drawn once, nearest to a root, and referred to elsewhere."""
    branches: dict[str, dict[str, str]] = defaultdict(dict)  # each person's relatives, with the kind of each link
    for child, parent, kind, *_ in sorted(links, key=chart.link_order):
        branches[parent if down else child][child if down else parent] = kind
    least_depth = fewest_steps(roots, branches)
    cut_off: Collection[str] = chart.more_below if down else chart.more_above
    drawn: set[str] = set()
    stack = [(root, "birth", 0, "", "") for root in reversed(roots)]
    while stack:
        person, kind, depth, prefix, indent = stack.pop()
        line = prefix + chart.people[person].describe() + ("" if kind == "birth" else f" [{kind}]")
        if person in drawn or depth > least_depth[person]:
            yield f"{line}, see {'above' if person in drawn else 'below'}"
            continue
        drawn.add(person)
        yield f"{line} … more" if person in cut_off else line
        for from_last, (relative, kind) in enumerate(reversed(branches[person].items())):
            joint, trunk = ("├── ", "│   ") if from_last > 0 else ("└── ", "    ")
            stack.append((relative, kind, depth + 1, indent + joint, indent + trunk))
