"""Recognise what a column's title means, such as `Sire ID` for the father or `DOB` for the date of birth."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from famsql.readers.table import PARENT_ROLES
from famsql.text import title_key

_NAMES = {
    "child": "child kid offspring progeny enfant hijo 孩子 子女",
    "id": "id ind indiv individual individu iid animal anim person sample subject tier",
    "parent": "parent par1 par2 p1 p2 elternteil ouder 父母",
    "father": "father fath sire dad pat paternal fa maleparent pollenparent pere vater padre vader pai 父亲",
    "mother": "mother moth dam mom mum mat maternal mo femaleparent seedparent mere mutter madre moeder mae 母亲",
    "name": "name fullname nom nombre 姓名",
    "sex": "sex gender sexe sexo geschlecht 性别",
    "role": "role",
    "kind": "kind linktype",
    "born": "born birth birthdate birthyear birthday dob yob dateofbirth yearofbirth byear yearborn",
    "died": "died death deathdate deathyear dod yod dateofdeath yearofdeath yeardied",
}
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}
_PEOPLE = ("child", "id", *PARENT_ROLES)
_SUFFIX = re.compile(r"(.+?)s?(id|no|nr|num|number|code|key|tag|ref|reg|regno|accession|accessionname|name)")
# Titles that mean father and mother only as a pair.
_COUPLES = (("pid", "mid"), ("fid", "mid"), ("male", "female"))
_FAMILIES = ("fid", "fam", "family", "famille", "familie", "familia", "ped", "pedigree", "kindred")
_WHERE_KIND_IS_CHILD = {"vater", "mutter", "elternteil", "vader", "moeder", "ouder"}
# Titles for the upper and the lower end of a link in other hierarchies, such as an org chart.
_ABOVE = re.compile(
    "(line)?manager|mgr|boss|supervisor|superior|report(s|ing)to|assembly|broader|(part|subclass|child)of|p?pid|hypernym"
)
_BELOW = re.compile("(direct)?reports?|employee|emp|subordinate|staff|part|component|narrower|hyponym|(sub|child).{3,}")
_CODE_WORDS = {"id", "iid", "no", "nr", "num", "number", "code", "key", "tag", "eartag", "ref", "reg", "registration"}
_ID_WORDS = {
    *_CODE_WORDS,
    "name",
    *("studbook", "accession", "genotype", "germplasm", "line", "strain", "variety", "cultivar", "clone", "entry"),
    *("calf", "lamb", "foal", "pup", "puppy", "dog", "horse", "bird", "fish", "mouse", "plant", "tree", "node"),
}
_OTHER_RELATIVE = re.compile("grand|mgs|mate(?!r)|spouse|partner|husband|wife|twin|sib|recip|surrog|foster")
_RELATIVE = re.compile(f"sire|dam(?!e)|father|mother|parent|{_OTHER_RELATIVE.pattern}")
_HEADER_WORD = re.compile(
    r"(great)?(grand)?(child|children|parents?|father|mother|sire)|ancestor|descendant|offspring|progeny|id|iid"
)
FIRST_NAME, MIDDLE_NAME, LAST_NAME = range(3)  # indexes into _PARTS_OF_A_NAME
_PARTS_OF_A_NAME = (
    "firstname firstnames first fname givenname givennames given forename forenames vorname prenom voornaam",
    "middlename middlenames middle",
    "lastname last lname surname familyname nachname familienname nomdefamille achternaam",
)
_GENERIC_WORDS = {
    *("from", "to", "source", "target", "src", "dst", "son", "daughter", "upper", "lower", "predecessor", "successor"),
    *("col", "column", "field", "var", "value", "item", "term", "level", "type", "class", "category", "group"),
    *("teacher", "mentor", "mentee", "advisor", "student", "pupil", "owner", "company", "department", "team", "leader"),
    *("mare", "stallion", "foal", "cow", "bull", "calf", "ewe", "lamb", "pup", "mate"),
    *("member", "region", "country", "state", "city", "genus", "species", "taxon", "folder", "whole", "product"),
    *("pedigree", "parentage", "cross"),
}


class Meaning(NamedTuple):
    role: str | None = None
    by_name: bool = False  # it holds names (`father name`), and so gives way to a column of ids
    tentative: bool = False  # a parent, such as `manager`, only if its cells turn out to be people of the table


def words(title: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", title[:200])]


def _stem(title: str) -> str:
    """Return a title without a suffix such as id or name: `Manager ID` and `manager name` both give `manager`."""
    suffixed = _SUFFIX.fullmatch(name := title_key(title))
    return suffixed[1] if suffixed and len(suffixed[1]) > 2 else name


def _meaning_alone(title: str) -> Meaning:
    name = re.sub(r"^parent(id)?(\d+|[ab](?!cc|ss|ge))", "parent", title_key(title))
    if name in _ROLE_OF:
        return Meaning(_ROLE_OF[name])
    if (suffixed := _SUFFIX.fullmatch(name)) and _ROLE_OF.get(suffixed[1]) in _PEOPLE:
        return Meaning(_ROLE_OF[suffixed[1]], suffixed[2].endswith("name"))
    if name.startswith("id") and _ROLE_OF.get(name[2:]) in _PEOPLE:
        return Meaning(_ROLE_OF[name[2:]])
    return Meaning()


def role_of(title: str) -> str | None:
    return _meaning_alone(title).role


def meanings(titles: Sequence[str]) -> list[Meaning]:
    """Return what each title means, taking the other titles into account."""
    found = list(map(_meaning_alone, titles))
    stems = list(map(_stem, titles))
    if "kind" in stems and _WHERE_KIND_IS_CHILD.intersection(stems):
        found[stems.index("kind")] = Meaning("child")
    if any(meaning.role in PARENT_ROLES for meaning in found):
        return found
    # Beside IID, FID is PLINK's family, unless another column is.
    family = {"fid"} if "iid" in stems and sum(map(names_a_family, titles)) == 1 else set()
    for couple in _COUPLES:
        if all(stems.count(stem) == 1 and stem not in family for stem in couple):
            for stem, role in zip(couple, ("father", "mother"), strict=True):
                found[stems.index(stem)] = Meaning(role, tentative="male" in couple)  # those may be counts
            return found
    above = [number for number in range(len(titles)) if not found[number].role and _is_above(number, titles, stems)]
    above = [number for number in above if "parent" in words(titles[number]) or stems[number] == "ppid"] or above
    by_id = [number for number in above if not title_key(titles[number]).endswith("name")] or above
    if len(by_id) == 1:
        found[by_id[0]] = Meaning("parent", tentative=True)
    return found


def is_parent_title(title: str) -> bool:
    """Whether a column with this title would hold the parents, in a table that has no other such column."""
    return meanings([title])[0].role in PARENT_ROLES


def _is_above(number: int, titles: Sequence[str], stems: Sequence[str]) -> bool:
    stem = stems[number]
    if stem == "parentof":  # the column holds the child
        return False
    if _ABOVE.fullmatch(stem) or _ABOVE.fullmatch(title_key(titles[number])) or "parent" in words(titles[number]):
        return True
    if words(titles[number])[-2:] == ["assembly", "id"]:  # as in ProductAssemblyID
        return not is_below(titles[number], "assembly")
    return len(stem) > 2 and (
        f"sub{stem}" in stems or (stem.startswith("super") and bool({stem[5:], f"sub{stem[5:]}"} & {*stems}))
    )


def is_below(title: str, above: str) -> bool:
    """Whether the title names the lower end of links whose upper end has the title `above`."""
    stem = _stem(title)
    if stem.startswith("sub") and stem != "subordinate":
        return stem == f"sub{_stem(above)}" or _stem(above) in (f"super{stem[3:]}", f"{stem}of")
    return bool(_BELOW.fullmatch(stem)) or _stem(above) in (f"super{stem}", f"parent{stem}", f"{stem}parent")


def key_pairs(titles: Sequence[str]) -> list[tuple[int, int]]:
    """Return the positions of each key and its parent column, such as `Code` and `ParentCode`. Names are not keys."""
    names = [title_key(title) for title in titles]
    return [
        (names.index(own), number)
        for number, name in enumerate(names)
        if (own := name.replace("parent", "", 1)) not in (name, "") and own in names and not own.endswith("name")
    ]


def part_of_a_name(title: str) -> int | None:
    """Return FIRST_NAME, MIDDLE_NAME or LAST_NAME if the title names that part of a name, or else None."""
    return next((part for part, titles in enumerate(_PARTS_OF_A_NAME) if title_key(title) in titles.split()), None)


def has_parts_of_a_name(titles: Iterable[str]) -> bool:
    return {FIRST_NAME, LAST_NAME} <= set(map(part_of_a_name, titles))


def names_a_family(title: str) -> bool:
    return _stem(title) in _FAMILIES or title_key(title) in _FAMILIES


def names_a_family_id(title: str) -> bool:
    """Whether the title names a family id, as `FID` and `Family No` do. Plain `family` may be a litter or surname."""
    return names_a_family(title) and (title_key(title) not in _FAMILIES or title_key(title) in ("fid", "ped"))


def names_a_code(title: str) -> bool:
    """Whether the title names a code, as `ID`, `Animal No` and `Tag` do. `Person` or `Horse` may hold names."""
    return not _CODE_WORDS.isdisjoint([title_key(title), *words(title)[-1:]])


def may_be_first_name(title: str) -> bool:
    """Whether a title that has a role, such as `Pat`, could also be someone's name in a row of data."""
    return title_key(title) in ("pat", "mat", "mo", "fa", "pai", "mae", "kid")


