"""A pedigree chart in Graphviz's language."""

import html
import textwrap

from famsql.pictures.chart import Chart, Join
from famsql.text import printable

_SYMBOLS = {"M": ("square", "#cfe2f5", 0.3), "F": ("circle", "#f9dcd3", 0.33), None: ("diamond", "#e6e6e6", 0.42)}
_MARKED = "#ffd54a"
_NAME_WIDTH = 18
_NAME_POINTS, _REMARK_POINTS, _SYMBOL_POINTS = 11, 9, 34
# Beyond this many links, curves that avoid every node and the last few crossings cost minutes.
_QUICK_LAYOUT_FROM = 1_500


def source(chart: Chart) -> str:
    nodes = chart.node_names()
    effort = "splines=line, mclimit=0.1, nslimit=0.3, " * (len(chart.links) > _QUICK_LAYOUT_FROM)
    lines = [
        "digraph pedigree {",
        f"graph [{effort}outputorder=edgesfirst, nodesep=0.12, ranksep=0.12, pad=0.25, bgcolor=white];",
        f'node [fontname="Helvetica", fontsize={_NAME_POINTS}, fixedsize=shape, style=filled, color="#444444", margin=0];',
        f'edge [dir=none, color="#777777", fontname="Helvetica", fontsize={_REMARK_POINTS}];',
    ]
    lines += (f"{node} [id={node}, {_person(chart, person)}];" for person, node in nodes.items())
    for number, join in enumerate(chart.joins()):
        lines += _join(f"j{number}", join, nodes)
    return "\n".join([*lines, "}\n"])


def _text(text: str) -> str:
    """Graphviz reads \\N and its like even in HTML labels, and fails on a line of nothing but brackets."""
    return html.escape(printable(text).replace("\\", "\\\\")).replace("]", "&#93;")


def _person(chart: Chart, person: str) -> str:
    """A small symbol with its name beneath. The label is as tall above the symbol, to keep that in the middle."""
    shape, colour, size = _SYMBOLS[chart.people[person].sex]
    marked = person in chart.marked
    name = textwrap.wrap(
        chart.people[person].label,
        _NAME_WIDTH,
        break_long_words=False,
        break_on_hyphens=False,
        replace_whitespace=False,
        expand_tabs=False,
    )
    lines = [f"<b>{_text(line)}</b>" if marked else _text(line) for line in name]
    remarks = [
        f'<font point-size="{_REMARK_POINTS}" color="#555555">{_text(line)}</font>' for line in chart.remarks(person)
    ]
    height = round(1.35 * (_NAME_POINTS * len(lines) + _REMARK_POINTS * len(remarks))) + 2
    label = (
        f'<table border="0" cellspacing="0" cellpadding="0"><tr><td height="{height + _SYMBOL_POINTS}"></td></tr>'
        f'<tr><td height="{height}" valign="top" bgcolor="white">{"<br/>".join(lines + remarks)}</td></tr></table>'
    )
    look = f'fillcolor="{_MARKED}", penwidth=2.5' if marked else f'fillcolor="{colour}"'
    return f"shape={shape}, width={size}, height={size}, {look}, label=<{label}>"


def _join(name: str, join: Join, nodes: dict[str, str]) -> list[str]:
    dashed = ", style=dashed" * (join.kind != "birth")
    lines = [f'{name} [id={name}, shape=point, fixedsize=true, width=0.06, color="#777777"];']
    lines += (f"{nodes[parent]} -> {name} [id={nodes[parent]}_{name}, weight=3{dashed}];" for parent in join.parents)
    kind = f', xlabel="{join.kind}"' * (join.kind != "birth")
    lines += (
        f"{name} -> {nodes[child]} [id={name}_{nodes[child]}, headport=n{dashed}{kind}];" for child in join.children
    )
    return lines
