"""A pedigree chart as a Mermaid flowchart."""

import re

from famsql.pictures.chart import Chart
from famsql.text import printable

_SHAPES = {"M": '["{}"]', "F": '(("{}"))', None: '{{"{}"}}'}


def _text(text: str) -> str:
    """Mermaid reads HTML, Markdown, icons and mathematics in a label, so all punctuation becomes entity codes."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"#{ord(mark[0])};", printable(text))


def source(chart: Chart) -> str:
    nodes = chart.node_names()
    lines = []
    for person, node in nodes.items():
        label = "<br>".join(map(_text, [chart.people[person].label, *chart.remarks(person)]))
        lines.append(node + _SHAPES[chart.people[person].sex].format(label) + ":::chosen" * (person in chart.marked))
    for number, join in enumerate(chart.joins()):
        to_join, to_child = ("---", "---") if join.kind == "birth" else ("-.-", f"-.-|{join.kind}|")
        lines.append(f'j{number}((" ")):::couple')
        lines += (f"{nodes[parent]} {to_join} j{number}" for parent in join.parents)
        lines += (f"j{number} {to_child} {nodes[child]}" for child in join.children)
    lines += ["classDef chosen fill:#ffd54a,color:#000,stroke-width:3px", "classDef couple fill:#777,stroke:none"]
    return "flowchart TB\n" + "".join(f"    {line}\n" for line in lines)
