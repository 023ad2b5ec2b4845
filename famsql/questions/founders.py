"""The question `founders`."""

from famsql.graph import origins
from famsql.questions import answers, fetching, groups
from famsql.questions.genetics import Genetics
from famsql.questions.groups import GroupKeywords
from famsql.result import Result
from famsql.sql.catalog import query
from famsql.store.session import Session


def founders(session: Session, group: GroupKeywords) -> Result:
    genetics = Genetics(session, fetching.array_of(session, groups.chosen_or_everyone(session, group)))
    ranks, is_unknown, shares = origins.founders(genetics.genes, genetics.ranks(genetics.people))
    rows = zip(genetics.numbers(ranks).tolist(), is_unknown.tolist(), shares.tolist(), strict=True)
    found = session.engine.insert({"number": "INTEGER", "is_unknown": "BOOLEAN", "contribution": "DOUBLE"}, rows)
    named = query("questions/founders", found=found)
    return answers.result(session, named, ids=["founder"], order=["contribution DESC", "founder"])
