"""The Python API: one method for each command. Most commands import their code only when first called."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Any, Self, Unpack

from famsql.core import ancestors, find, grandparents, levels, siblings
from famsql.core.shared.groups import GroupKeywords, People, with_person
from famsql.engines import selection
from famsql.engines.base import Engine, Settings
from famsql.errors import InputError, StoreError
from famsql.files.places import PathLike
from famsql.genetics import computed_tables
from famsql.progress import Step
from famsql.readers.options import ReadingKeywords, split_entries, storable_options
from famsql.result import Result
from famsql.store.location import MEMORY, Location, MemoryLocation
from famsql.store.session import Session
from famsql.text import excerpt, printable
from famsql.threads import synchronized

if TYPE_CHECKING:
    from famsql.core.check import Findings
    from famsql.genetics.diversity import Diversity
    from famsql.genetics.pairings import Pairings
    from famsql.load.summary import LoadSummary
    from famsql.pictures.tree import Tree
    from famsql.readers.sources import Argument
    from famsql.relationships.relate import Relationships

Sources = Any  # a path, a frame, a list of rows, or a list of paths or frames
_COMPUTED_TABLES = {**computed_tables.TABLES, "levels": levels.TABLE}


class Family:
    """A store. The first question opens it, and later ones see that version until the family changes it or closes.

    Wherever a method takes a person, give an id, or else a name or words of a name that fit just one person.
    A `group` is one of `where` (SQL over the view details), `among` (a file or a list, with any `encoding`) and `of`
    (a person or several).

    Args:
        db: The store's path. By default FAMSQL_DB, or else family.duckdb. ":memory:" is a store without a file.
        engine: duckdb, sqlite or spark, for a new store.
        memory_limit: Bytes, or a size such as "2GB". By default half of the machine's memory.
        threads: By default, one for each core.
        wait: How many seconds to wait for another writer's lock, before raising LockError.
        integer_ids: Give the ids in results and exports as integers. They must all be whole numbers.
        master: Spark's master. By default this machine.
        conf: Spark's settings.
        spark: A SparkSession of your own, which famsql clones.
    """

    def __init__(
        self,
        db: PathLike | None = None,
        *,
        engine: str | None = None,
        memory_limit: str | int | None = None,
        threads: int | None = None,
        wait: float = 0,
        integer_ids: bool = False,
        master: str | None = None,
        conf: Mapping[str, str] | None = None,
        spark: Any = None,
    ) -> None:
        if engine is not None and engine not in selection.DEFAULT_STORES:
            raise StoreError(f"There is no engine {printable(engine)}. Choose duckdb, sqlite or spark.")
        if threads is not None and threads < 1:
            raise StoreError("--threads must be 1 or more.")
        if not wait >= 0:
            raise StoreError("--wait takes a number of seconds, such as 60.")
        self._db = os.fspath(db) if db else os.environ.get("FAMSQL_DB") or None
        self._engine = engine or ("spark" if master or spark else None)
        memory = _parse_memory_limit(memory_limit)
        self._settings = Settings(memory, threads, master, conf or {}, spark, wait, integer_ids)
        self._folder = os.getcwd()
        self._memory: MemoryLocation | None = None
        self._session: Session | None = None  # the one that answers questions
        self._file_sessions: list[Session] = []  # on the temporary stores of `read` and `check`
        self._busy: Engine | None = None  # the engine to ask for progress
        self._lock = RLock()
        self.step = Step.WORKING

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @synchronized
    def close(self) -> None:
        """Release the store. Results that have not been read yet can no longer be."""
        self._close_sessions()
        if self._memory:
            self._memory.close()
            self._memory = None

    @property
    def engine(self) -> str:
        """The store's engine: duckdb, sqlite or spark."""
        return self._location().engine

    def progress(self) -> tuple[Step, float | None]:
        """Return the current step and, if known, its percentage. Another thread may call this while a command runs."""
        busy, session = self._busy, self._session
        return self.step, (session and session.percent) or (busy.progress() if busy else None)

    @synchronized
    def load(
        self,
        *sources: Sources,
        append: bool = False,
        update: bool = False,
        erase: bool = False,
        replace: bool = False,
        skip_errors: bool = False,
        edits: str | None = None,
        max_parents: int | None = None,
        max_loss: str | None = None,
        **reading: Unpack[ReadingKeywords],
    ) -> "LoadSummary":
        """Read sources into the store, in one transaction. Loading a source again replaces what it said before.

        Args:
            sources: Files, folders, globs, databases, frames, lists of rows, or "-". By default, the folder input.
            append: Add them to the sources that the store holds.
            update: Append them, and let what they say replace what earlier sources said.
            erase: Let an update's empty cells erase a parent or a value too.
            replace: Discard all that the store holds.
            skip_errors: Set errors aside, and load the rest.
            edits: "keep" or "drop": what `replace` does with the store's edits.
            max_parents: More parents than this are an error, from now on. 0 lifts the limit.
            max_loss: Such as "10%". Refuse a load that would lose more of the people or of the links.
            reading: The options for reading files, as in `columns="id=Tag"` or `missing="XX"`.
        """
        from famsql.load import loss_limit, pipeline
        from famsql.load.sources.planning import LoadRequest

        if edits not in (None, "keep", "drop"):
            raise InputError(f"--edits takes keep or drop, and not {excerpt(str(edits))}.")
        keep_edits = None if edits is None else edits == "keep"
        if max_parents is not None and not (isinstance(max_parents, int) and 0 <= max_parents < 2**31):
            raise InputError("--max-parents takes a number, such as 1 for a tree. 0 lifts the limit.")
        limits = max_parents, None if max_loss is None else loss_limit.percent(max_loss)
        arguments, options = _arguments(sources), storable_options(reading)
        request = LoadRequest(arguments, options, append, update, replace, skip_errors, keep_edits, erase, *limits)
        with self._writing(must_exist=False) as engine:
            summary, _ = pipeline.load(engine, request, self._report)
        return summary

    @synchronized
    def unload(self, *sources: Sources) -> "LoadSummary":
        """Remove from the store what some sources said.

        Args:
            sources: Their names as loaded or as in the view `sources`, or a folder that contains them.
        """
        from famsql.load import pipeline

        arguments = _arguments(sources or [[]])  # unlike `load`, this has no default folder
        with self._writing(must_exist=True) as engine:
            return pipeline.unload(engine, arguments, self._report)

    @synchronized
    def edit(
        self,
        action: str,
        *arguments: object,
        role: str | None = None,
        kind: str | None = None,
        skip_errors: bool = False,
        pairs: People | None = None,
        encoding: str | None = None,
    ) -> "LoadSummary":
        """Correct the pedigree. An edit survives reloads, and holds until a source has a newer value.

        Args:
            action: link, unlink, set, merge, remove or undo.
            arguments: As on the command line. The fields to set may also be a dict, in which None clears one.
            role: The parent's role in a link: father, mother, or both for selfing.
            kind: The kind of a link: birth, adopted, foster, step or other.
            skip_errors: Undo, or merge `pairs`, even if that causes errors, which are set aside.
            pairs: For `merge`, a file, a list or the result of `duplicates`. Each row has a person and a duplicate.
            encoding: That of the file `pairs`, if it is not UTF-8.
        """
        from famsql.load import edit
        from famsql.load.edits import edit_arguments

        if self._session in self._file_sessions:
            raise StoreError("This family answers from files that it has read. Load them before you edit, or close it.")
        pairs = pairs.rows() if isinstance(pairs, Result) else pairs  # fetched now, since the edit ends a result
        request = edit_arguments.EditRequest(action, arguments, role, kind, skip_errors, pairs, encoding).checked()
        with self._writing(must_exist=True) as engine:
            return edit.edit(engine, request, self._report)

    @synchronized
    def read(self, *sources: Sources, skip_errors: bool = False, **reading: Unpack[ReadingKeywords]) -> list[str]:
        """Answer the following questions from files, as `--from` does, and store nothing. Returns warnings.

        Args:
            sources: As for `load`.
            skip_errors: Set errors aside, and read the rest.
            reading: As for `load`.
        """
        self._release()
        self._session, summary = self._load_temporary(sources, reading, skip_errors=skip_errors, allow_empty=False)
        return summary.notes()

    @synchronized
    def grandparents(self, person: str | None = None) -> Result:
        """Each grandchild with each grandparent.

        Args:
            person: The grandchild. By default, everyone.
        """
        return grandparents.grandparents(self._open(), person)

    @synchronized
    def grandchildren(self, person: str) -> Result:
        """The grandchild-grandparent pairs of one grandparent.

        Args:
            person: The grandparent.
        """
        return grandparents.grandchildren(self._open(), person)

    @synchronized
    def ancestors(
        self,
        person: str | None = None,
        *,
        max_generation: int | None = None,
        generation: int | None = None,
        **group: Unpack[GroupKeywords],
    ) -> Result:
        """Each ancestor, at their nearest generation.

        Args:
            person: The descendant. By default, everyone.
            max_generation: Where to stop; 1 is a parent.
            generation: Only the pairs with a line of exactly so many steps.
            group: Several descendants instead.
        """
        people = with_person(group, person)
        return ancestors.ancestors_or_descendants(self._open(), people, max_generation, generation, down=False)

    @synchronized
    def descendants(self, person: str, *, max_generation: int | None = None, generation: int | None = None) -> Result:
        """Each descendant, at their nearest generation.

        Args:
            person: The ancestor.
            max_generation: Where to stop; 1 is a child.
            generation: Only the pairs with a line of exactly so many steps.
        """
        return ancestors.ancestors_or_descendants(self._open(), {"of": [person]}, max_generation, generation, down=True)

    @synchronized
    def siblings(self, person: str | None = None) -> Result:
        """People who share a parent, and what kind of siblings they are.

        Args:
            person: One of them. By default, everyone.
        """
        return siblings.siblings(self._open(), person)

    @synchronized
    def find(self, text: str) -> Result:
        """People by their id, name, title or years.

        Args:
            text: Words of an id, any name or a title, and years, in any order. Case and accents are ignored.
        """
        return find.find(self._open(), text)

    @synchronized
    def show(self, person: str) -> Result:
        """One person's facts, events, near family, attributes, notes, sources and problems.

        Args:
            person: The person to show.
        """
        from famsql.relationships import show

        return show.show(self._open(), person)

    @synchronized
    def duplicates(self) -> Result:
        """Pairs of ids that seem to be one person, likeliest first, with a score and the reasons."""
        from famsql.duplicates import matching

        return matching.duplicates(self._open())

    @synchronized
    def sql(
        self,
        query: str | None = None,
        *,
        file: PathLike | None = None,
        parameters: Mapping[str, object] | None = None,
        tables: Mapping[str, object] | None = None,
    ) -> Result:
        """Run one query that only reads.

        Args:
            query: In DuckDB's dialect, on every engine.
            file: A file to read the query from instead. "-" is standard input.
            parameters: A value for each `$name` in the query.
            tables: Your own frames or Arrow tables, by the names that the query gives them.
        """
        from famsql.core import sql

        return sql.sql(self._open(), query, None if file is None else os.fspath(file), parameters or {}, tables or {})

    @synchronized
    def check(
        self,
        *sources: Sources,
        ignore: str | Sequence[str] = (),
        min_parent_age: float | None = None,
        strict: bool = False,
        **reading: Unpack[ReadingKeywords],
    ) -> "Findings":
        """The problems of the store, or of files.

        Args:
            sources: Files to check instead, which are not stored.
            ignore: The rules to mute.
            min_parent_age: In years. By default 12 for the people of GEDCOM files, and none for others.
            strict: Let a warning make the result `failed` too.
            reading: As for `load`.
        """
        from famsql.core import check

        muted = check.muted_rules(split_entries(ignore))
        if not sources:
            if storable_options(reading):
                raise InputError("The options for reading need files to read. Name the sources to check.")
            return check.check(self._open(), muted, min_parent_age, strict=strict)
        session, _ = self._load_temporary(sources, reading, skip_errors=True, allow_empty=True)
        return check.check(session, muted, min_parent_age, strict=strict)

    @synchronized
    def export(
        self,
        *views: str,
        output: PathLike,
        format: str | None = None,
        header: bool = True,
        lossy: bool = False,
        up: bool = False,
        down: bool = False,
        generations: int | None = None,
        hide_living: bool = False,
        keep_notes: bool = False,
        groups: bool = False,
        **group: Unpack[GroupKeywords],
    ) -> list[str]:
        """Write views, or the pedigree itself. Returns notes on what the files could not hold.

        Args:
            views: famsql's views, or your own. By default people, parents, grandparents, and both views of details.
            output: A file for one view or the pedigree, and a folder for several views.
            format: As for `Result.write`, or gedcom, plink, pedigree, blupf90 or ainverse for the pedigree.
            header: Whether to name the columns, where the format has a choice.
            lossy: Write the pedigree even if the format cannot hold all of it.
            up: Add the group's ancestors.
            down: Add its descendants, and their partners.
            generations: How far to go. By default, all the way.
            hide_living: Leave out all that is known of whoever may be alive, but for their sex and links.
            keep_notes: With `hide_living`, keep the notes and other free text of the dead, unless they name the hidden.
            groups: In the files for BLUP, keep the genetic groups of unknown parents.
            group: Whom to export. By default, everyone.
        """
        from famsql.export.pipeline import export
        from famsql.export.request import Branch, ExportRequest

        request = ExportRequest(
            views,
            os.fspath(output),
            format,
            Branch(group, up=up, down=down, generations=generations),
            header=header,
            lossy=lossy,
            hide_living=hide_living,
            keep_notes=keep_notes,
            groups=groups,
        )
        return export(self._open(), request)

    @synchronized
    def relate(
        self, a: str, b: str, *, limit: int = 10, hide_living: bool = False, show_private: bool = False
    ) -> "Relationships":
        """What one person is to another, closest first.

        Args:
            a: The person whom the relationships describe, as in "a is b's aunt".
            b: The other person.
            limit: How many relationships to list.
            hide_living: As for `tree`.
            show_private: As for `tree`.
        """
        from famsql.relationships import relate

        return relate.relate(self._open(), a, b, limit, hide_living=hide_living, show_private=show_private)

    @synchronized
    def relatives(self, person: str, *, max_steps: int = 6) -> Result:
        """One person's relatives, each with their closest relationship and their kinship.

        Args:
            person: The person whose relatives to list.
            max_steps: Steps up to a common ancestor, plus steps down.
        """
        from famsql.relationships import relatives

        return relatives.relatives(self._open(), person, max_steps)

    @synchronized
    def kinship(
        self,
        a: str | None = None,
        b: str | None = None,
        *,
        pairs: People | None = None,
        with_: People | None = None,
        mean: bool = False,
        min: float | None = None,
        by_ancestor: bool = False,
        **group: Unpack[GroupKeywords],
    ) -> Result:
        """The coefficient of kinship, of two people or of many pairs.

        Args:
            a: One person.
            b: The other person.
            pairs: A file or a list of pairs.
            with_: A file or a list of people, to pair the group with.
            mean: Give each member's mean kinship with the group instead, lowest first, and their known share of genes.
            min: Keep only the pairs at or above this.
            by_ancestor: Give each common ancestor's contribution to the kinship of two people instead.
            group: People to pair with each other. With `mean` or `min` it is everyone by default.
        """
        from famsql.genetics import kinship

        return kinship.kinship(self._open(), (a, b), pairs, with_, group, mean=mean, least=min, by_ancestor=by_ancestor)

    @synchronized
    def inbreeding(
        self, person: str | None = None, *, by_ancestor: bool = False, **group: Unpack[GroupKeywords]
    ) -> Result:
        """Wright's coefficient of inbreeding.

        Args:
            person: The person to measure. By default, everyone.
            by_ancestor: Give each ancestor's contribution to one person's inbreeding instead.
            group: Several people instead.
        """
        from famsql.genetics import inbreeding

        return inbreeding.inbreeding(self._open(), person, group, by_ancestor=by_ancestor)

    @synchronized
    def pairings(self, *, per_sire: int | None = None, **group: Unpack[GroupKeywords]) -> "Pairings":
        """A sire for each female of a group, with the least total kinship.

        Args:
            per_sire: The most females for one male. By default, the least that serves them all.
            group: The females and the males. By default, everyone.
        """
        from famsql.genetics import pairings

        return pairings.pairings(self._open(), per_sire, group)

    @synchronized
    def diversity(self, *, by: str | None = None, **group: Unpack[GroupKeywords]) -> "Diversity":
        """A group's inbreeding, gene diversity, effective founders, ancestors and size.

        Args:
            by: A column of the view details, to measure each of its values apart.
            group: Whom to measure. By default, everyone.
        """
        from famsql.genetics import diversity

        return diversity.diversity(self._open(), by, group)

    @synchronized
    def founders(self, **group: Unpack[GroupKeywords]) -> Result:
        """Each founder's share of a group's genes, largest first.

        Args:
            group: Whom to measure. By default, everyone.
        """
        from famsql.genetics import founders

        return founders.founders(self._open(), group)

    @synchronized
    def stats(self, **group: Unpack[GroupKeywords]) -> Result:
        """The pedigree's size, depth and completeness.

        Args:
            group: Whom to count. By default, everyone.
        """
        from famsql.genetics import stats

        return stats.stats(self._open(), group)

    @synchronized
    def tree(
        self,
        person: str | None = None,
        *,
        up: bool = False,
        down: bool = False,
        generations: int = 4,
        hide_living: bool = False,
        show_private: bool = False,
    ) -> "Tree":
        """A drawing of part of the pedigree.

        Args:
            person: The person to start from. By default, everyone is drawn.
            up: Draw ancestors, which is the default.
            down: Draw descendants.
            generations: How far to go.
            hide_living: Leave out the names and years of whoever may be alive.
            show_private: Draw the people who are marked as private, too.
        """
        from famsql.pictures import tree

        return tree.tree(
            self._open(), person, up, down, generations, hide_living=hide_living, show_private=show_private
        )

    def _location(self) -> Location | MemoryLocation:
        if self._db != MEMORY:
            return Location(*selection.choose(self._db, self._engine, self._folder), self._settings)
        self._memory = self._memory or MemoryLocation(self._engine or selection.default(), self._settings)
        return self._memory

    def _open(self) -> Session:
        """Return the session that answers questions, and open the store first if none is open."""
        if self._session is None:
            engine, known = self._location().open_to_read()
            self._session = Session(engine, known, self._lock, _COMPUTED_TABLES, closes_engine=self._db != MEMORY)
        self._busy, self.step = self._session.engine, Step.WORKING
        self._session.percent = None
        return self._session

    def _report(self, step: Step) -> None:
        self.step = step

    def _sessions(self) -> list[Session]:
        return list(dict.fromkeys(filter(None, [self._session, *self._file_sessions])))

    def _release(self) -> None:
        """Close the sessions, after saving the rest of each result being read, so that a loop over it can go on."""
        for session in self._sessions():
            session.engine.spool_cursors()
        self._close_sessions()

    def _close_sessions(self) -> None:
        for session in self._sessions():
            session.close()
        self._session, self._file_sessions, self._busy = None, [], None

    @contextmanager
    def _writing(self, *, must_exist: bool) -> Iterator[Engine]:
        """Close the store for reading, and yield an engine whose changes are stored unless the block raises."""
        self._release()
        try:
            with self._location().writing(must_exist=must_exist) as engine:
                self._busy = engine
                yield engine
        finally:
            self._busy = None
        self.step = Step.STORED

    def _load_temporary(
        self, sources: Sequence[Sources], reading: ReadingKeywords, *, skip_errors: bool, allow_empty: bool
    ) -> tuple[Session, "LoadSummary"]:
        """Load the sources into a temporary store, and return a session on it and the load's summary."""
        from famsql.load.pipeline import load
        from famsql.load.sources.planning import LoadRequest

        arguments, options = _arguments(sources), storable_options(reading)
        request = LoadRequest(arguments, options, skip_errors=skip_errors, allow_empty=allow_empty)
        engine = self._busy = selection.connect(self._engine or selection.default(), None, self._settings)
        try:
            summary, metadata = load(engine, request, self._report)
        except BaseException:
            self._busy = None
            engine.close()
            raise
        self.step = Step.WORKING
        session = Session(engine, metadata, self._lock, _COMPUTED_TABLES)
        self._file_sessions.append(session)
        return session, summary


def _arguments(sources: Sequence[Sources]) -> list["Argument"]:
    from famsql.readers import frames

    if found := frames.arguments(sources or ["input"]):
        return found
    raise InputError("The list of sources is empty. Name a file or a folder.")


def _parse_memory_limit(size: str | int | None) -> int | None:
    if size is None:
        return None
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmgt]?)(i?)b?", str(size).strip().lower())
    number = int(float(found[1]) * (1024 if found[3] else 1000) ** " kmgt".index(found[2] or " ")) if found else 0
    if number < 10**7:
        raise StoreError(f"--memory-limit takes a size from 10MB, such as 500MB or 4GB, and not {excerpt(str(size))}.")
    return number
