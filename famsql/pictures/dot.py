"""A chart that has been laid out, in Graphviz's language."""

import html
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from famsql.pictures.chart import Chart
from famsql.pictures.layout import ChartLayout, Point, labels
from famsql.pictures.layout.labels import Label

_SYMBOLS = {"M": ("square", "#cfe2f5", 0.9), "F": ("circle", "#f9dcd3", 1), None: ("diamond", "#e6e6e6", 1)}
_MARKED = "#ffd54a"
_GREY = "#777777"
_LINE_COLOURS = ("#4477aa", "#bb5566", "#228833", "#aa3377", "#b8860b", "#008b99", _GREY)
_CROWDED_FROM = 100  # links, from which long lines run side by side, and need colours to be told apart
_POINTS_OF_AN_INCH = 72
_WIDEST_CELL = 30_000  # Graphviz takes no width that is much greater


def source(chart: Chart, layout: ChartLayout) -> str:
    width, height = layout.size
    nodes = chart.node_names()

    def at(point: Point) -> str:
        return f"{point[0]:.1f},{height - point[1]:.1f}"

    frame = f'viewport="{width:.0f},{height:.0f},1,{width / 2:.1f},{height / 2:.1f}"'
    lines = [
        "digraph pedigree {",
        "// Everything has its place. Delete the next line to have Graphviz place it anew.",
        f"graph [layout=nop2, notranslate=true, {frame}];",
        f"graph [rankdir={'LR' if layout.is_turned else 'TB'}, bgcolor=white];",
        f'node [fontname="Helvetica", fontsize={labels.NAME_SIZE}];',
        'node [fixedsize=shape, style=filled, color="#444444", margin=0];',
        "edge [dir=none];",
    ]
    for person, node in nodes.items():
        lines.append(f'{node} [id={node}, pos="{at(layout.people[person])}", {_person(chart, layout, person)}];')
    colours = _LINE_COLOURS if len(chart.links) >= _CROWDED_FROM else [_GREY]
    for number, (_, point) in enumerate(layout.joins):
        look = f'shape=point, fixedsize=true, width=0.07, color="{colours[number % len(colours)]}"'
        lines.append(f'j{number} [id=j{number}, pos="{at(point)}", {look}];')
    for person, join, is_from_parent, corners in layout.lines:
        tail, head = (nodes[person], f"j{join}") if is_from_parent else (f"j{join}", nodes[person])
        look = f'color="{colours[join % len(colours)]}"' + ", style=dashed" * (layout.joins[join][0].kind != "birth")
        curve = " ".join(map(at, _curve(corners, layout.is_turned)))
        lines.append(f'{tail} -> {head} [id={tail}_{head}, pos="{curve}", {look}];')
    return "\n".join([*lines, "}\n"])


def _curve(corners: Sequence[Point], is_turned: bool) -> Iterator[Point]:
    """Bézier curves, each within the box of its two corners."""
    yield corners[0]
    for (x, y), (to_x, to_y) in pairwise(corners):
        lead_x, lead_y = ((to_x - x) * 0.4, 0) if is_turned else (0, (to_y - y) * 0.4)
        if (x, y) != (to_x, to_y):
            yield from ((x + lead_x, y + lead_y), (to_x - lead_x, to_y - lead_y), (to_x, to_y))


def _text(text: str) -> str:
    """Graphviz reads \\N and its like even in HTML labels, and fails on a line that is just a bracket."""
    return html.escape(text.replace("\\", "\\\\")).replace("]", "&#93;")


def _person(chart: Chart, layout: ChartLayout, person: str) -> str:
    shape, colour, share = _SYMBOLS[chart.people[person].sex]
    is_marked = person in chart.marked
    size = share * labels.symbol_size(layout.is_turned) / _POINTS_OF_AN_INCH
    look = f'fillcolor="{_MARKED}", penwidth=2.5' if is_marked else f'fillcolor="{colour}"'
    cells = _cells(layout.labels[person], layout.is_turned, is_marked)
    table = f'<table border="0" cellspacing="0" cellpadding="0">{cells}</table>'
    return f"shape={shape}, width={size:.3f}, height={size:.3f}, {look}, label=<{table}>"


def _cells(label: Label, is_turned: bool, is_bold: bool) -> str:
    """A label is centred on its symbol, so an empty cell as large as the words pushes them to one side."""
    lines = []
    for name, small in label.lines:
        words = [f"<b>{_text(name)}</b>" if is_bold else _text(name)] * bool(name)
        words += [
            f'<font point-size="{labels.REMARK_SIZE}" color="#555555">{" " * bool(name)}{_text(small)}</font>'
        ] * bool(small)
        lines.append("".join(words))
    clear, height = labels.symbol_size(is_turned) + 2 * labels.GAP, labels.LINE_HEIGHT
    if not is_turned:
        return "".join(
            f'<tr><td height="{its}">{text}</td></tr>'
            for its, text in [(label.height + clear, ""), *((height, one) for one in lines)]
        )
    width = min(math.ceil(label.width), _WIDEST_CELL)
    return "".join(
        f'<tr><td width="{width + clear}"></td><td width="{width}" height="{height}" align="left">{text}</td></tr>'
        for text in lines
    )
