"""Draw family trees: the picture formats, their size limits, and `render`, which imports the drawing code lazily."""

from collections.abc import Callable
from typing import IO

from famsql import limits
from famsql.errors import OutputError, QueryError
from famsql.pictures.chart import Chart
from famsql.pictures.surroundings import Surroundings
from famsql.writers import extension

FORMATS = ("svg", "png", "pdf", "dot", "mmd", "html")
_OTHER_NAMES = {"mermaid": "mmd", "gv": "dot", "htm": "html"}


def format_for(path: str, format: str | None) -> str | None:
    """Return the picture format that `format` or the path's extension names, or None if it is not a picture's."""
    name = format or extension(path)
    name = _OTHER_NAMES.get(name, name)
    return name if name in FORMATS else None


def refuse_too_large(people: int, links: int, remedy: str, *, is_page: bool) -> None:
    """Raise if there is too much for a chart, or for an HTML page. `remedy` names the options that would shrink it."""
    most_people = limits.PAGE_PEOPLE if is_page else limits.CHART_PEOPLE
    most_links = limits.PAGE_LINKS if is_page else limits.CHART_LINKS
    if people > most_people or links > most_links:
        size = f"{people:,} people and {links:,} links" if links > most_links else f"{people:,} people"
        fits_a_page = people <= limits.PAGE_PEOPLE and links <= limits.PAGE_LINKS
        otherwise = ", or write a page with -o FILE.html" if fits_a_page else ""
        raise QueryError(
            f"That is {size}, and {'even a page' if is_page else 'a chart'} holds {most_people:,} people and "
            f"{most_links:,} links. Shrink it with {remedy}{otherwise}."
        )


def render(chart: Chart, format: str, remedy: str, surroundings: Callable[[], Surroundings]) -> bytes:
    """Return the picture. `surroundings` may query the store, and is called only for an HTML page."""
    from famsql.pictures import rendering

    return rendering.render(chart, format, remedy, surroundings)


def refuse_a_terminal(file: IO[bytes], format: str) -> None:
    if format in ("png", "pdf") and file.isatty():
        raise OutputError(f"A terminal cannot show {format}. Name a file with -o.")
