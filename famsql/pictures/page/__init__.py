"""A family as one web page that works offline."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from string import Template

from famsql.pictures.chart import Chart
from famsql.text import ACCENTS, BETWEEN_WORDS, PLAIN_LETTERS, printable

_SCRIPTS = ("family.js", "near.js", "overview.js", "panel.js", "search.js", "page.js")


def source(chart: Chart, overview: str | None) -> str:
    def read(name: str) -> str:
        return (files("famsql.pictures.page") / name).read_text(encoding="utf-8")

    script = '"use strict";\n' + "".join(map(read, _SCRIPTS))
    return Template(read("page.html")).substitute(
        title=html.escape(printable(chart.title)),
        style=read("page.css"),
        overview=overview[overview.index("<svg") :] if overview else "",
        data=json.dumps(_data(chart), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _data(chart: Chart) -> dict[str, object]:
    """As family.js reads it. People go by their places in the first list."""
    places = {person: place for place, person in enumerate(chart.people)}
    links = sorted(chart.links, key=chart.link_order)
    return {
        "people": [
            [
                printable(id),
                printable(one.name or ""),
                one.sex,
                one.years,
                " and ".join(
                    side for side, cut in (("above", chart.more_above), ("below", chart.more_below)) if id in cut
                ),
            ]
            for id, one in chart.people.items()
        ],
        "links": [
            [places[one.child], places[one.parent], one.kind, "both" if one.selfed else one.role, int(one.followed)]
            for one in links
        ],
        "couples": [[places[one], places[other], kind] for one, other, kind in chart.couples],
        "marked": [places[person] for person in chart.marked],
        "roles": dict(zip(("father", "mother"), chart.roles, strict=True)),
        "accents": ACCENTS,
        "betweenWords": BETWEEN_WORDS,
        "letters": PLAIN_LETTERS,
    }
