"""Work out a table's layout (the role of each column) from its header and --columns.

Where several columns could be the id, the load chooses later, by looking at the cells.
"""

from collections.abc import Sequence

from famsql import limits
from famsql.errors import InputError
from famsql.readers import advice
from famsql.readers.headers import couples
from famsql.readers.headers.titles import (
    is_below,
    is_parent_title,
    key_pairs,
    may_be_first_name,
    may_be_id,
    meanings,
    names_a_family,
    role_of,
    words,
)
from famsql.readers.named_source import NamedSource
from famsql.readers.options import Options
from famsql.readers.table import FILTERED, PARENT_ROLES, RULES_VERSION, SPARE, Layout
from famsql.text import clean, excerpt, first_few, title_key

_LIKELY_PARENTS = {
    "father": {"sire", "father", "dad", "pid"},
    "mother": {"dam", "mother", "mum", "mom", "mid"},
}
_SPARE_COLUMNS = 10  # how many leading columns may be tried as the id, when no title names it
NO_HEADER, PEOPLE_HEADER, LIKELY_HEADER, SURE_HEADER = range(4)  # the results of `header_strength`, weakest first


class ColumnAbsentError(InputError):
    """--columns names a column that this file does not have."""


def header_strength(titles: Sequence[str], options: Options) -> int:
    """Rate a row as a header: sure if it names a person and a parent (or all of --columns), likely if it hints so."""
    titles = titles[:1000]
    names = {title_key(title) for title in titles}
    if wanted := {title_key(column) for _, column in options.columns if not column.isdecimal()}:
        return SURE_HEADER if wanted <= names else NO_HEADER
    known = options.known_titles
    roles = [known.get(title_key(title)) or guess.role for title, guess in zip(titles, meanings(titles), strict=True)]
    parents = [title for title, role in zip(titles, roles, strict=True) if role in PARENT_ROLES]
    if (parents and {"id", "child", "name"}.intersection(roles)) or len(key_pairs(titles)) > 1:
        return SURE_HEADER
    if not options.columns and not all(map(may_be_first_name, parents)):
        others = [title for title in titles if title and title not in parents]
        may_name_people = any(may_be_id(title) or is_below(title, parents[0]) for title in others)
        if len(others) + len(parents) + (not titles[0]) > 2 or may_name_people:
            return LIKELY_HEADER
    surely_id = any(name.endswith("id") and role_of(name) == "id" for name in names)
    facts = {"id", "name", "sex", "born", "died"}.intersection(roles)
    facts.update(["spouse"] if any(map(couples.names_a_spouse, titles)) else [])
    described = (facts & {"id", "name"} and len(facts) > 1) or (facts - {"id", "name"} and any(map(may_be_id, titles)))
    if (surely_id or described) and "child" not in roles:
        return PEOPLE_HEADER  # it describes people, but names no parent
    has_known_id = any(title_key(title) in known and may_be_id(title) for title in titles)
    is_familiar = has_known_id or 2 * len(names & known.keys()) >= len(names - {""}) > 0
    return LIKELY_HEADER if is_familiar and not options.columns else NO_HEADER


