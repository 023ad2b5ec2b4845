"""PLINK's .fam, .ped and .psam."""

import pytest
from helpers import ids_of, links_of, refusal, write

from famsql import InputError, PersonError


def test_plink_ids_that_repeat_between_families_are_scoped(family):
    family.load(write("A 3 1 2 1 0 / B 3 1 2 1 0 / B 4 1 2 2 0", "x.fam"))
    assert ids_of(family) == ["A/1", "A/2", "A/3", "B/1", "B/2", "B/3", "B/4"]
    assert family.ancestors("4").rows() == [("B/4", "B/1", 1), ("B/4", "B/2", 1)]
    with pytest.raises(PersonError, match=r"(?s)A/3.*B/3"):
        family.ancestors("3")


def test_plink_parents_without_rows_are_scoped_too(family):
    family.load(write("A a 1 0 1 / B b 1 0 2", "x.fam"))
    assert links_of(family) == [("A/a", "A/1"), ("B/b", "B/1")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.fam", "A kid dad 0 1 -9 / B dad 0 0 0 -9"),
        ("x.ped", "A\tkid\tdad\t0\t1\t2\tA C\tG G / B dad 0 0 0 1 A A 0 0"),
        ("x.ped", "A kid dad 0 1 2" + " A C" * 1_000_000 + " / B dad 0 0 0 1"),
        ("x.psam", "##source=x / #FID\tIID\tPAT\tMAT\tSEX / A\tkid\tdad\t0\t1 / B\tdad\t0\t0\tNA"),
        ("x.psam", "#IID\tPAT\tMAT\tSEX / kid\tdad\t0\t1 / dad\t0\t0\tNA"),
        ("x.ped", "A\tkid\tdad\t\t1\t2\tA\tC / B\tdad\t\t\t0\t1\tA\tA"),
        ("x.ped", "A\t\tkid\tdad\t0\t1\t2 / Bee\tdad\t0\t\t0\t0\t1"),
        ("x.fam", "A kid dad 0 1 -9 1.5 / B dad 0 0 0 -9 2.5"),
        ("x.fam", "B dad 0 0 5 -9 / A kid dad 0 1 -9"),
        ("x.txt", "FID IID PAT MAT SEX / A kid dad 0 1 / B dad 0 0 0"),
    ],
    ids=lambda value: value[:20],
)
def test_plink_ids_stay_as_written(family, name, text):
    family.load(write(text, name))
    assert family.sql("FROM parents").rows() == [("kid", "dad", "father", "birth")]
    assert family.sql("SELECT id, sex FROM people").rows() == [("dad", None), ("kid", "M")]


@pytest.mark.parametrize("text", ["1 0 0 / 2 1 0", "1 0 0 M 1990 5 / 2 1 0 F 1995 6"])
def test_a_breeders_ped_is_not_taken_for_plink(engine, text):
    assert refusal(engine, write(text, "herd.ped"))[1] == {"--columns id=1,parent=2": [("2", "1")]}


def test_appending_plink_never_fuses_or_renames(family):
    family.load(write("A 3 1 2 1 0", "a.fam"))
    with pytest.raises(InputError, match="never renames"):
        family.load(write("B 3 1 2 1 0", "b.fam"), append=True)
    assert family.load("a.fam", "b.fam", replace=True).people == 6
    assert family.load(write("C 3 1 2 1 0", "c.fam"), append=True).people == 9
