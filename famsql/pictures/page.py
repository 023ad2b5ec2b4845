"""A chart as one web page that works offline."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from string import Template

from famsql.pictures.chart import Chart
from famsql.text import printable

_SEXES = {"M": "male", "F": "female", None: ""}


def source(chart: Chart, svg: str) -> str:
    folder = files("famsql.pictures")
    frame, style, script = ((folder / f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js"))
    nodes = chart.node_names()
    data = {
        "people": {
            nodes[person.id]: {
                "id": printable(person.id),
                "name": printable(person.label),
                "sex": _SEXES[person.sex],
                "years": person.years,
            }
            for person in chart.people.values()
        },
        "joins": [
            {
                "parents": [nodes[id] for id in join.parents],
                "kind": join.kind,
                "children": [nodes[id] for id in join.children],
            }
            for join in chart.joins()
        ],
        "marked": sorted(nodes[person] for person in chart.marked),
    }
    return Template(frame).substitute(
        title=html.escape(printable(chart.title)),
        style=style,
        chart=svg[svg.index("<svg") :],
        data=json.dumps(data, ensure_ascii=False).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