def layout_from(titles: Sequence[str], options: Options, source: NamedSource) -> Layout:
    """Return the layout for these titles, which are empty without a header. `name=value` folders add last columns."""
    folders = [name for name in source.partition if name not in titles]
    titles = (*titles, *folders)
    from_option = _given_roles(titles, options, source)
    given = _inherited_roles(titles, options, from_option) | from_option
    given = _first_of_several_keys(titles, given) | given
    recognised, tentative = _recognised_roles(titles, given, source)
    roles: list[str | None] = [given.get(number) or recognised.get(number) for number in range(len(titles))]
    _refuse_repeated_roles(roles, titles, options, source)
    if not from_option and "parent" not in roles:
        _refuse_likely_parent(roles, titles, options, source)
    parents = [role for role in roles if role in PARENT_ROLES]
    is_link_list = "child" in roles and parents == ["parent"] and not {"name", "sex", "born", "died"} & set(roles)
    # It is no list of links if a stored person table has this title for its id. There, 0 is an unknown parent.
    if is_link_list:
        is_link_list = options.known_titles.get(title_key(titles[roles.index("child")]), "child") == "child"
    others = [number for number, role in enumerate(roles) if role is None and titles[number]]
    if len(others) <= limits.ATTRIBUTE_COLUMNS:  # any more are taken for genotypes, and not read
        for number in others:
            roles[number] = "attribute"
    if not {"id", "child"}.intersection(roles):
        roles[:_SPARE_COLUMNS] = (role or SPARE for role in roles[:_SPARE_COLUMNS])
    groupings = [number for number in others if roles[number] == "attribute" and names_a_family(titles[number])]
    condition = clean(options.filter or "").replace('""', '"').casefold()
    for number, title in enumerate(titles):
        if roles[number] in (None, "ignore") and (title.casefold() or f'"{number + 1}"') in condition:
            roles[number] = FILTERED
    return Layout(
        roles=tuple({"child": "id", "ignore": None}.get(role or "", role) for role in roles),
        titles=titles,
        lists_people=not is_link_list or "attribute" in roles,
        marks_by_number=not is_link_list,
        dialect="plink" if "family" in roles or source.suffix in (".fam", ".psam") else "table",
        guessed_id=not {"id", "child"}.intersection(given.values()),
        guessed_parent=tentative,
        grouping=groupings[0] if groupings and "family" not in roles else None,
        folders=len(folders),
        rules_version=RULES_VERSION,
        spouses=couples.spouse_columns(titles, [number for number in others if roles[number] == "attribute"]),
    )


def _given_roles(titles: Sequence[str], options: Options, source: NamedSource) -> dict[int, str]:
    given = {}
    for role, column in options.columns:
        if column.isdecimal():
            numbers = [int(column) - 1] if 0 < int(column[:9]) <= len(titles) else []
        else:
            numbers = [number for number, title in enumerate(titles) if title == column]
            numbers = numbers or [n for n, title in enumerate(titles) if title_key(title) == title_key(column)]
        if len(numbers) != 1 or numbers[0] in given:
            has = f"its columns are {first_few(titles, 12)}" if any(titles) else f"it has {len(titles)} columns"
            kind = InputError if numbers else ColumnAbsentError
            raise kind(f"{source.title} has no single column {excerpt(column)} for {role}: {has}. Correct --columns.")
        given[numbers[0]] = role
    return given


def _inherited_roles(titles: Sequence[str], options: Options, from_option: dict[int, str]) -> dict[int, str]:
    """Return the roles that these titles have in other sources, except roles that --columns gives for this one."""
    taken = {"id" if role == "child" else role for role in from_option.values()} - {"attribute"}
    roles = {n: role for n, title in enumerate(titles) if (role := options.known_titles.get(title_key(title)))}
    return {number: role for number, role in roles.items() if ("id" if role == "child" else role) not in taken}


def _first_of_several_keys(titles: Sequence[str], given: dict[int, str]) -> dict[int, str]:
    """Choose one id and parent where `Key,ParentKey,Code,ParentCode` states a tree twice. The load compares them."""
    pairs = key_pairs(titles)
    if len(pairs) < 2:
        return {}
    others = dict.fromkeys((number for pair in pairs for number in pair), "attribute")
    if {"id", "child", *PARENT_ROLES}.intersection(given.values()):
        pairs = [(key, parent) for key, parent in pairs if given.get(key) == "id" or given.get(parent) == "parent"]
    return others | {pairs[0][0]: "id", pairs[0][1]: "parent"} if pairs else {}


