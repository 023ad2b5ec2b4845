"""What the names in a header mean."""

import re
import unicodedata
from collections.abc import Sequence

from famsql import limits
from famsql.readers.options import Options
from famsql.readers.sources import Source
from famsql.readers.table import PARENT_ROLES, Layout
from famsql.text import excerpt, first_few

_NAMES = {
    "child": "child kid offspring progeny enfant hijo 孩子 子女",
    "id": "id ind indiv individual individu iid animal anim person sample subject tier",
    "parent": "parent par1 par2 p1 p2 elternteil 父母",
    "father": "father sire dad pat paternal fa maleparent pollenparent pere vater padre vader pai 父亲",
    "mother": "mother dam mom mum mat maternal mo femaleparent seedparent mere mutter madre moeder mae 母亲",
    "name": "name fullname nom nombre 姓名",
    "sex": "sex gender sexe sexo geschlecht 性别",
    "role": "role",
    "kind": "kind linktype",
    "born": "born birth birthdate birthyear birthday dob yob dateofbirth yearofbirth byear yearborn",
    "died": "died death deathdate deathyear dod yod dateofdeath yearofdeath yeardied",
}
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}
_PEOPLE = ("child", "id", *PARENT_ROLES)
_SUFFIX = re.compile(r"(.+?)s?(id|no|nr|num|number|code|key|tag|ref|reg|regno|name)")
_HEADER_WORD = re.compile(
    r"(great)?(grand)?(child|children|parents?|father|mother|sire)|ancestor|descendant|offspring|progeny|id|iid"
)
_GENERIC_WORDS = {
    *("from", "to", "source", "target", "src", "dst", "employee", "manager", "boss", "son", "daughter"),
    *("col", "column", "field", "var", "node", "value"),
}


def bare(title: str) -> str:
    """Without case, accents, punctuation or a remark in brackets."""
    title = re.sub(r"\(.*\)|\[.*\]", "", title[:200]) or title[:200]
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))


def _recognise(title: str) -> tuple[str | None, bool]:
    """A title's role, and whether it holds names (`father name`), which give way to a column of ids."""
    name = re.sub(r"^parent(id)?(\d+|[ab])", "parent", bare(title))
    if name in _ROLE_OF:
        return _ROLE_OF[name], False
    if (suffixed := _SUFFIX.fullmatch(name)) and _ROLE_OF.get(suffixed[1]) in _PEOPLE:
        return _ROLE_OF[suffixed[1]], suffixed[2] == "name"
    if name.startswith("id") and _ROLE_OF.get(name[2:]) in _PEOPLE:
        return _ROLE_OF[name[2:]], False
    return None, False


def role_of(title: str) -> str | None:
    return _recognise(title)[0]


def header_strength(titles: Sequence[str], options: Options) -> int:
    """2 if the row names a person and a parent (or all of --columns), 1 if only people, else 0."""
    names = {bare(title) for title in titles[:1000]}
    if wanted := {bare(column) for _, column in options.columns if not column.isdecimal()}:
        return 2 if wanted <= names else 0
    roles = {role_of(title) for title in titles[:1000]}
    if roles & {"id", "child", "name"} and roles.intersection(PARENT_ROLES):
        return 2
    surely_id = any(name.endswith("id") and role_of(name) == "id" for name in names)
    described = roles & {"id", "name"} and len(roles & {"id", "name", "sex", "born", "died"}) > 1
    return int(bool(surely_id or described) and "child" not in roles)


