"""Charts into pictures. Each format's code is imported only when it is asked for."""

from typing import IO

from famsql import limits
from famsql.errors import OutputError, QueryError
from famsql.pictures.chart import Chart
from famsql.writers import extension

FORMATS = ("svg", "png", "pdf", "dot", "mmd", "html")
_OTHER_NAMES = {"mermaid": "mmd", "gv": "dot", "htm": "html"}


def format_for(path: str, format: str | None) -> str | None:
    """None where no picture is meant."""
    name = format or extension(path)
    name = _OTHER_NAMES.get(name, name)
    return name if name in FORMATS else None


def refuse_too_large(people: int, remedy: str, links: int = 0) -> None:
    if people > limits.CHART_PEOPLE or links > limits.CHART_LINKS:
        size = f"{people:,} people" + f" and {links:,} links" * (links > limits.CHART_LINKS)
        raise QueryError(
            f"That is {size}, and a picture holds {limits.CHART_PEOPLE:,} people and {limits.CHART_LINKS:,} links. "
            f"Shrink it with {remedy}."
        )


def render(chart: Chart, format: str, remedy: str) -> bytes:
    from famsql.pictures import dot, graphviz, mermaid, page

    refuse_too_large(len(chart.people), remedy, len(chart.links))
    if format == "mmd":
        return mermaid.source(chart).encode()
    if format == "dot":
        return dot.source(chart).encode()
    if format == "html":
        return page.source(chart, render(chart, "svg", remedy).decode()).encode()
    return graphviz.draw(dot.source(chart), format, remedy)


def refuse_a_terminal(file: IO[bytes], format: str) -> None:
    if format in ("png", "pdf") and file.isatty():
        raise OutputError(f"A terminal cannot show {format}. Name a file with -o.")


def stream(chart: Chart, file: IO[bytes], format: str, remedy: str) -> None:
    refuse_a_terminal(file, format)
    file.write(render(chart, format, remedy))
