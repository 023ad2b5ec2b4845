"""Put the relationships of a page that relates two people into words."""

from famsql.model import Relationship
from famsql.pictures.chart import Chart
from famsql.text import counted, printable


def sentences(chart: Chart) -> list[tuple[str, tuple[str, ...]]]:
    """Return each relationship's sentence with the ids of its common ancestors, closest first."""
    if not chart.relates_two:
        return []
    a, b = _names(chart)
    if not chart.relationships:
        finding = (
            "are unrelated: the records show no common ancestor" if chart.is_family else "have nothing in common above"
        )
        return [(f"{a} and {b} {finding}.", ())]
    found = []
    for relationship in chart.relationships:
        sentence = relationship.sentence(a, b) if chart.is_family else _in_a_hierarchy(relationship, a, b)
        # In a tie by marriage the ancestors are a partner's, and one person is not their own ancestor.
        has_common_ancestors = not relationship.couples and relationship.steps != (0, 0)
        found.append((sentence, tuple(relationship.ancestors) if has_common_ancestors else ()))
    return list(dict.fromkeys(found))


def _names(chart: Chart) -> list[str]:
    """Return what to call the two. Namesakes, such as two who are both "Living", are told apart by their ids."""
    a, b = (chart.people[id] for id in chart.marked)
    are_namesakes = a.label == b.label and a.id != b.id
    return [printable(f"{person.label} ({person.id})" if are_namesakes else person.label) for person in (a, b)]


def _in_a_hierarchy(relationship: Relationship, a: str, b: str) -> str:
    steps_a, steps_b = relationship.steps
    levels_a, levels_b = counted(steps_a, "level"), counted(steps_b, "level")
    if steps_a and steps_b:
        return f"The lines meet {levels_a} above {a} and {levels_b} above {b}."
    if steps_a:
        return f"{a} is {levels_a} below {b}."
    return f"{a} is {levels_b} above {b}." if steps_b else f"{a} and {b} are the same."
