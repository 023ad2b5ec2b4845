"""The Python API: one method for each command. Each job's code is imported when it is first needed."""

import os
import re
from collections.abc import Mapping, Sequence
from threading import RLock
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self, Unpack

from famsql import engines
from famsql.engines.base import Engine, Settings
from famsql.errors import InputError, StoreError
from famsql.files.places import PathLike
from famsql.questions import persons
from famsql.questions import simple as questions
from famsql.readers.options import ReadingKeywords, checked, listed
from famsql.result import Result
from famsql.steps import Step
from famsql.store.opening import Store
from famsql.store.session import Pedigree
from famsql.text import excerpt
from famsql.turns import in_turn

if TYPE_CHECKING:
    from famsql.loading.summary import LoadSummary
    from famsql.questions.check import Findings
    from famsql.questions.kinship import People
    from famsql.questions.relate import Relationships
    from famsql.questions.tree import Tree

Sources = PathLike | Sequence[PathLike]


class Family:
    """A store, opened read-only at the first question and for writing only during `load`."""

    def __init__(
        self,
        db: PathLike | None = None,
        *,
        engine: str | None = None,
        memory_limit: str | int | None = None,
        threads: int | None = None,
        master: str | None = None,
        conf: Mapping[str, str] | None = None,
        spark: Any = None,
    ) -> None:
        engines.check_name(engine)
        if threads is not None and threads < 1:
            raise StoreError("--threads must be 1 or more.")
        self._db = os.fspath(db) if db else os.environ.get("FAMSQL_DB") or None
        self._engine = engine or ("spark" if master or spark else None)
        self._settings = Settings(_bytes(memory_limit), threads, master, conf or {}, spark)
        self._folder = os.getcwd()
        self._pedigree: Pedigree | None = None
        self._temporary: list[Pedigree] = []
        self._busy: Engine | None = None
        self._turn = RLock()
        self.step = Step.WORKING

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.close()

    @in_turn
    def close(self) -> None:
        """Release the store. Results that have not been read yet can no longer be."""
        for pedigree in filter(None, [self._pedigree, *self._temporary]):
            pedigree.close()
        self._pedigree, self._temporary, self._busy = None, [], None

    @property
    def engine(self) -> str:
        """duckdb, sqlite or spark."""
        return self._store().engine

    def progress(self) -> tuple[str, float | None]:
        """The current step and, if known, its percentage. For another thread to ask."""
        busy = self._busy
        return self.step, busy.progress() if busy else None

    def _store(self) -> Store:
        return Store(*engines.choose(self._db, self._engine, self._folder), self._settings)

    def _open(self) -> Pedigree:
        if self._pedigree is None:
            self._pedigree = Pedigree(*self._store().open_to_read(), self._settings.threads, self._turn)
        self._busy, self.step = self._pedigree.engine, Step.WORKING
        return self._pedigree

    def _report(self, step: Step) -> None:
        self.step = step

    @in_turn
    def load(
        self,
        *sources: Sources,
        append: bool = False,
        replace: bool = False,
        skip_errors: bool = False,
        **reading: Unpack[ReadingKeywords],
    ) -> "LoadSummary":
        """Read files, folders or `-` into the store: all of it, or nothing."""
        from famsql import loading

        request = loading.Request(_names(sources), checked(reading), append, replace, skip_errors)
        self.close()
        try:
            with self._store().writing() as self._busy:
                summary, _ = loading.load(self._busy, request, self._report)
        finally:
            self._busy = None
        self.step = Step.STORED
        return summary

    @in_turn
    def read(self, *sources: Sources, skip_errors: bool = False, **reading: Unpack[ReadingKeywords]) -> list[str]:
        """`--from`: answer the following questions from files, through a temporary store. Returns warnings."""
        self.close()
        self._pedigree, summary = self._load_temporary(sources, reading, skip_errors=skip_errors, checking=False)
        return summary.notes()

    def _load_temporary(
        self, sources: Sequence[Sources], reading: ReadingKeywords, *, skip_errors: bool, checking: bool
    ) -> tuple[Pedigree, "LoadSummary"]:
        from famsql import loading

        request = loading.Request(
            _names(sources), checked(reading), skip_errors=skip_errors, checking=checking, counting=False
        )
        engine = self._busy = Store(None, self._engine or engines.default(), self._settings).open_temporary()
        try:
            summary, memory = loading.load(engine, request, self._report)
        except BaseException:
            self._busy = None
            engine.close()
            raise
        self.step = Step.WORKING
        return Pedigree(engine, memory, self._settings.threads, self._turn), summary

    @in_turn
    def grandparents(self, person: str | None = None) -> Result:
        return questions.grandparents(self._open(), person)

    @in_turn
    def grandchildren(self, person: str) -> Result:
        return questions.grandchildren(self._open(), person)

    @in_turn
    def ancestors(
        self, person: str | None = None, *, max_generation: int | None = None, generation: int | None = None
    ) -> Result:
        return questions.lines(self._open(), person, max_generation, generation, down=False)

    @in_turn
    def descendants(self, person: str, *, max_generation: int | None = None, generation: int | None = None) -> Result:
        return questions.lines(self._open(), person, max_generation, generation, down=True)

    @in_turn
    def siblings(self, person: str | None = None) -> Result:
        return questions.siblings(self._open(), person)

    @in_turn
    def find(self, text: str) -> Result:
        return persons.find(self._open(), text)

    @in_turn
    def sql(self, query: str | None = None, *, file: PathLike | None = None) -> Result:
        """One query in DuckDB's dialect, or the one in `file` (`-` is standard input)."""
        return questions.sql(self._open(), query, None if file is None else os.fspath(file))

    @in_turn
    def check(
        self, *sources: Sources, ignore: str | Sequence[str] = (), **reading: Unpack[ReadingKeywords]
    ) -> "Findings":
        """The problems of the store or, if sources are given, of those files, which are not stored."""
        from famsql.questions import check as checking

        muted = checking.muted_rules(listed(ignore))
        if not sources:
            if checked(reading) != checked({}):
                raise InputError("The options for reading need files to read. Name the sources to check.")
            return checking.check(self._open(), muted)
        pedigree, _ = self._load_temporary(sources, reading, skip_errors=True, checking=True)
        self._temporary.append(pedigree)
        return checking.check(pedigree, muted)

    @in_turn
    def export(
        self, *views: str, output: PathLike, format: str | None = None, header: bool = True, lossy: bool = False
    ) -> list[str]:
        """Write views, or the pedigree as gedcom, plink or blupf90. Returns notes on what was not held."""
        from famsql.questions import export as exporting

        return exporting.export(self._open(), views, os.fspath(output), format, header, lossy)

    @in_turn
    def relate(self, a: str, b: str, *, limit: int = 10) -> "Relationships":
        from famsql.questions import relate as relating

        return relating.relate(self._open(), a, b, limit)

    @in_turn
    def relatives(self, person: str, *, max_steps: int = 6) -> Result:
        from famsql.questions import relate as relating

        return relating.relatives(self._open(), person, max_steps)

    @in_turn
    def kinship(
        self,
        a: str | None = None,
        b: str | None = None,
        *,
        pairs: "People | None" = None,
        among: "People | None" = None,
        with_: "People | None" = None,
        encoding: str | None = None,
    ) -> Result:
        """`pairs`, `among` and `with_` each take a Python list, or a file in `encoding`."""
        from famsql.questions import kinship

        return kinship.kinship(self._open(), a, b, pairs, among, with_, checked({"encoding": encoding}))

    @in_turn
    def inbreeding(self, person: str | None = None) -> Result:
        from famsql.questions import kinship

        return kinship.inbreeding(self._open(), person)

    @in_turn
    def stats(self) -> Result:
        from famsql.questions import stats

        return stats.stats(self._open())

    @in_turn
    def tree(self, person: str | None = None, *, up: bool = False, down: bool = False, generations: int = 4) -> "Tree":
        from famsql.questions import tree as trees

        return trees.tree(self._open(), person, up, down, generations)


def _names(sources: Sequence[Sources]) -> list[str]:
    groups = ([source] if isinstance(source, str | os.PathLike) else source for source in sources or ["input"])
    if names := [os.fspath(name) for group in groups for name in group]:
        return names
    raise InputError("The list of sources is empty. Name a file or a folder.")


def _bytes(size: str | int | None) -> int | None:
    if size is None:
        return None
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmgt]?)(i?)b?", str(size).strip().lower())
    number = int(float(found[1]) * (1024 if found[3] else 1000) ** " kmgt".index(found[2] or " ")) if found else 0
    if number < 10**7:
        raise StoreError(f"--memory-limit takes a size from 10MB, such as 500MB or 4GB, and not {excerpt(str(size))}.")
    return number
