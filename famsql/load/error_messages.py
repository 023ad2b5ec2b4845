"""The messages for a load or an edit that errors have stopped, with what the user can do about them."""

import shlex
from collections.abc import Sequence

from famsql.errors import InputError
from famsql.load.plan import Plan
from famsql.text import printable

_FIELDS = {"names": "name", "sexes": "sex", "birth years": "born", "death years": "died"}


def edit_that_chooses(person: str, facts: str, value: str) -> list[str]:
    """Return the arguments of the edit that picks `value`. `facts` is as the disputed_*.sql queries give it."""
    if facts in ("fathers", "mothers"):
        return ["link", person, value, "--role", facts[:-1]]
    return ["set", person, f"{_FIELDS.get(facts) or facts.removeprefix('values of ')}={value}"]


def refused_load(
    plan: Plan, shown: Sequence[str], total: int, rules: Sequence[str], edit: Sequence[str] | None, *, has_rest: bool
) -> InputError:
    """Return the error for a load. `edit` would fix an error, and `has_rest` says that --skip-errors loads someone."""
    remedies = [f"Correct {'it' if total == 1 else 'them'}"]
    if list(rules) == ["contradicting_rows"] and plan.errors.suggest_update:
        if plan.kept:
            remedies.append("add --update to let these rows replace what the store has")
        elif len(plan.arrivals) > 1:
            remedies.append("load a file that corrects the others after them, with --update")
    if has_rest:
        then = f" and then choose, as with `{_command(edit)}`" if edit else ""
        remedies.append(f"add --skip-errors to load the rest{then}")
    remedy = ", or ".join(remedies)
    if total == 1:
        return InputError(f"{shown[0]}.\nNothing was loaded. {remedy}.")
    lines = [f"Nothing was loaded, because of {total:,} errors:", *shown]
    if total > len(shown):
        lines.append(f"... and {total - len(shown):,} more, which `famsql check` lists for the same files")
    return InputError("\n  ".join(lines) + f"\n{remedy}.")


def _command(edit: Sequence[str]) -> str:
    words, options = edit[:3], edit[3:]
    if any(word.startswith("-") for word in words):
        words, options = [*options, "--", *words], []
    return printable(shlex.join(["famsql", "edit", *words, *options]))


def refused_edit(plan: Plan, shown: Sequence[str], total: int) -> InputError:
    if plan.errors.undone:
        remedy = "Undo later edits first, or add --skip-errors to set that aside."
    elif plan.edits[-1].part:
        remedy = (
            "Add a pair for any two parents who are one person, and take out the pairs that are two people. "
            "Or add --skip-errors to merge them all, and then settle what `famsql check` lists."
        )
    elif plan.edits[-1].action == "merge":
        remedy = "If they are one person, first make them agree, with `famsql edit set`, `link` or `unlink`."
    elif plan.edits[-1].action == "set":
        remedy = "Give another value."
    else:
        remedy = "Check that the child comes first, or take the wrong link out with `famsql edit unlink`."
    more = f"; and {total - len(shown):,} more" if total > len(shown) else ""
    return InputError(f"That would cause an error: {'; '.join(shown)}{more}.\nNothing was changed. {remedy}")
