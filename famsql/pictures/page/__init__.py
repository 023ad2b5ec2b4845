"""Write a chart as one HTML page that works offline, with the scripts, styles and data embedded."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from string import Template

from famsql.pictures.chart import Chart
from famsql.text import ACCENTS, BETWEEN_WORDS, PLAIN_LETTERS, printable

_SCRIPTS = ("family.js", "near.js", "overview.js", "panel.js", "search.js", "page.js")


def to_html(chart: Chart, overview: str | None) -> str:
    def read(name: str) -> str:
        return (files("famsql.pictures.page") / name).read_text(encoding="utf-8")

    script = '"use strict";\n' + "".join(map(read, _SCRIPTS))
    return Template(read("page.html")).substitute(
        title=html.escape(printable(chart.title)),
        legend=read("legend.html") if chart.is_family else "",
        style=read("page.css"),
        overview=overview[overview.index("<svg") :] if overview else "",
        data=json.dumps(_data(chart), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _data(chart: Chart) -> dict[str, object]:
    """Return the data that family.js reads. Links and couples refer to people by their index in `people`."""
    index = {person: position for position, person in enumerate(chart.people)}
    people, links = [], []
    for id, person in chart.people.items():
        cut_off = " and ".join(chart.cut_off_sides(id))
        people.append([printable(id), printable(person.name or ""), person.sex, person.years, cut_off])
    for link in sorted(chart.links, key=chart.link_order):
        role = "both" if link.selfed else link.role
        links.append([index[link.child], index[link.parent], link.kind, role, int(link.followed)])
    return {
        "people": people,
        "links": links,
        "couples": [[index[person], index[partner], kind] for person, partner, kind in chart.couples],
        "marked": [index[person] for person in chart.marked],
        "roles": dict(zip(("father", "mother"), chart.roles, strict=True)),
        "isFamily": chart.is_family,
        "accents": ACCENTS,
        "betweenWords": BETWEEN_WORDS,
        "letters": PLAIN_LETTERS,
    }
