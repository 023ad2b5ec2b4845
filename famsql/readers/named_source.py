"""All that the reading of a header needs to know of its source."""

from collections.abc import Mapping

from famsql.errors import InputError
from famsql.text import printable


class NamedSource:
    def __init__(self, title: str, partition: Mapping[str, str] = {}) -> None:
        self.title = printable(title)
        self.partition = partition  # what its folders called `name=value` say

    @property
    def suffix(self) -> str:
        return ""

    def refusal(self, problem: str) -> InputError:
        return InputError(f"{self.title} {problem}")
