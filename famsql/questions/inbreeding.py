"""The question `inbreeding`. Only birth links count."""

from famsql.questions import answers, computed, groups
from famsql.questions.groups import GroupKeywords
from famsql.result import Result
from famsql.store.session import Session


def inbreeding(session: Session, person: str | None, group: GroupKeywords) -> Result:
    rows = computed.inbreeding(session, groups.chosen(session, groups.with_person(group, person)))
    return answers.result(session, rows, ids=["person"], order=["person"])
