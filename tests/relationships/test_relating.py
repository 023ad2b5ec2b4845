"""Relationship names, kinship, inbreeding and statistics."""

from itertools import combinations

import oracle
import pytest
from helpers import chain, full_sib_inbreeding, in_terminal, refused, run, sibling_ladder, write, write_links
from hypothesis import given

from famsql import InputError, PersonError, QueryError
from famsql.engines import shortcuts
from famsql.genetics.algorithms import coefficients
from famsql.graph import kernels
from famsql.relationships.relationship_names import name

FIRST_COUSINS = "id,sire,dam / s,f,m / t,f,m / c,s,x / d,y,t"


@pytest.mark.parametrize(
    ("a", "b", "sex", "expected"),
    [
        (0, 1, "F", "mother"),
        (0, 2, None, "grandparent"),
        (0, 4, "F", "great-great-grandmother"),
        (0, 5, "F", "3rd great-grandmother"),
        (0, 13, "M", "11th great-grandfather"),
        (3, 0, "M", "great-grandson"),
        (1, 1, "F", "sister"),
        (1, 2, "M", "uncle"),
        (1, 3, None, "great-aunt or great-uncle"),
        (4, 1, "F", "great-great-niece"),
        (2, 2, "M", "first cousin"),
        (4, 3, "F", "second cousin once removed"),
        (2, 4, None, "first cousin twice removed"),
        (23, 26, None, "22nd cousin 3 times removed"),
    ],
)
def test_names(a, b, sex, expected):
    assert name(a, b, sex) == expected


@pytest.mark.parametrize(
    ("text", "rows", "kinship"),
    [
        ("id,sire,dam / a,f,m / b,f,m", [("sibling", "f, m", 1, 1)], 0.25),
        ("id,sire,dam / a,f,m / b,g,m", [("half sibling", "m", 1, 1)], 0.125),
        ("id,sire,dam / a,f,m / b,0,m", [("sibling (other parent unknown)", "m", 1, 1)], 0.125),
        ("id,sire,dam / p,0,0 / a,p,p / b,p,p", [("sibling", "p", 1, 1)], 0.5),
        ("id,sire,dam / a,0,m / b,0,n", [("unrelated", None, None, None)], 0),
        (
            "id,sire,dam / a,s,u / b,t,v / s,f,m / t,f,m / u,g,n / v,g,n",
            [("double first cousin", "f, m", 2, 2), ("double first cousin", "g, n", 2, 2)],
            0.125,
        ),
        (
            f"{FIRST_COUSINS} / a,c,d / b,c,d",
            [("sibling", "c, d", 1, 1), ("double second cousin", "f, m", 3, 3)],
            0.28125,
        ),
        ("child,parent,kind / b,x,adopted / x,a,birth", [("adoptive grandparent", "a", 0, 2)], 0),
        ("child,parent,kind / a,x,step / b,x,birth", [("step sibling", "x", 1, 1)], 0),
    ],
)
def test_what_a_is_to_b(family, text, rows, kinship):
    family.load(write(text), follow="adopted,step")
    assert family.relate("a", "b").rows() == rows
    assert family.kinship("a", "b").rows() == [("a", "b", kinship)]


@pytest.mark.parametrize(
    ("text", "inbreeding"),
    [(f"{FIRST_COUSINS} / k,c,d", 0.0625), ("id,sire,dam / k,p,p", 0.5), ("id,parent 1,parent 2 / k,p,p", 0.5)],
)
def test_inbreeding(family, text, inbreeding):
    family.load(write(text))
    assert family.inbreeding("k").rows() == [("k", inbreeding)]
    assert {person: value for person, value in family.inbreeding() if value} == {"k": inbreeding}


@pytest.mark.parametrize("compile_from", [0, coefficients.COMPILE_FROM], ids=["compiled", "interpreted"])
@given(oracle.pedigrees(most=30))
def test_coefficients_equal_the_textbook_recursion(duck, monkeypatch, compile_from, parents):
    for module in (kernels, coefficients):
        monkeypatch.setattr(module, "COMPILE_FROM", compile_from)
    monkeypatch.setattr(coefficients, "_SWEEPS_A_CALL", 2)
    monkeypatch.setattr(kernels, "PATIENCE_SECONDS", float("inf"))
    duck.load(write(oracle.as_table(parents)))
    kinship = oracle.kinship_function(parents)
    expected = {person: 2 * kinship(person, person) - 1 for person in parents}
    assert dict(duck.inbreeding()) == pytest.approx(expected, abs=1e-14)
    found = {(a, b): value for a, b, value in duck.kinship(among=parents, with_=parents)}
    assert found == pytest.approx({(a, b): kinship(a, b) for a in parents for b in parents}, abs=1e-14)


