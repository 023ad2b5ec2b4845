"""Recognise the words for a sex, a parent's role, a link's kind and a flag, such as `mare`, `sire` and `yes`."""

from functools import partial

from famsql.readers import markers


def _by_word(meanings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


_SEXES = _by_word(
    {
        "M": "1 m male man boy bull steer ram boar stallion gelding colt dog buck wether männlich homme masculino ♂ 男",
        "F": "2 f female woman girl cow heifer ewe sow gilt mare filly bitch doe weiblich femme femenino ♀ 女",
        "": "0 3 9 -1 -9 u x n und other undetermined",
    }
)
_ROLES = _by_word({"father": "father sire dad", "mother": "mother dam mom mum", "": "parent"})
_KINDS = _by_word(
    {
        "birth": "birth biological natural",
        "adopted": "adopted adoptive adoption",
        "foster": "foster fostered",
        "step": "step stepchild",
        "other": "other",
    }
)
_TRUTHS = _by_word({"true": "1 true t yes y ja oui wahr", "false": "0 false f no n nein non falsch"})


def _look_up(meanings: dict[str, str], word: str) -> str | None:
    """Return the word's meaning, such as M or F, "" if it means unknown, or None if it is not understood."""
    return "" if word in markers.WORDS else meanings.get(word.casefold().removesuffix(".0"))


sex = partial(_look_up, _SEXES)
role = partial(_look_up, _ROLES)
kind = partial(_look_up, _KINDS)
truth = partial(_look_up, _TRUTHS)