def _recognised_roles(titles: Sequence[str], given: dict[int, str], source: NamedSource) -> tuple[dict[int, str], bool]:
    """Return the roles that the remaining columns' titles imply, and whether the parent among them is a guess."""
    taken = set(given.values())
    if taken & {"id", "child"}:
        taken |= {"id", "child"}
    found = {
        number: meaning
        for number, meaning in enumerate(meanings(titles))
        if number not in given and not (meaning.tentative and taken.intersection(PARENT_ROLES))
    }
    by_id = taken | {role for role, by_name, _ in found.values() if role and not by_name}
    roles: dict[int, str] = {}
    for number, (role, by_name, _) in found.items():
        if by_name and role in ("id", "child") and by_id & {"id", "child"}:
            role = None if "name" in by_id else "name"
        elif by_name and role in by_id:
            role = None
        if role and role not in taken:
            roles[number] = role
    guessed = [number for number in roles if found[number].tentative]
    if guessed and (below := [number for number in found if is_below(titles[number], titles[guessed[0]])]):
        if not {"id", "child"} & {*roles.values(), *taken} and len(below) == 1:
            roles[below[0]] = "child" if len(list(filter(None, titles))) == 2 else "id"
        if not {"id", "child"} & {role for number, role in roles.items() if number not in below}:
            guessed = []
    return _adjust_to_other_roles(roles, titles, given, source), bool(guessed)


def _adjust_to_other_roles(
    roles: dict[int, str], titles: Sequence[str], given: dict[int, str], source: NamedSource
) -> dict[int, str]:
    """Add or drop the roles that depend on which other columns are present."""
    present = {*roles.values(), *given.values()}
    names = {title_key(title): number for number, title in enumerate(titles) if number not in given}
    unclaimed = {name: number for name, number in names.items() if number not in roles}
    if (source.suffix in (".ped", ".fam", ".psam") or "iid" in names) and "family" not in present:
        roles |= {unclaimed[name]: "family" for name in ("fid", "familyid", "famid") if name in unclaimed}
    if "parent" in present and "child" in present and "role" not in present:
        roles |= {names[name]: "role" for name in ("relation", "relationship") if name in names}
    has_parent = bool(present.intersection(PARENT_ROLES))
    has_kin_title = any(role_of(titles[number]) in PARENT_ROLES for number in roles) or "parent" in given.values()
    unread = {
        # Beside `child` and a parent, `id` numbers the rows. Of several ids, the load picks one later.
        "id": has_parent and ("child" in present or list(roles.values()).count("id") > 1),
        # `role` and `kind` describe a link only beside a parent. Beside a manager, a role is a job.
        "role": "parent" not in present or not has_kin_title,
        "kind": not has_parent or ("parent" in present and not has_kin_title),
    }
    return {number: role for number, role in roles.items() if not unread.get(role)}


def _refuse_repeated_roles(
    roles: Sequence[str | None], titles: Sequence[str], options: Options, source: NamedSource
) -> None:
    """Raise if several columns have a role that only one may have."""
    merged = ["id" if role == "child" else role for role in roles]
    for role in sorted({role for role in merged if role} - {"parent", "attribute", "ignore"}):
        if len(rivals := [number for number, other in enumerate(merged) if other == role]) > 1:
            if [given for given, _ in options.columns].count(role) > 1 or not all(titles[n] for n in rivals):
                raise source.refusal(f"is given several columns for {role}. Correct --columns.")
            raise source.refusal(advice.choose_among(role, rivals, titles, options))


def _refuse_likely_parent(
    roles: Sequence[str | None], titles: Sequence[str], options: Options, source: NamedSource
) -> None:
    """Raise for a title such as `Dam registration` or `new_manager`: as an attribute, it would silently lose links."""
    if not set(roles).intersection(PARENT_ROLES):
        known = options.known_titles
        stored = [title for title, role in known.items() if role != "attribute" and is_parent_title(title)]
        for number, title in enumerate(titles):
            if roles[number] is None and any(map(title_key(title).endswith, stored)):
                raise source.refusal(advice.may_be_parent("parent", number, titles, options))
    for role, hints in _LIKELY_PARENTS.items():
        for number, (title, other) in enumerate(zip(titles, roles, strict=True)):
            if role not in roles and other is None and hints.intersection(words(title)):
                raise source.refusal(advice.may_be_parent(role, number, titles, options))
