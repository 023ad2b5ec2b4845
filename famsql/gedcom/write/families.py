"""Making the families state the store's links. A child whose links are as the file said is left alone."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from famsql.gedcom.read.lines import Line, kind_of
from famsql.gedcom.read.links import KIND_TAGS, OWN_TAGS, ROLES, Tie, genopro_ends
from famsql.gedcom.write.document import MEMBERS, Document, line, pointer_in, take_out
from famsql.model import GEDCOM_NO_ROLE, KINDS, Link, Person
from famsql.text import first_few
from famsql.writers.pedigree import Couple, Losses, couples

_SPOUSES = {role: tag for tag, role in ROLES.items()}
Parent = tuple[str, str, str]  # pointer, role and kind
Kinds = Mapping[tuple[str, str], str]  # by a parent's pointer and role


def link(
    document: Document,
    pointers: Mapping[str, str],
    people: Mapping[str, Person],
    links: Sequence[Link],
    unsettled: Collection[str],
    losses: Losses,
) -> None:
    families = _Families(document, pointers)
    links_of: dict[str, list[Link]] = defaultdict(list)
    for one in links:
        links_of[one.child].append(one)
    homeless = [one for child in people for one in families.mend(child, links_of[child], child not in unsettled)]
    found, arbitrary = couples(homeless, people)
    births = Counter(one.child for one in links if one.kind == "birth")
    crowded = [child for (child, kind), all in found.items() if kind == "birth" and (all[1:] or births[child] > 2)]
    losses.add(crowded, "a third birth parent", "the others in a second family, which loads as kind other")
    if arbitrary:
        losses.notes.append(
            f"GEDCOM makes each parent a husband or a wife, and the roles of {first_few(arbitrary)} are unknown. "
            "Other programs will show them in arbitrary places; famsql reads them back as unknown."
        )
    for (child, kind), all in found.items():
        for couple in all:
            families.place(child, couple, kind)
    families.drop_the_emptied()


def _parents_stated_by(ties: Sequence[Tie]) -> list[Parent]:
    """As merged_links.sql merges them. A test of random edits holds the two equal."""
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
        self._tree = document.tree()
        self._said = self._tree.links()
        self._left: set[str] = set()
        self._restated: set[tuple[str, str]] = set()  # children and families
        # The notes and sources of a link that was left, for a new family with one of its parents.
        self._carried: dict[str, list[tuple[set[str], Line, Line]]] = defaultdict(list)
        # Two families of one known parent may have different unknown ones, so no child joins those.
        self._of_couple = {tuple(sorted(its)): family for family, its in self._said.couples.items() if len(its) == 2}

    def mend(self, id: str, links: Sequence[Link], may_unlink: bool) -> list[Link]:
        """Takes a child out of the families that no longer fit. Returns the links that then need one."""
        child = self._pointers[id]
        ties = self._said.ties.get(child, ())
        wanted = [(self._pointers[link.parent], link.role or "", link.kind) for link in links]
        stated = _parents_stated_by(ties)
        if stated == sorted(wanted) or (not may_unlink and set(wanted) <= set(stated)):
            return []
        kinds = {(parent, role): kind for parent, role, kind in wanted}
        staying = self._leave_the_unfitting(child, ties, kinds)
        self._restate_kinds(child, staying, kinds)
        placed = _parents_in(staying.values())
        return [link for link, parent in zip(links, wanted, strict=True) if parent[:2] not in placed]

    def _leave_the_unfitting(self, child: str, ties: Sequence[Tie], kinds: Kinds) -> dict[str, list[Tie]]:
        """Returns the ties of the others. A lone parent's family is left too, where that parent has gained a mate."""
        by_family: dict[str, list[Tie]] = defaultdict(list)
        for tie in ties:
            by_family[tie.family].append(tie)
        fitting = {
            family: its
            for family, its in by_family.items()
            if len(its) == len(self._said.couples[family]) and _parents_in([its]) <= kinds.keys()
        }
        lacking = {kinds[parent] for parent in kinds.keys() - _parents_in(fitting.values())}
        staying = {
            one: its for one, its in fitting.items() if its[1:] or kinds[its[0].parent, its[0].role] not in lacking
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
                self._state(*self._without_kinds(child, family), {tie.spouse: new_kind(tie) for tie in ties})

    def _record_of(self, person: str) -> Line:
        if person not in self._tree.people:
            self._tree.people[person] = self._document.add(person, "INDI")
        return self._tree.people[person]

    def _without_kinds(self, child: str, family: str) -> tuple[Line, Line]:
        """The child's one line to the family and the family's one to the child, with only their notes and sources."""
        self._restated.add((child, family))
        person = self._record_of(child)
        take_out(person.sub_lines, lambda one: one.tag == "FAMC" and pointer_in(one) == family)
        return _single(person, "FAMC", family), _single(self._tree.families[family], "CHIL", child)

    def _leave(self, child: str, family: str, parents: set[str]) -> None:
        upward, downward = self._without_kinds(child, family)
        self._record_of(child).sub_lines.remove(upward)
        self._tree.families[family].sub_lines.remove(downward)
        self._left.add(family)
        self._carried[child].append((parents, upward, downward))

    def _state(self, upward: Line, downward: Line, kinds: Mapping[str, str]) -> None:
        """PEDI has no step, and speaks of both parents, so the rest uses the tags that most programs read."""
        if (alike := set(kinds.values())) in ({"adopted"}, {"foster"}):
            upward.sub_lines.append(line("PEDI", min(alike).upper() if self._document.is_version_7 else min(alike)))
        elif alike != {"birth"}:
            words = {spouse: "Natural" if kind == "birth" else kind.title() for spouse, kind in kinds.items()}
            downward.sub_lines += (line(OWN_TAGS[spouse], word) for spouse, word in sorted(words.items()))

    def place(self, id: str, couple: Couple, kind: str) -> None:
        spouses = tuple(
            sorted((self._pointers[its.parent], _SPOUSES[at], its.role or "") for at, its in couple.items())
        )
        if spouses not in self._of_couple:
            self._of_couple[spouses] = self._found(spouses)
        child, family = self._pointers[id], self._of_couple[spouses]
        if child in self._said.ties:
            upward, downward = self._without_kinds(child, family)
        else:
            self._record_of(child).sub_lines.append(upward := line("FAMC", f"@{family}@"))
            self._tree.families[family].sub_lines.append(downward := line("CHIL", f"@{child}@"))
        for parents, *old in self._carried.get(child, ()):
            for new, earlier in zip((upward, downward), old, strict=True):
                if any(parent in parents for parent, _, _ in spouses):
                    new.sub_lines, earlier.sub_lines = [*new.sub_lines, *earlier.sub_lines], []
        self._state(upward, downward, {spouse: kind for _, spouse, _ in spouses})

    def _found(self, spouses: Iterable[tuple[str, str, str]]) -> str:
        family = self._document.spare("F")
        record = self._tree.families[family] = self._document.add(family, "FAM")
        for parent, tag, role in sorted(spouses, key=lambda spouse: spouse[1]):
            record.sub_lines.append(line(tag, f"@{parent}@", *[line(GEDCOM_NO_ROLE, "Y")] * (not role)))
        for parent in {parent for parent, _, _ in spouses}:
            self._record_of(parent).sub_lines.append(line("FAMS", f"@{family}@"))
        return family

    def drop_the_emptied(self) -> None:
        """Those that say nothing now but that one person is in them, and GenoPro's records of changed links."""
        document = self._document
        document.records = [
            one for one in document.records if kind_of(one) != "PEDIGREELINK" or genopro_ends(one) not in self._restated
        ]
        records = {family: self._tree.families[family].sub_lines for family in self._left}
        self._document.drop({family for family, its in records.items() if len(its) == 1 and its[0].tag in MEMBERS})


def _parents_in(families: Iterable[Sequence[Tie]]) -> set[tuple[str, str]]:
    return {(tie.parent, tie.role) for ties in families for tie in ties}


def _single(record: Line, tag: str, pointer: str) -> Line:
    found = [one for one in record.sub_lines if one.tag == tag and pointer_in(one) == pointer]
    single = line(tag, f"@{pointer}@", *(one for its in found for one in its.sub_lines if one.tag not in KIND_TAGS))
    place = record.sub_lines.index(found[0]) if found else len(record.sub_lines)
    record.sub_lines = [
        *record.sub_lines[:place],
        single,
        *(one for one in record.sub_lines[place:] if one not in found),
    ]
    return single