@pytest.mark.parametrize("many", [0, shortcuts.MANY], ids=["as if large", "small"])
@given(oracle.pedigrees(most=9))
def test_relationships_are_the_pairs_of_lines_that_first_meet(duck, monkeypatch, many, parents):
    monkeypatch.setattr(shortcuts, "MANY", many)
    duck.load(write(oracle.as_table(parents)))
    *others, person = parents
    closest = {}
    for other in others:
        expected = oracle.relationships(parents, other, person)
        related = duck.relate(other, person, limit=10_000)
        assert sorted((*one.steps, ", ".join(one.ancestors)) for one in related.found) == expected
        rows = [row for row in related if row[0] != "unrelated"]
        assert {(a, b, tops) for _, tops, a, b in rows} == set(expected) and len(set(rows)) == len(rows)
        assert [a + b for *_, a, b in rows] == sorted(a + b for *_, a, b in rows)
        if rows:
            assert duck.relate(other, person, limit=2).rows() == rows[:2]
            if rows[0][2] + rows[0][3] <= 4:
                closest[other] = (rows[0][0], pytest.approx(oracle.kinship_function(parents)(other, person)))
    assert {id: (name, kinship) for id, name, kinship in duck.relatives(person, max_steps=4)} == closest


def test_a_collapsed_pedigree_is_no_trouble(family):
    family.load(write_links([*sibling_ladder(30), ("y", "x"), ("z", "x")]))
    assert [row[0] for row in family.relate("y", "z")] == ["sibling (other parent unknown)"]
    assert [row[0] for row in family.relate("a30", "x")] == ["28th great-grandparent"]
    assert family.relatives("x", max_steps=100).count() == 62
    assert family.inbreeding("x").rows()[0][1] == pytest.approx(full_sib_inbreeding(29), abs=1e-14)


@pytest.mark.parametrize(
    ("above", "second"), [((), None), (("own",), None), (("g", "own"), "multiple half first cousin")]
)
def test_thousands_of_shared_parents(duck, above, second):
    parents = [f"p{n:04}" for n in range(2_000)]
    links = [(child, parent) for child in "ab" for parent in parents]
    duck.read(write_links(links + [(one, one + up if up == "own" else up) for one in parents for up in above]))
    first, *rest = duck.relate("a", "b").rows()
    assert first == ("sibling", ", ".join(parents), 1, 1) and [row[0] for row in rest] == [second] * bool(second)


def test_thousands_of_shared_parents_who_are_siblings_in_pairs(duck):
    duck.read(write_links([link for n in range(2_000) for link in (("a", n + 1), ("b", n + 1), (n + 1, f"g{n // 2}"))]))
    assert [row[2:] for row in duck.relate("a", "b")] == [(1, 1), *[(2, 2)] * 9]


def test_leaving_out_interchangeable_ancestors_changes_no_row(duck):
    links = [(child, f"p{n:02}") for child in "ab" for n in range(30)] + [(f"p{n:02}", f"g{n % 2}") for n in range(30)]
    duck.read(write_links([*links, ("p28", "h"), ("p29", "h"), ("p27", "own")]))
    every = duck.relate("a", "b", limit=10_000)
    assert len(every.found) == 1 + 2 * 15 * 14 + 2
    assert duck.relate("a", "b", limit=3).rows() == every.rows()[:3]


def test_a_deep_line(duck):
    duck.load(write_links(chain(3_000)))
    assert duck.relate("p3000", "p0").rows() == [("2998th great-grandparent", "p3000", 0, 3000)]
    assert duck.kinship("p0", "p100").rows()[0][2] == 0.5**101


def test_lists_of_people_from_files(family):
    family.load(write("id,sire,dam,name / a,f,m,Al Bo / b,f,m, / c,f,n,"))
    sires, dams = write("id / Al Bo / b", "sires.txt"), write("c /  / m\r", "dams.txt")
    assert [row[:3] for row in family.kinship(among=sires, with_=dams)] == [
        ("a", "c", 0.125),
        ("a", "m", 0.25),
        ("b", "c", 0.125),
        ("b", "m", 0.25),
    ]
    assert [row[:2] for row in family.kinship(among=["c", "a", "b", "a"])] == list(combinations("cab", 2))
    assert [row[2] for row in family.kinship(pairs=write("sire,dam / a,a / f,m", "pairs.csv"))] == [0.5, 0]


@pytest.mark.parametrize(
    "text",
    [
        "#FID1\tID1\tFID2\tID2\tNSNP\tKinship / F\ta\tF\tb\t900\t0.24",
        "FID ID1 ID2 N_SNP / F a b 900",
        "FID1 IID1 FID2 IID2 RT / F a F b FS",
        "ID1 ID2 / a b",
        "F a F b",
        "a,b,0.24",
        "mating,sire,dam / 1,a,b",
        "pen,male,female / 1,a,b",
        '"","x","y" / "1","a","b"',
    ],
)
def test_pairs_as_other_programs_write_them(family, text):
    family.load(write("F a f m 1 0 / F b f m 2 0", "x.fam"))
    assert family.kinship(pairs=write(text, "pairs.txt")).rows() == [("a", "b", 0.25)]