def names_a_relative(title: str) -> bool:
    """Whether the title names a relative, so that the column holds people other than the row's own."""
    return any(map(_RELATIVE.match, words(title))) or "grand" in title_key(title)


def names_another_relative(title: str) -> bool:
    """Whether the title names a relative who is not a parent, such as a spouse, a child or a grandsire."""
    title_words = words(title)
    is_of_a_child = (title_words[-1:] == ["of"] and names_a_relative(title)) or role_of(title) == "child"
    return is_of_a_child or "grand" in title_key(title) or any(map(_OTHER_RELATIVE.match, title_words))


def may_be_id(title: str) -> bool:
    is_like_one = (
        role_of(title) in ("id", "child", "name")
        or _ID_WORDS.intersection(words(title)[-1:])
        or title_key(title) in _ID_WORDS
        or (_BELOW.fullmatch(_stem(title)) and not title.lower().startswith("sub"))
    )
    return bool(is_like_one) and not (names_a_relative(title) or names_a_family(title))


def looks_like_header(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a row looks like titles, from its words or from how it differs from the rows below."""
    filled = list(filter(None, cells[:1000]))
    # ID123 is an id, but child1 and "Parent 1" could be titles.
    title_words = (word for cell in filled if not re.match(r"(?i)id\W?_?\d", cell) for word in words(cell))
    if any(map(_HEADER_WORD.fullmatch, title_words)) or filled[:2] in (["V1", "V2"], ["_c0", "_c1"]):
        return True
    has_known_word = any(_ABOVE.fullmatch(title_key(cell)) or title_key(cell) in _GENERIC_WORDS for cell in filled)
    if has_known_word or all(map(_is_generic, filled)):
        return True
    lower = [cell for row in below for cell in row if cell]
    if len(below) > 1 and all(cell.isalpha() and cell.islower() for cell in filled):
        has_enough_rows = len(below) > (2 if _has_digits(lower) else 1)
        return has_enough_rows and all(cell[0].isupper() or re.search(r"\d", cell) for cell in lower)
    return len(below) > 2 and _has_digits(lower) and not re.search(r"\d", "".join(filled))


def _has_digits(cells: Sequence[str]) -> bool:
    return all(re.search(r"\d", cell) for cell in cells)


def _is_generic(cell: str) -> bool:
    if _GENERIC_WORDS.intersection(words(cell)[:1]):
        return True
    return cell.isalpha() and bool(role_of(cell) or title_key(cell) in _ID_WORDS or _BELOW.fullmatch(title_key(cell)))
