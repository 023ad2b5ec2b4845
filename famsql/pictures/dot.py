"""A pedigree chart in Graphviz's language."""

import html
from collections.abc import Mapping
from itertools import cycle
from textwrap import TextWrapper

from famsql.pictures.chart import Chart, Join
from famsql.text import printable

_SYMBOLS = {"M": ("square", "#cfe2f5", 0.3), "F": ("circle", "#f9dcd3", 0.33), None: ("diamond", "#e6e6e6", 0.42)}
_MARKED = "#ffd54a"
_GREY = "#777777"
_LINE_COLOURS = ("#4477aa", "#bb5566", "#228833", "#aa3377", "#b8860b", "#008b99", _GREY)
_NAME_LINES = TextWrapper(
    18, expand_tabs=False, replace_whitespace=False, break_long_words=False, break_on_hyphens=False
)
_SYMBOL_HEIGHT, _NAME_HEIGHT, _REMARK_HEIGHT = 34, 14, 13  # in points
# From this many links, long lines run side by side, and need room and colours to be told apart.
_CROWDED_FROM = 100
# From this many, curves that avoid every node, and removing the last few crossings, cost minutes.
_QUICK_LAYOUT_FROM = 1_500


def source(chart: Chart) -> str:
    nodes = chart.node_names()
    crowded = len(chart.links) >= _CROWDED_FROM
    effort = "splines=line, mclimit=0.1, nslimit=0.3, " * (len(chart.links) >= _QUICK_LAYOUT_FROM)
    lines = [
        "digraph pedigree {",
        f"graph [{effort}nodesep=0.2, ranksep={0.6 if crowded else 0.25}, pad=0.25, bgcolor=white];",
        'node [fontname="Helvetica", fontsize=11, fixedsize=shape, style=filled, color="#444444", margin=0];',
        'edge [dir=none, fontname="Helvetica", fontsize=9];',
    ]
    lines += (f"{node} [id={node}, {_person(chart, person)}];" for person, node in nodes.items())
    colours = cycle(_LINE_COLOURS if crowded else [_GREY])
    for number, join in enumerate(chart.joins()):
        lines += _join(f"j{number}", join, nodes, next(colours))
    return "\n".join([*lines, "}\n"])


def _text(text: str) -> str:
    """Graphviz reads \\N and its like even in HTML labels, and fails on a line that is just a bracket."""
    return html.escape(printable(text).replace("\\", "\\\\")).replace("]", "&#93;")


def _person(chart: Chart, person: str) -> str:
    """A small symbol with its name beneath. An empty row as tall as the text keeps the symbol in the middle."""
    shape, colour, size = _SYMBOLS[chart.people[person].sex]
    marked = person in chart.marked
    name = map(_text, _NAME_LINES.wrap(chart.people[person].label))
    rows = [(_NAME_HEIGHT, f"<b>{line}</b>" if marked else line) for line in name]
    rows += [(_REMARK_HEIGHT, f'<font point-size="9" color="#555555">{line}</font>') for line in chart.remarks(person)]
    rows = [(sum(height for height, _ in rows) + _SYMBOL_HEIGHT, ""), *rows]
    cells = "".join(f'<tr><td height="{height}">{content}</td></tr>' for height, content in rows)
    look = f'fillcolor="{_MARKED}", penwidth=2.5' if marked else f'fillcolor="{colour}"'
    table = f'<table port="label" border="0" cellspacing="0" cellpadding="0">{cells}</table>'
    return f"shape={shape}, width={size}, height={size}, {look}, label=<{table}>"


def _join(name: str, join: Join, nodes: Mapping[str, str], colour: str) -> list[str]:
    """Lines leave from beneath a parent's name, and reach the top of a child's symbol."""
    style = f'color="{colour}"' + ", style=dashed" * (join.kind != "birth")
    kind = f', xlabel="{join.kind}"' * (join.kind != "birth")
    return [
        f'{name} [id={name}, shape=point, fixedsize=true, width=0.07, color="{colour}"];',
        *(f"{nodes[id]}:label:s -> {name} [id={nodes[id]}_{name}, weight=3, {style}];" for id in join.parents),
        *(f"{name} -> {nodes[id]}:n [id={name}_{nodes[id]}, {style}{kind}];" for id in join.children),
    ]