@pytest.mark.parametrize(
    "text", ["F a / F b", "#FID IID / F a / F b", "a a / b b", "weight,id,sire / 5,a,f / 6,b,f", "tag;kg / a;5 / b;6"]
)
def test_a_list_in_a_table(family, text):
    family.load(write("F a f m 1 0 / F b f m 2 0", "x.fam"))
    assert family.kinship(among=write(text, "keep.txt")).rows() == [("a", "b", 0.25)]


def test_a_keep_list_tells_families_apart(family):
    family.load(write("1 3 1 2 1 0 / 1 4 1 2 1 0 / 2 3 1 2 1 0", "x.fam"))
    assert family.kinship(among=write("1 3 / 2 3", "keep.txt")).rows() == [("1/3", "2/3", 0)]


def test_a_list_with_people_in_two_columns_is_refused(family):
    family.load(write("a,b / c,d"))
    with pytest.raises(InputError, match="several columns"):
        family.kinship(among="family.csv")
    with pytest.raises(InputError, match="several columns"):
        family.kinship(pairs=write("a,b,c", "pairs.csv"))


def test_a_list_in_another_encoding(family):
    family.load(write("José,p / Zoë,p"))
    write("José\r\nZoë\r\n".encode("cp1252"), "list.txt")
    assert "--encoding" in refused("kinship", "--among", "list.txt")
    assert run("kinship", "--among", "list.txt", "--encoding", "cp1252", "--no-header").stdout == "José\tZoë\t0.125\n"


def test_absent_people_are_reported_together(family):
    family.load(write("id,name,sire / a,Al,b"))
    with pytest.raises(PersonError, match="'Pat', 'y', 'z'"):
        family.kinship(among=write("Pat / Al / y / b / z", "list.txt"))


def test_a_third_birth_parent_is_refused_only_in_the_ancestry_concerned(family):
    family.load(write("k,p / k,q / k,r / x,k / a,p / b,p"))
    assert family.kinship("a", "b").rows() == [("a", "b", 0.125)]
    for ask in (family.inbreeding, lambda: family.kinship("x", "a")):
        with pytest.raises(QueryError, match="these have more: k"):
            ask()


def test_a_third_birth_parent_leaves_only_those_kinships_empty(family):
    family.load(write("a,p / b,p / c,p / c,q / c,r / d,c"))
    assert {id: kinship for id, _, kinship in family.relatives("a")} == {"p": 0.25, "b": 0.125, "c": None, "d": None}
    assert {kinship for *_, kinship in family.relatives("d")} == {None}


def test_stats(family):
    family.load(write("id,sire,dam / a,f,m / b,f,m / c,a,0 / k,p,p / z,0,0"))
    assert dict(family.stats()) == {
        "people": 8,
        "links": 7,
        "founders": 4,
        "people with one parent": 1,
        "people with two parents": 3,
        "separate families": 3,
        "deepest line": 2,
        "mean equivalent complete generations": (1 + 1 + (0.5 + 0.25 * 2) + 1) / 8,
        "people in generation 0": 4,
        "people in generation 1": 3,
        "people in generation 2": 1,
        "children of f": 2,
        "children of m": 2,
        "children of a": 1,
        "children of p": 1,
    }


@pytest.mark.slow
def test_on_a_terminal(duck, sample):
    duck.load()
    shown = in_terminal("relate", "Mary", "Tom")
    assert "Mary is Tom's grandparent.\n  Mary → Lucy → Tom\nKinship: 0.125" in shown
    assert "unrelated" in in_terminal("relate", "Mary", "Ben")
    assert "█" in in_terminal("stats")


ADOPTED = (
    "child,parent,role,kind / son,dad,father,adopted / girl,dad,father,birth / dad,gran,mother,birth"
    " / son,aunt,mother,birth / aunt,gran,mother,birth / baby,other,father,birth / other,dad,father,foster"
    " / doubt,dad,father,other / x,y,,step / y,z,,step / z,x,,step"
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a", "b", "names"),
    [
        ("dad", "son", ["uncle (other parent unknown)", "adoptive father"]),
        ("girl", "son", ["first cousin (other parent unknown)", "adoptive sibling"]),
        ("dad", "baby", ["foster grandfather"]),
        ("y", "x", ["step parent"]),  # these links form a cycle
        ("dad", "doubt", ["unrelated"]),
    ],
)
def test_links_that_are_not_followed_come_after_birth(family, a, b, names):
    family.load(write(ADOPTED), write("id,sex / dad,M", "sexes.csv"))
    found = family.relate(a, b)
    assert [name for name, *_ in found] == names
    found.write("how.dot")


@pytest.mark.slow
def test_an_in_law_by_adoption(family):
    family.load(write("id,sex,mother,kind,spouse / Eve,F,Amy,adopted,Ed / Ed,M,,,"))
    assert family.relate("Ed", "Amy").rows()[0][0] == "son-in-law"
