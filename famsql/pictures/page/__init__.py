"""Write a chart as one HTML page that works offline, with the scripts, styles and data embedded."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from string import Template

from famsql.pictures.chart import Chart
from famsql.pictures.page.sentences import sentences
from famsql.pictures.surroundings import Surroundings
from famsql.text import ACCENTS, BETWEEN_WORDS, PLAIN_LETTERS, printable

_SCRIPTS = (
    "family.js",
    "words.js",
    "elements.js",
    "scroll_hints.js",
    "near.js",
    "overview.js",
    "panel.js",
    "search.js",
    "page.js",
)


def to_html(chart: Chart, around: Surroundings, overview: str | None) -> str:
    def read(name: str) -> str:
        return (files("famsql.pictures.page") / name).read_text(encoding="utf-8")

    script = '"use strict";\n' + "".join(map(read, _SCRIPTS))
    return Template(read("page.html")).substitute(
        title=html.escape(printable(chart.title)),
        legend=read("family_legend.html" if chart.is_family else "hierarchy_legend.html"),
        style=read("page.css"),
        overview=overview[overview.index("<svg") :] if overview else "",
        data=json.dumps(_data(chart, around), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _data(chart: Chart, around: Surroundings) -> dict[str, object]:
    """Return the data that family.js reads. Everything refers to people by their index in `people`."""
    index = {person: position for position, person in enumerate(chart.people)}
    people = [[printable(id), printable(one.name or ""), one.sex, one.years] for id, one in chart.people.items()]
    links = []
    for link in sorted(dict.fromkeys([*chart.links, *around.links]), key=chart.link_order):
        role = "both" if link.selfed else link.role
        links.append([index[link.child], index[link.parent], link.kind, role, int(link.followed)])
    return {
        "people": people,
        "links": links,
        "couples": [[index[person], index[partner], kind] for person, partner, kind in around.couples or chart.couples],
        "leftOut": sorted([index[person], *counts] for person, counts in around.left_out.items()),
        "siblingSets": [[kind, [index[person] for person in members]] for kind, members in around.sibling_sets],
        "marked": [index[person] for person in chart.marked],
        "relationships": [[sentence, [index[person] for person in ids]] for sentence, ids in sentences(chart)],
        "roles": dict(zip(("father", "mother"), chart.roles, strict=True)),
        "isFamily": chart.is_family,
        "accents": ACCENTS,
        "betweenWords": BETWEEN_WORDS,
        "letters": PLAIN_LETTERS,
    }
