"""Charts into pictures. Each format's code is imported only when it is asked for."""

from typing import IO

from famsql import limits
from famsql.errors import OutputError, QueryError
from famsql.pictures.chart import Chart
from famsql.writers import extension

FORMATS = ("svg", "png", "pdf", "dot", "mmd", "html")
_OTHER_NAMES = {"mermaid": "mmd", "gv": "dot", "htm": "html"}
_OVERVIEW_PEOPLE, _OVERVIEW_SIZE = 200, (2_000, 1_300)  # the most that a large screen shows legibly


def format_for(path: str, format: str | None) -> str | None:
    """None where no picture is meant."""
    name = format or extension(path)
    name = _OTHER_NAMES.get(name, name)
    return name if name in FORMATS else None


def refuse_too_large(people: int, links: int, remedy: str, *, is_page: bool) -> None:
    page = limits.PAGE_PEOPLE, limits.PAGE_LINKS
    most_people, most_links = page if is_page else (limits.CHART_PEOPLE, limits.CHART_LINKS)
    if people > most_people or links > most_links:
        size = f"{people:,} people" + f" and {links:,} links" * (links > most_links)
        otherwise = ", or write a page with -o FILE.html" * (people <= page[0] and links <= page[1])
        raise QueryError(
            f"That is {size}, and {'even a page' if is_page else 'a chart'} holds {most_people:,} people and "
            f"{most_links:,} links. Shrink it with {remedy}{otherwise}."
        )


def render(chart: Chart, format: str, remedy: str) -> bytes:
    from famsql.pictures import dot, graphviz, mermaid, page
    from famsql.pictures.layout import lay_out

    refuse_too_large(len(chart.people), len(chart.links), remedy, is_page=format == "html")
    if format == "html":
        return page.source(chart, _overview(chart, remedy)).encode()
    if format == "mmd":
        return mermaid.source(chart, remedy).encode()
    source = dot.source(chart, lay_out(chart, remedy))
    return source.encode() if format == "dot" else graphviz.draw(source, format, remedy)


def _overview(chart: Chart, remedy: str) -> str | None:
    """As SVG, if it is small enough to read or is all that the page is for."""
    from famsql.pictures import dot, graphviz
    from famsql.pictures.layout import lay_out

    is_needed = len(chart.marked) > 1
    if not chart.people or len(chart.people) > (limits.CHART_PEOPLE if is_needed else _OVERVIEW_PEOPLE):
        return None
    layout = lay_out(chart, remedy)
    fits = all(length <= most for length, most in zip(layout.size, _OVERVIEW_SIZE, strict=True))
    return graphviz.draw(dot.source(chart, layout), "svg", remedy).decode() if fits or is_needed else None


def refuse_a_terminal(file: IO[bytes], format: str) -> None:
    if format in ("png", "pdf") and file.isatty():
        raise OutputError(f"A terminal cannot show {format}. Name a file with -o.")


def stream(chart: Chart, file: IO[bytes], format: str, remedy: str) -> None:
    refuse_a_terminal(file, format)
    file.write(render(chart, format, remedy))
