"""The question `inbreeding`. Only birth links count."""

import numpy as np

from famsql.questions import answers, graphs, persons
from famsql.result import Result
from famsql.sql.catalog import query
from famsql.store.session import Session


def inbreeding(session: Session, person: str | None) -> Result:
    if person is not None:
        number, id = persons.identify(session, person)
        graph, coefficients = graphs.of_ancestry(session, [number])
        value = float(coefficients.inbreeding[graph.places(np.array([number]))[0]])
        return answers.computed(session, Result, {"person": "TEXT", "inbreeding": "DOUBLE"}, [(id, value)], ["person"])
    graph = graphs.everyone(session, birth_only=True)
    graphs.refuse_third_parents(session, graph)
    values = graphs.coefficients(session, graph).inbreeding
    rows = zip(graph.numbers[values > 0].tolist(), values[values > 0].tolist(), strict=True)
    inbred = session.engine.insert({"number": "INTEGER", "inbreeding": "DOUBLE"}, rows)
    everyone = query("questions/inbreeding_of_everyone", inbred=inbred)
    return answers.result(session, everyone, ids=["person"], order=["person"])
