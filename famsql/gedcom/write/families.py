"""Edit a GEDCOM document's families to match the database's links. A child whose links already match is left alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from famsql.gedcom.read.lines import Line
from famsql.gedcom.read.links import KIND_TAGS, OWN_TAGS, ROLES, Spouse, Tie, genopro_ends
from famsql.gedcom.write.document import MEMBERS, Document, line, pointer_in, prune
from famsql.gedcom.write.people import Entry
from famsql.model import GEDCOM_NO_ROLE, KINDS, Link
from famsql.text import first_few
from famsql.writers.losses import Losses
from famsql.writers.parent_slots import ParentSlots, assign_parent_slots

_SPOUSES = {role: tag for tag, role in ROLES.items()}
Parent = tuple[str, str, str]  # pointer, role and kind
Kinds = Mapping[tuple[str, str], str]  # by a parent's pointer and role


def update_links(
    document: Document, pointers: Mapping[str, str], entries: Mapping[str, Entry], links: Sequence[Link], losses: Losses
) -> None:
    """Move each child into families that state its links, and create the families that are missing."""
    families = _Families(document, pointers)
    links_of: dict[str, list[Link]] = defaultdict(list)
    for link in links:
        links_of[link.child].append(link)
    unplaced = []
    for child, entry in entries.items():
        unplaced += families.unlink_outdated(child, links_of[child], not entry.has_open_error)

    people = {id: entry.person for id, entry in entries.items()}
    couples_by_child, arbitrary = assign_parent_slots(unplaced, people)
    births = Counter(link.child for link in links if link.kind == "birth")
    birth_couples = {child: pairs for (child, kind), pairs in couples_by_child.items() if kind == "birth"}
    with_third_parent = [child for child, pairs in birth_couples.items() if len(pairs) > 1 or births[child] > 2]
    losses.add(with_third_parent, "a third birth parent", "the others in a second family, which loads as kind other")
    if arbitrary:
        losses.notes.append(
            f"GEDCOM makes each parent a husband or a wife, and the roles of {first_few(arbitrary)} are unknown. "
            "Other programs will show them in arbitrary places; famsql reads them back as unknown."
        )
    for (child, kind), pairs in couples_by_child.items():
        for couple in pairs:
            families.add_child(child, couple, kind)
    families.drop_empty_families()


def _parents_stated_by(ties: Sequence[Tie]) -> list[Parent]:
    """Return the parents that loading these ties would give. It must match merged_links.sql; a test checks that."""
    parents = []
    for parent in {tie.parent for tie in ties}:
        own = [tie for tie in ties if tie.parent == parent]
        is_selfed = len({tie.family for tie in own}) < len(own)
        roles = {tie.role for tie in own} - {""} or [""] * (1 + is_selfed)
        parents += [(parent, role, min((tie.kind for tie in own), key=KINDS.index)) for role in roles]
    return sorted(parents)


class _Families:
    def __init__(self, document: Document, pointers: Mapping[str, str]) -> None:
        self._document, self._pointers = document, pointers
        self._index = document.index()
        self._file_links = self._index.links()
        self._left: set[str] = set()  # the families that have lost a child
        self._restated: set[tuple[str, str]] = set()  # each child and family whose link was rewritten
        # By child: the parents and lines of each removed link, whose notes and sources move to a parent's new family.
        self._carried: dict[str, list[tuple[set[str], Line, Line]]] = defaultdict(list)
        # Two families of one known parent may have different unknown ones, so no child joins those.
        couples = self._file_links.couples.items()
        self._family_of = {tuple(sorted(spouses)): family for family, spouses in couples if len(spouses) == 2}

    def unlink_outdated(self, id: str, links: Sequence[Link], may_unlink: bool) -> list[Link]:
        """Take a child out of the families that no longer fit its links, and return the links that need a family."""
        child = self._pointers[id]
        ties = self._file_links.ties.get(child, ())
        wanted = [(self._pointers[link.parent], link.role or "", link.kind) for link in links]
        stated = _parents_stated_by(ties)
        if stated == sorted(wanted) or (not may_unlink and set(wanted) <= set(stated)):
            return []
        kinds = {(parent, role): kind for parent, role, kind in wanted}
        staying = self._leave_outdated(child, ties, kinds)
        self._restate_kinds(child, staying, kinds)
        placed = _parents_in(staying.values())
        return [link for link, parent in zip(links, wanted, strict=True) if parent[:2] not in placed]

    def _leave_outdated(self, child: str, ties: Sequence[Tie], kinds: Kinds) -> dict[str, list[Tie]]:
        """Leave the wrong families, and that of a lone parent who has gained a mate. Return the remaining ties."""
        by_family: dict[str, list[Tie]] = defaultdict(list)
        for tie in ties:
            by_family[tie.family].append(tie)
        fitting = {
            family: family_ties
            for family, family_ties in by_family.items()
            if len(family_ties) == len(self._file_links.couples[family]) and _parents_in([family_ties]) <= kinds.keys()
        }
        lacking = {kinds[parent] for parent in kinds.keys() - _parents_in(fitting.values())}
        staying = {
            family: family_ties
            for family, family_ties in fitting.items()
            if len(family_ties) > 1 or kinds[family_ties[0].parent, family_ties[0].role] not in lacking
        }
        for family in sorted(by_family.keys() - staying.keys()):
            self._leave(child, family, {tie.parent for tie in by_family[family]})
        return staying

    def _restate_kinds(self, child: str, staying: Mapping[str, Sequence[Tie]], kinds: Kinds) -> None:
        settled = _parents_stated_by([tie for ties in staying.values() for tie in ties])

        def new_kind(tie: Tie) -> str:
            wanted = kinds[tie.parent, tie.role]
            return tie.kind if (tie.parent, tie.role, wanted) in settled else wanted

        for family, ties in staying.items():
            # A second family that is `other` only for being the second may now be the first.
            if any(new_kind(tie) != tie.kind or (tie.kind != "birth" and not tie.stated) for tie in ties):
                self._write_kinds(*self._reset_link(child, family), {tie.spouse: new_kind(tie) for tie in ties})

    def _record_of(self, person: str) -> Line:
        if person not in self._index.people:
            self._index.people[person] = self._document.add(person, "INDI")
        return self._index.people[person]

    def _reset_link(self, child: str, family: str) -> tuple[Line, Line]:
        """Return the child's `FAMC` line and the family's `CHIL` line, one of each, cleared of any stated kind."""
        self._restated.add((child, family))
        person = self._record_of(child)
        prune(person.sub_lines, lambda sub_line: sub_line.tag == "FAMC" and pointer_in(sub_line) == family)
        return _merge_link_lines(person, "FAMC", family), _merge_link_lines(self._index.families[family], "CHIL", child)

    def _leave(self, child: str, family: str, parents: set[str]) -> None:
        famc, chil = self._reset_link(child, family)
        self._record_of(child).sub_lines.remove(famc)
        self._index.families[family].sub_lines.remove(chil)
        self._left.add(family)
        self._carried[child].append((parents, famc, chil))

    def _write_kinds(self, famc: Line, chil: Line, kinds: Mapping[str, str]) -> None:
        """Write a link's kinds: `PEDI` if both parents agree and it has the word, else the usual `_FREL`, `_MREL`."""
        if (alike := set(kinds.values())) in ({"adopted"}, {"foster"}):
            famc.sub_lines.append(line("PEDI", min(alike).upper() if self._document.is_version_7 else min(alike)))
        elif alike != {"birth"}:
            words = {spouse: "Natural" if kind == "birth" else kind.title() for spouse, kind in kinds.items()}
            chil.sub_lines += (line(OWN_TAGS[spouse], word) for spouse, word in sorted(words.items()))

    def add_child(self, id: str, couple: ParentSlots, kind: str) -> None:
        """Add a child to a couple's family, which is created if there is none."""
        unsorted = (Spouse(self._pointers[link.parent], _SPOUSES[at], link.role or "") for at, link in couple.items())
        spouses = tuple(sorted(unsorted))
        if spouses not in self._family_of:
            self._family_of[spouses] = self._create_family(spouses)
        child, family = self._pointers[id], self._family_of[spouses]
        if child in self._file_links.ties:
            famc, chil = self._reset_link(child, family)
        else:
            self._record_of(child).sub_lines.append(famc := line("FAMC", f"@{family}@"))
            self._index.families[family].sub_lines.append(chil := line("CHIL", f"@{child}@"))
        for parents, *old in self._carried.get(child, ()):
            for new, earlier in zip((famc, chil), old, strict=True):
                if any(spouse.pointer in parents for spouse in spouses):
                    new.sub_lines, earlier.sub_lines = [*new.sub_lines, *earlier.sub_lines], []
        self._write_kinds(famc, chil, {spouse.tag: kind for spouse in spouses})

    def _create_family(self, spouses: Iterable[Spouse]) -> str:
        family = self._document.new_pointer("F")
        record = self._index.families[family] = self._document.add(family, "FAM")
        for parent, tag, role in sorted(spouses, key=lambda spouse: spouse.tag):
            marks = [] if role else [line(GEDCOM_NO_ROLE, "Y")]
            record.sub_lines.append(line(tag, f"@{parent}@", *marks))
        for parent in {spouse.pointer for spouse in spouses}:
            self._record_of(parent).sub_lines.append(line("FAMS", f"@{family}@"))
        return family

    def drop_empty_families(self) -> None:
        """Drop the families that are left with nothing but one member, and GenoPro's records of changed links."""
        genopro_links = self._index.by_kind["PEDIGREELINK"]
        self._document.remove(link for link in genopro_links if genopro_ends(link) in self._restated)
        remains = {family: self._index.families[family].sub_lines for family in self._left}
        empty = {family for family, lines in remains.items() if len(lines) == 1 and lines[0].tag in MEMBERS}
        self._document.drop(empty)


def _parents_in(families: Iterable[Sequence[Tie]]) -> set[tuple[str, str]]:
    return {(tie.parent, tie.role) for ties in families for tie in ties}


def _merge_link_lines(record: Line, tag: str, pointer: str) -> Line:
    """Merge a record's `tag` lines for one pointer into a single line that states no kind, and return it."""
    found = [sub_line for sub_line in record.sub_lines if sub_line.tag == tag and pointer_in(sub_line) == pointer]
    details = [detail for old in found for detail in old.sub_lines if detail.tag not in KIND_TAGS]
    single = line(tag, f"@{pointer}@", *details)
    position = record.sub_lines.index(found[0]) if found else len(record.sub_lines)
    later = [sub_line for sub_line in record.sub_lines[position:] if sub_line not in found]
    record.sub_lines[position:] = [single, *later]
    return single
