"""Write a chart that has been laid out in Graphviz's DOT language, with the position of every node and line fixed."""

import html
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from famsql.pictures.chart import Chart
from famsql.pictures.layout import ChartLayout, Point, labels
from famsql.pictures.layout.labels import Label

# The shape, colour and relative size of the symbol for each sex.
_SYMBOLS = {"M": ("square", "#cfe2f5", 0.9), "F": ("circle", "#f9dcd3", 1), None: ("diamond", "#e6e6e6", 1)}
_MARKED_COLOUR = "#ffd54a"
_GREY = "#777777"
_LINE_COLOURS = ("#4477aa", "#bb5566", "#228833", "#aa3377", "#b8860b", "#008b99", _GREY)
_CROWDED_FROM = 100  # with this many links, long lines run side by side and need colours to be told apart
_POINTS_PER_INCH = 72
_WIDEST_CELL = 30_000  # Graphviz rejects a table cell that is much wider


def to_dot(chart: Chart, layout: ChartLayout) -> str:
    width, height = layout.size
    nodes = chart.node_names()

    def position(point: Point) -> str:
        return f"{point[0]:.1f},{height - point[1]:.1f}"

    frame = f'viewport="{width:.0f},{height:.0f},1,{width / 2:.1f},{height / 2:.1f}"'
    lines = [
        "digraph pedigree {",
        "// Everything has its place. Delete the next line to have Graphviz place it anew.",
        f"graph [layout=nop2, notranslate=true, {frame}];",
        f"graph [rankdir={'LR' if layout.is_rotated else 'TB'}, bgcolor=white];",
        f'node [fontname="Helvetica", fontsize={labels.NAME_SIZE}];',
        'node [fixedsize=shape, style=filled, color="#444444", margin=0];',
        "edge [dir=none];",
    ]
    for person, node in nodes.items():
        lines.append(f'{node} [id={node}, pos="{position(layout.people[person])}", {_symbol(chart, layout, person)}];')
    colours = _LINE_COLOURS if len(chart.links) >= _CROWDED_FROM else [_GREY]
    for number, (_, point) in enumerate(layout.joins):
        style = f'shape=point, fixedsize=true, width=0.07, color="{colours[number % len(colours)]}"'
        lines.append(f'j{number} [id=j{number}, pos="{position(point)}", {style}];')
    for person, join, is_from_parent, corners in layout.lines:
        tail, head = (nodes[person], f"j{join}") if is_from_parent else (f"j{join}", nodes[person])
        style = f'color="{colours[join % len(colours)]}"'
        if layout.joins[join][0].kind != "birth":
            style += ", style=dashed"
        curve = " ".join(map(position, _curve(corners, layout.is_rotated)))
        lines.append(f'{tail} -> {head} [id={tail}_{head}, pos="{curve}", {style}];')
    return "\n".join([*lines, "}\n"])


def _curve(corners: Sequence[Point], is_rotated: bool) -> Iterator[Point]:
    """Yield the control points of Bézier curves through the corners. Each curve stays in the box of its two ends."""
    yield corners[0]
    for (x, y), (to_x, to_y) in pairwise(corners):
        lead_x, lead_y = ((to_x - x) * 0.4, 0) if is_rotated else (0, (to_y - y) * 0.4)
        if (x, y) != (to_x, to_y):
            yield from ((x + lead_x, y + lead_y), (to_x - lead_x, to_y - lead_y), (to_x, to_y))


def _escape(text: str) -> str:
    """Escape text for an HTML label. Graphviz expands backslashes even there, and fails on a line that is just `]`."""
    return html.escape(text.replace("\\", "\\\\")).replace("]", "&#93;")


def _symbol(chart: Chart, layout: ChartLayout, person: str) -> str:
    """Return the DOT attributes of a person's symbol and label."""
    shape, colour, scale = _SYMBOLS[chart.people[person].sex]
    is_marked = person in chart.marked
    size = scale * labels.symbol_size(layout.is_rotated) / _POINTS_PER_INCH
    style = f'fillcolor="{_MARKED_COLOUR}", penwidth=2.5' if is_marked else f'fillcolor="{colour}"'
    cells = _label_rows(layout.labels[person], layout.is_rotated, is_marked)
    table = f'<table border="0" cellspacing="0" cellpadding="0">{cells}</table>'
    return f"shape={shape}, width={size:.3f}, height={size:.3f}, {style}, label=<{table}>"


def _label_rows(label: Label, is_rotated: bool, is_bold: bool) -> str:
    """Return a label's table rows. Graphviz centres a label on its symbol, so an empty cell pushes the words aside."""
    lines = []
    for name, remark in label.lines:
        line = f"<b>{_escape(name)}</b>" if is_bold and name else _escape(name)
        if remark:
            space = " " if name else ""
            line += f'<font point-size="{labels.REMARK_SIZE}" color="#555555">{space}{_escape(remark)}</font>'
        lines.append(line)
    clearance, height = labels.symbol_size(is_rotated) + 2 * labels.GAP, labels.LINE_HEIGHT
    if not is_rotated:
        spacer = f'<tr><td height="{label.height + clearance}"></td></tr>'
        return spacer + "".join(f'<tr><td height="{height}">{text}</td></tr>' for text in lines)
    width = min(math.ceil(label.width), _WIDEST_CELL)
    return "".join(
        f'<tr><td width="{width + clearance}"></td><td width="{width}" height="{height}" align="left">{text}</td></tr>'
        for text in lines
    )
