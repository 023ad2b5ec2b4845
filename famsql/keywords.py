"""Rewords a message for a Python caller: `add --columns id=Tag` becomes `add columns='id=Tag'`."""

import re
import shlex

_SWITCHES = (
    "append update erase replace skip-errors lossy up down hide-living keep-notes show-private mean integer-ids "
    "strict by-ancestor groups"
)
_NUMBERS = "threads wait limit max-steps generation generations max-generation min min-parent-age max-parents per-sire"
_TEXTS = (
    "columns delimiter header encoding missing not-missing ids compound sheet table query prefix follow filter db "
    "engine memory-limit master conf edits max-loss role kind ignore format where among of pairs with by"
)
# The words that follow an option in famsql's sentences. A value that is one of them must be written in quotes.
PROSE = {
    *("a", "allows", "and", "are", "cannot", "contradict", "each", "for", "if", "is", "keeps", "knows", "must"),
    *("names", "on", "one", "only", "or", "read", "says", "start", "takes", "to", "with"),
}
_OTHER_NAMES = {"--from": "read()", "-o FILE.html": "write('FILE.html')", "-o": "`output`", "-f": "`file`"}
_OPTIONS = "|".join(sorted(f"{_SWITCHES} {_NUMBERS} {_TEXTS}".split(), key=len, reverse=True))
_VALUE = r"""'[^']*'(?:"'"'[^']*')*|"[^"]*"|[^\s'"(][^\s']*?(?=[.,;:)]?(?:\s|$))"""
# Quoted text is the user's own, and a command in backquotes is meant for a shell, so both are matched only to be kept.
_OTHERS = "|".join(_OTHER_NAMES)
_PARTS = re.compile(rf"`[^`]*`|(?<!\w)'[^']*'|(?<![^\s(])(?:--({_OPTIONS})(?![\w-])(?: ({_VALUE}))?|({_OTHERS})\b)")


def for_python(message: str) -> str:
    """Return the message with each option of the command line written as its parameter."""
    return _PARTS.sub(_reworded, message)


def _reworded(found: re.Match[str]) -> str:
    option, value, other = found.groups()
    if not option:
        return _OTHER_NAMES.get(other, found[0])
    name = "with_" if option == "with" else option.replace("-", "_")
    if option in _SWITCHES.split():
        return f"{name}=True {for_python(value)}" if value else f"{name}=True"
    if not value or value in PROSE:
        return f"`{name}` {value}" if value else f"`{name}`"
    is_bare = option in _NUMBERS.split() or value in ("FILE", "CONDITION")
    text = shlex.split(value)[0] if value[0] in "'\"" else value
    return f"{name}={text}" if is_bare else f"{name}={text!r}"
