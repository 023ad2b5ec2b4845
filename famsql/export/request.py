"""What an export is asked to do. `Family.export` describes the options."""

from collections.abc import Sequence
from typing import NamedTuple

from famsql.core.shared.groups import GroupKeywords


class Branch(NamedTuple):
    group: GroupKeywords  # --of, --among and --where
    up: bool
    down: bool
    generations: int | None


class ExportRequest(NamedTuple):
    views: Sequence[str]  # as the user named them; none for the default ones, or for the pedigree itself
    output: str
    format: str | None
    branch: Branch
    header: bool
    lossy: bool
    hide_living: bool
    keep_notes: bool
    groups: bool
