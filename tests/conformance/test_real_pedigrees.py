"""Real files, against counts from a separate program and figures that others have published."""

import csv

import numpy as np
import pytest
from helpers import counts_of, ids_of

from famsql import InputError

EXPORTS = (14, 16, 10, 30, 30), 0, 0
# People, birth links, grandparents, ancestors and lineage; how many are inbred, and the sum of their inbreeding.
KNOWN = {
    "tables/course_child_parent.txt": ((563, 522, 395, 928, 928), 0, 0),
    "tables/geneaJi.csv": ((29, 44, 59, 206, 246), 10, 1.078125),
    "tables/kinship2_pedigree.csv": ((55, 78, 78, 172, 172), 0, 0),
    "studbooks/arrui.csv": ((380, 756, 1_273, 4_421, 7_095), 374, 163.458740),
    "studbooks/dorcas.csv": ((1_279, 2_469, 4_302, 55_554, 100_366), 861, 71.440841),
    "studbooks/macaques.csv": ((2_791, 2_450, 2_203, 8_935, 8_935), 0, 0),
    "gedcom/royal92.ged": ((3_010, 3_724, 4_777, 346_429, 917_108), 325, 6.638115),
    "gedcom/habsburg.ged": ((33, 32, 31, 214, 214), 0, 0),
    "gedcom/TGC55C.ged": ((15, 16, 8, 44, 44), 0, 0),
    "gedcom/555sample_utf16le.ged": ((3, 2, 0, 2, 2), 0, 0),
    "gedcom/ancestry-2025-export.ged": EXPORTS,
    "gedcom/gramps-2025-export.ged": EXPORTS,
    "gedcom/myheritage-2025-export.ged": EXPORTS,
    "plink/ceph1463.ped": ((17, 26, 44, 70, 70), 0, 0),
    "plink/1000genomes.ped": ((3_691, 1_404, 11, 1_415, 1_415), 0, 0),
}


def inbred(family):
    values = [row[1] for row in family.inbreeding() if row[1] > 0]
    return len(values), round(sum(values), 6)


@pytest.mark.parametrize("file", KNOWN)
def test_counts(family, data, file):
    summary = family.load(data / file)
    assert (counts_of(family), *inbred(family)) == KNOWN[file]
    assert summary.people == KNOWN[file][0][0]


@pytest.mark.parametrize("file", [file for file in KNOWN if "course" not in file])
@pytest.mark.parametrize("ending", ["ged", "fam"])
def test_export_and_load_give_the_same_links(duck, data, file, ending):
    duck.load(data / file)
    links = "FROM parents" + " WHERE kind = 'birth'" * (ending == "fam")
    before = duck.sql(links).rows()
    duck.export(output=f"out.{ending}")
    duck.load(f"out.{ending}", replace=True)
    assert duck.sql(links).rows() == before


def test_genea140(family, data):
    family.load(data / "tables/genea140.csv")
    assert inbred(family) == (6_590, 61.715266)
    assert family.sql("FROM siblings WHERE kind = 'full' AND person < sibling").count() == 27_914


def test_geneaji_as_genlib_publishes(family, data):
    family.load(data / "tables/geneaJi.csv")
    assert family.inbreeding("1").rows() == [("1", 0.18359375)]
    assert [row[2] for row in family.kinship(pairs=[(1, 2), (1, 29)])] == [0.37109375, 0.072265625]


def test_the_matrix_of_kinship2(family, data):
    family.load(data / "tables/kinship2_pedigree.csv")
    ids = [row["id"] for row in csv.DictReader((data / "tables/kinship2_pedigree.csv").read_text().splitlines())]
    found = [row[2] for row in family.kinship(among=ids, with_=ids)]
    assert found == np.loadtxt(data / "tables/kinship2_kinship.txt").ravel().tolist()


def test_royal92(family, data):
    family.load(data / "gedcom/royal92.ged")
    assert [family.grandchildren("I1").count(), family.descendants("I1").count()] == [40, 331]
    assert family.ancestors("I52").count() == 443
    assert [row[:2] for row in family.relate("I52", "I57")][:3] == [
        ("wife", None),
        ("second cousin once removed", "I225, I226"),
        ("third cousin", "I1, I2"),
    ]
    assert "daughter-in-law" in [row[0] for row in family.relate("I65", "I52")]
    assert [label for section, label, _ in family.show("I828") if section == "partners"] == ["wife"] * 6
    assert family.show("Victoria 1819").rows()[0] == ("facts", "id", "I1")
    assert {"I773", "I828"} < {row[0] for row in family.find("Tudor, Henry")}
    assert family.sql("FROM problems WHERE rule = 'no_links'").count() == 3
    assert family.kinship("I52", "I57").rows()[0][2] == pytest.approx(0.0153586320, abs=1e-10)


def test_soybean(family, data):
    file, columns = data / "tables/soybean_parentage.tsv", "id=1,parent=2,parent=3"
    with pytest.raises(InputError, match="compound='crosses'"):
        family.load(file, columns=columns)
    with pytest.raises(InputError, match=r"(?s)Pioneer P90B74 is their own parent.*Ln 955414 -> SC Starfield"):
        family.load(file, columns=columns, compound="ids")
    assert family.load(file, columns=columns, compound="ids", skip_errors=True).set_aside == 3
    assert family.sql("SELECT child FROM parents GROUP BY child, parent HAVING count(*) = 2").count() == 9
    family.load(file, compound="crosses", skip_errors=True)
    assert family.sql("SELECT parent FROM parents WHERE child = '( Calland , Amsoy )'").rows() == [
        ("Amsoy",),
        ("Calland",),
    ]


def test_adventureworks_accounts(family, data):
    summary = family.load(data / "tables/adventureworks_accounts.csv")
    assert (summary.people, summary.links, summary.people + family.ancestors().count()) == (99, 96, 407)


def test_adventureworks_bill_of_materials(family, data):
    assert "id=ComponentID" in str(family.load(data / "tables/adventureworks_bom.csv", filter="true"))
    summary = family.load(data / "tables/adventureworks_bom.csv", filter="EndDate IS NULL")
    assert (summary.people, summary.links, family.grandparents().count()) == (325, 2383, 5024)


@pytest.mark.parametrize(("file", "people"), [("maximal70.ged", 4), ("voidptr.ged", 2)])
def test_gedcom_7(family, data, file, people):
    family.load(data / "gedcom" / file)
    assert ids_of(family) == [f"I{number + 1}" for number in range(people)]
