"""Write a pedigree chart as a Mermaid flowchart."""

import re

from famsql import limits
from famsql.errors import QueryError
from famsql.pictures.chart import Chart
from famsql.pictures.layout import lay_out
from famsql.text import printable

_SHAPES = {"M": '["{}"]', "F": '(("{}"))', None: '{{"{}"}}'}


def _escape(text: str) -> str:
    """Escape all punctuation as entity codes, since Mermaid reads HTML, Markdown, icons and maths in a label."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda match: f"#{ord(match[0])};", printable(text))


def to_mermaid(chart: Chart, remedy: str) -> str:
    joins = chart.joins()
    _check_limit(sum(len(join.parents) + len(join.children) for join in joins), limits.MERMAID_LINES, "lines", remedy)
    nodes = chart.node_names()
    lines = []
    for person, node in nodes.items():
        label = "<br>".join(map(_escape, [chart.people[person].label, *chart.remarks(person)]))
        style = ":::chosen" if person in chart.marked else ""
        lines.append(node + _SHAPES[chart.people[person].sex].format(label) + style)
    for number, join in enumerate(joins):
        to_join, to_child = ("---", "---") if join.kind == "birth" else ("-.-", f"-.-|{join.kind}|")
        if join.is_selfing and join.kind == "birth":
            to_child += "|selfed|"
        lines.append(f'j{number}((" ")):::couple')
        lines += (f"{nodes[parent]} {to_join} j{number}" for parent in join.parents)
        lines += (f"j{number} {to_child} {nodes[child]}" for child in join.children)
    lines += ["classDef chosen fill:#ffd54a,color:#000,stroke-width:3px", "classDef couple fill:#777,stroke:none"]
    layout = lay_out(chart) if chart.may_rotate else None
    direction = "LR" if layout and layout.is_rotated else "TB"
    text = f"flowchart {direction}\n" + "".join(f"    {line}\n" for line in lines)
    _check_limit(len(text.encode("utf-16-le")) // 2, limits.MERMAID_CHARACTERS, "characters", remedy)
    return text


def _check_limit(size: int, most: int, what: str, remedy: str) -> None:
    if size > most:
        raise QueryError(
            f"That is {size:,} {what}, and Mermaid stops at {most:,}. Shrink it with {remedy}, or write .svg."
        )
