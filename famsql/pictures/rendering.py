"""Render a chart in the format that was asked for, by calling that format's module."""

from collections.abc import Callable

from famsql import limits
from famsql.errors import QueryError
from famsql.pictures import dot, graphviz, mermaid, page, refuse_too_large
from famsql.pictures.chart import Chart
from famsql.pictures.layout import lay_out
from famsql.pictures.surroundings import Surroundings

_OVERVIEW_PEOPLE, _OVERVIEW_SIZE = 200, (2_000, 1_300)  # the most that a large screen shows legibly


def render(chart: Chart, format: str, remedy: str, surroundings: Callable[[], Surroundings]) -> bytes:
    refuse_too_large(len(chart.people), len(chart.links), remedy, is_page=format == "html")
    if format == "html":
        around = surroundings()
        return page.to_html(chart, around, _overview(chart, around, remedy)).encode()
    if format == "mmd":
        return mermaid.to_mermaid(chart, remedy).encode()
    if not (layout := lay_out(chart)):
        raise QueryError(
            f"The chart is too tangled to draw. Shrink it with {remedy}, or write a page with -o FILE.html."
        )
    source = dot.to_dot(chart, layout)
    return source.encode() if format == "dot" else graphviz.draw(source, format, remedy)


def _overview(chart: Chart, around: Surroundings, remedy: str) -> str | None:
    """Return the whole chart as SVG for a page, if it is small enough to read or the page relates two people."""
    most = limits.CHART_PEOPLE if chart.relates_two else _OVERVIEW_PEOPLE
    if not 0 < len(chart.people) <= most:
        return None
    chart = chart._replace(incomplete=around.with_undrawn_relatives(chart))
    if not (layout := lay_out(chart)):
        return None
    fits = all(length <= room for length, room in zip(layout.size, _OVERVIEW_SIZE, strict=True))
    return graphviz.draw(dot.to_dot(chart, layout), "svg", remedy).decode() if fits or chart.relates_two else None
