"""What header parsing needs to know about an input: its name for error messages, its extension and its partition."""

from collections.abc import Mapping

from famsql.errors import InputError
from famsql.text import printable


class NamedSource:
    def __init__(self, title: str, partition: Mapping[str, str] = {}) -> None:
        self.title = printable(title)
        self.partition = partition  # the values from its `name=value` folders (Hive partitions)

    @property
    def suffix(self) -> str:
        return ""

    def refusal(self, problem: str) -> InputError:
        return InputError(f"{self.title} {problem}")
