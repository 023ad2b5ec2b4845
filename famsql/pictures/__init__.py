"""Charts into pictures. The code that draws them is imported only when one is drawn."""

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
    from famsql.pictures import rendering

    return rendering.render(chart, format, remedy)


def refuse_a_terminal(file: IO[bytes], format: str) -> None:
    if format in ("png", "pdf") and file.isatty():
        raise OutputError(f"A terminal cannot show {format}. Name a file with -o.")


def stream(chart: Chart, file: IO[bytes], format: str, remedy: str) -> None:
    refuse_a_terminal(file, format)
    file.write(render(chart, format, remedy))
