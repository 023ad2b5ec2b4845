"""A pedigree chart as a Mermaid flowchart."""

import re

from famsql import limits
from famsql.errors import QueryError
from famsql.pictures.chart import Chart
from famsql.pictures.layout import lay_out
from famsql.text import printable

_SHAPES = {"M": '["{}"]', "F": '(("{}"))', None: '{{"{}"}}'}


def _text(text: str) -> str:
    """Mermaid reads HTML, Markdown, icons and mathematics in a label, so all punctuation becomes entity codes."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"#{ord(mark[0])};", printable(text))


def source(chart: Chart, remedy: str) -> str:
    joins = chart.joins()
    _refuse_past(sum(len(join.parents) + len(join.children) for join in joins), limits.MERMAID_LINES, "lines", remedy)
    nodes = chart.node_names()
    lines = []
    for person, node in nodes.items():
        label = "<br>".join(map(_text, [chart.people[person].label, *chart.remarks(person)]))
        lines.append(node + _SHAPES[chart.people[person].sex].format(label) + ":::chosen" * (person in chart.marked))
    for number, join in enumerate(joins):
        to_join, to_child = ("---", "---") if join.kind == "birth" else ("-.-", f"-.-|{join.kind}|")
        to_child += "|selfed|" * (join.is_selfing and join.kind == "birth")
        lines.append(f'j{number}((" ")):::couple')
        lines += (f"{nodes[parent]} {to_join} j{number}" for parent in join.parents)
        lines += (f"j{number} {to_child} {nodes[child]}" for child in join.children)
    lines += ["classDef chosen fill:#ffd54a,color:#000,stroke-width:3px", "classDef couple fill:#777,stroke:none"]
    layout = lay_out(chart) if chart.may_turn else None
    direction = "LR" if layout and layout.is_turned else "TB"
    text = f"flowchart {direction}\n" + "".join(f"    {line}\n" for line in lines)
    _refuse_past(len(text.encode("utf-16-le")) // 2, limits.MERMAID_CHARACTERS, "characters", remedy)
    return text


def _refuse_past(size: int, most: int, what: str, remedy: str) -> None:
    if size > most:
        raise QueryError(
            f"That is {size:,} {what}, and Mermaid stops at {most:,}. Shrink it with {remedy}, or write .svg."
        )
