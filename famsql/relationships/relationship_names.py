"""The English for a relationship: what A is to B, from the steps that each takes up to their ancestor."""

from collections.abc import Collection
from typing import Literal

# Whether the two lines leave the ancestor through children who share both parents, one, or perhaps both.
Sharing = Literal["full", "unknown", "half"]

_WORDS = {
    "parent": ("father", "mother", "parent"),
    "child": ("son", "daughter", "child"),
    "sibling": ("brother", "sister", "sibling"),
    "aunt": ("uncle", "aunt", "aunt or uncle"),
    "niece": ("nephew", "niece", "niece or nephew"),
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_MULTIPLES = {1: "", 2: "double ", 3: "triple ", 4: "quadruple "}
_KINDS = {"adopted": "adoptive ", "foster": "foster ", "step": "step ", "other": "non-birth "}


def name(
    steps_a: int, steps_b: int, sex: str | None, sharing: Sharing = "full", kinds: Collection[str] = (), times: int = 1
) -> str:
    """`kinds` are those of the links on the way; `times` is how many ways they are this kind of cousin."""
    nearer, further = sorted((steps_a, steps_b))
    if further == 0:
        return "same person"
    how = "".join(word for kind, word in _KINDS.items() if kind in kinds) + "half " * (sharing == "half")
    if nearer > 1:
        noun = f"{_MULTIPLES.get(times, 'multiple ')}{how}{_cousin(nearer - 1, further - nearer)}"
    else:
        if nearer == 0:
            word, greats = ("parent" if steps_a == 0 else "child", _greats(further - 2) + "grand" * (further > 1))
        else:
            word, greats = ("sibling" if further == 1 else "aunt" if steps_a == 1 else "niece", _greats(further - 2))
        gendered = _WORDS[word][{"M": 0, "F": 1}.get(sex or "", 2)]
        noun = how + " or ".join(greats + choice for choice in gendered.split(" or "))
    return noun + " (other parent unknown)" * (sharing == "unknown")


def _greats(count: int) -> str:
    return "great-" * count if count < 3 else f"{_numbered(count)} great-"


def _cousin(degree: int, removed: int) -> str:
    ordinal = _ORDINALS[degree - 1] if degree <= len(_ORDINALS) else _numbered(degree)
    times = {1: "once", 2: "twice"}.get(removed, f"{removed} times")
    return f"{ordinal} cousin" + f" {times} removed" * bool(removed)


def _numbered(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def spouse(kind: str, sex: str | None) -> str:
    """`kind` is that of the couple."""
    if kind not in ("married", "divorced"):
        return "partner"
    return "former " * (kind == "divorced") + {"M": "husband", "F": "wife"}.get(sex or "", "spouse")


def in_law(steps: tuple[int, int], sex: str | None, kind: str, *, step: bool, is_spouse: bool) -> str | None:
    """English's own word, if it has one, for the spouse of such kin, or else for such kin of a spouse."""
    if max(steps) > 1 or kind == "partners":
        return None
    if steps == ((0, 1) if is_spouse else (1, 0)):
        return f"step{name(*steps, sex)}" if step else None
    return f"{'former ' * (kind == 'divorced')}{name(*steps, sex)}-in-law"
