"""Draw the chart of `diversity --by`: mean inbreeding and gene diversity for each value of a column."""

import io
import math
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from famsql.errors import OutputError
from famsql.text import printable

_FORMATS = ("png", "svg", "pdf")
_PANELS = (("Mean inbreeding", "#bb5566"), ("Gene diversity", "#4477aa"))
# Never parse users' text as a formula, and keep it as text in an SVG.
_STYLE: Any = {"text.parse_math": False, "svg.fonttype": "none", "axes.formatter.useoffset": False, "font.size": 11}
_MOST_LABELS = 30


def draw(column: str, points: Sequence[tuple[Any, float, float]], format: str) -> bytes:
    if format not in _FORMATS:
        raise OutputError(f"This picture has no format {format}. Choose {', '.join(_FORMATS)}.")
    if not points:
        raise OutputError(f"Nobody in the group has a known {printable(column)}. Choose another --by.")
    values, *measures = zip(*points, strict=True)
    is_text = isinstance(values[0], str)
    x_values = range(len(values)) if is_text else values
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(8, 6), layout="constrained")
        panels = figure.subplots(len(_PANELS), sharex=True)
        for panel, (title, colour), y_values in zip(panels, _PANELS, measures, strict=True):
            panel.plot(x_values, y_values, "o" if is_text else "o-", color=colour, markersize=4, clip_on=False)
            panel.set_ylabel(title)
            panel.grid(alpha=0.3)
            panel.spines[["top", "right"]].set_visible(False)
        panels[0].set_ylim(bottom=0)
        panels[1].set_xlabel(printable(column))
        if is_text:
            step = math.ceil(len(values) / _MOST_LABELS)
            labels = [printable(text[:30]) for text in values[::step]]
            panels[1].set_xticks(x_values[::step], labels, rotation=45, ha="right")
        elif isinstance(values[0], int):
            panels[1].xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        figure.savefig(picture := io.BytesIO(), format=format, dpi=150)
    return picture.getvalue()