def _words(title: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", title[:200])]


def looks_like_header(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    filled = list(filter(None, cells[:1000]))
    # ID123 is an id, but child1 and "Parent 1" could be titles.
    words = (word for cell in filled if not re.match(r"(?i)id\W?_?\d", cell) for word in _words(cell))
    if any(map(_HEADER_WORD.fullmatch, words)) or filled[:2] in (["V1", "V2"], ["_c0", "_c1"]):
        return True
    if all(_GENERIC_WORDS.intersection(_words(cell)[:1]) or (cell.isalpha() and role_of(cell)) for cell in filled):
        return True
    numbered = all(re.search(r"\d", cell) for row in below for cell in row if cell)
    return len(below) > 2 and numbered and not re.search(r"\d", "".join(filled))


def layout_from(titles: Sequence[str], options: Options, source: Source) -> Layout:
    """The layout that a header and --columns give. Without a header the titles are empty."""
    given = _given_roles(titles, options, source)
    recognised = _recognised_roles(titles, given, source)
    roles: list[str | None] = [given.get(number) or recognised.get(number) for number in range(len(titles))]
    name_is_id = not {"id", "child"}.intersection(roles) and "name" in roles
    if name_is_id:
        roles[roles.index("name")] = "id"
    parents = [role for role in roles if role in PARENT_ROLES]
    _refuse_unclear(roles, titles, source)
    if not given and "parent" not in roles:
        _refuse_likely_parent(roles, titles, source)
    is_link_list = "child" in roles and parents == ["parent"] and not {"name", "sex", "born", "died"} & set(roles)
    others = [number for number, role in enumerate(roles) if role is None and titles[number]]
    if len(others) <= limits.ATTRIBUTE_COLUMNS:  # more are genotypes
        for number in others:
            roles[number] = "attribute"
    return Layout(
        roles=[{"child": "id", "ignore": None}.get(role or "", role) for role in roles],
        titles=titles,
        lists_people=not is_link_list or "attribute" in roles,
        marks_by_number=not is_link_list,
        plink="family" in roles or source.suffix in (".fam", ".psam"),
        name_is_id=name_is_id,
        guessed_id=not {"id", "child"}.intersection(given.values()),
    )


def _given_roles(titles: Sequence[str], options: Options, source: Source) -> dict[int, str]:
    given = {}
    for role, column in options.columns:
        if column.isdecimal():
            numbers = [int(column) - 1] if 0 < int(column[:9]) <= len(titles) else []
        else:
            numbers = [number for number, title in enumerate(titles) if title == column]
            numbers = numbers or [number for number, title in enumerate(titles) if bare(title) == bare(column)]
        if len(numbers) != 1 or numbers[0] in given:
            has = f"its columns are {first_few(titles, 12)}" if any(titles) else f"it has {len(titles)} columns"
            raise source.refusal(f"has no single column {excerpt(column)} for {role}: {has}. Correct --columns.")
        given[numbers[0]] = role
    return given


def _recognised_roles(titles: Sequence[str], given: dict[int, str], source: Source) -> dict[int, str]:
    taken = set(given.values())
    if taken & {"id", "child"}:
        taken |= {"id", "child"}
    found = {number: _recognise(title) for number, title in enumerate(titles) if title and number not in given}
    by_id = taken | {role for role, by_name in found.values() if role and not by_name}
    roles: dict[int, str] = {}
    for number, (role, by_name) in found.items():
        if by_name and role in ("id", "child") and by_id & {"id", "child"}:
            role = None if "name" in by_id else "name"
        elif by_name and role in by_id:
            role = None
        if role and role not in taken:
            roles[number] = role
    present = {*roles.values(), *given.values()}
    names = {bare(title): number for number, title in enumerate(titles) if number not in given}
    if source.suffix in (".ped", ".fam", ".psam") or "iid" in names:
        roles |= {names[name]: "family" for name in ("fid", "familyid", "famid") if name in names.keys() - taken}
    if "parent" in present and "child" in present and "role" not in present:
        roles |= {names[name]: "role" for name in ("relation", "relationship") if name in names}
    # Beside `child` and a parent, `id` numbers the rows. Without a parent, a role or a kind is not a link's.
    has_parent = bool(present.intersection(PARENT_ROLES))
    unread = {"id": "child" in present and has_parent, "role": "parent" not in present, "kind": not has_parent}
    return {number: role for number, role in roles.items() if not unread.get(role)}


def _refuse_unclear(roles: Sequence[str | None], titles: Sequence[str], source: Source) -> None:
    merged = ["id" if role == "child" else role for role in roles]
    if "id" not in merged:
        raise source.refusal(
            f"has no child or id column{f' among {first_few(titles, 12)}' if any(titles) else ''}. "
            "Give the roles with --columns, such as child=1,parent=2."
        )
    for role in sorted({role for role in merged if role} - {"parent", "attribute", "ignore"}):
        if merged.count(role) > 1:
            rivals = [titles[number] or str(number + 1) for number, other in enumerate(merged) if other == role]
            raise source.refusal(f"has several columns for {role}: {first_few(rivals)}. Choose with --columns.")


def _refuse_likely_parent(roles: Sequence[str | None], titles: Sequence[str], source: Source) -> None:
    """Read as an attribute, `Dam registration` would lose every mother in silence."""
    for role, words in (("father", {"sire", "father"}), ("mother", {"dam", "mother"})):
        for title, other in zip(titles, roles, strict=True):
            if role not in roles and other is None and words.intersection(_words(title)):
                raise source.refusal(
                    f"has a column {excerpt(title)}, which may or may not be the {role}. "
                    f"Add --columns {excerpt(f'{role}={title}')}, or {excerpt(f'attribute={title}')}."
                )
