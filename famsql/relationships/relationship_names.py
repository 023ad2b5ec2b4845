"""Name a relationship in English: what A is to B, given the steps that each takes up to their common ancestor."""

from collections.abc import Collection
from typing import Literal

# Whether the two lines leave the ancestor through children who share both parents, perhaps both, or just one.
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
    """Return a name such as "half aunt". `kinds` are those of the links on the way; `times` 2 gives a double cousin."""
    nearer, further = sorted((steps_a, steps_b))
    if further == 0:
        return "same person"
    prefix = "".join(word for kind, word in _KINDS.items() if kind in kinds)
    if sharing == "half":
        prefix += "half "
    if nearer > 1:
        noun = f"{_MULTIPLES.get(times, 'multiple ')}{prefix}{_cousin(nearer - 1, further - nearer)}"
    else:
        greats = _greats(further - 2)
        if nearer == 0:
            word = "parent" if steps_a == 0 else "child"
            greats += "grand" if further > 1 else ""
        else:
            word = "sibling" if further == 1 else "aunt" if steps_a == 1 else "niece"
        gendered = _WORDS[word][{"M": 0, "F": 1}.get(sex or "", 2)]
        noun = prefix + " or ".join(greats + choice for choice in gendered.split(" or "))
    return f"{noun} (other parent unknown)" if sharing == "unknown" else noun


def _greats(count: int) -> str:
    return "great-" * count if count < 3 else f"{_with_ordinal_suffix(count)} great-"


def _cousin(degree: int, removed: int) -> str:
    ordinal = _ORDINALS[degree - 1] if degree <= len(_ORDINALS) else _with_ordinal_suffix(degree)
    times = {1: "once", 2: "twice"}.get(removed, f"{removed} times")
    return f"{ordinal} cousin {times} removed" if removed else f"{ordinal} cousin"


def _with_ordinal_suffix(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def spouse(kind: str, sex: str | None) -> str:
    """Return the word for a partner of this sex, in a couple of this `kind`."""
    if kind not in ("married", "divorced"):
        return "partner"
    word = {"M": "husband", "F": "wife"}.get(sex or "", "spouse")
    return f"former {word}" if kind == "divorced" else word


def in_law(steps: tuple[int, int], sex: str | None, kind: str, *, step: bool, is_spouse: bool) -> str | None:
    """Return the in-law or step word, if any, for a relative's spouse (`is_spouse`) or else for a spouse's relative."""
    if max(steps) > 1 or kind == "partners":
        return None
    if steps == ((0, 1) if is_spouse else (1, 0)):
        return f"step{name(*steps, sex)}" if step else None
    return f"{'former ' if kind == 'divorced' else ''}{name(*steps, sex)}-in-law"
