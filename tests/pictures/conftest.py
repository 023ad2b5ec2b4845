import random

import pytest
from browsers import chromium, firefox
from helpers import AWKWARD_NAMES, write

import famsql


@pytest.fixture
def awkward(duck):
    quoted = (name.replace('"', '""') for name in AWKWARD_NAMES)
    duck.load(write(" / ".join(["id,name,sire", *(f'{n},"{name}",{n + 1}' for n, name in enumerate(quoted))])))
    return duck.tree("0", generations=99)


@pytest.fixture
def tangle():
    """The files of 60 people, p0 to p59, with half siblings, unknown parents, selfing and every kind of link."""
    chance = random.Random(3)
    births, others = ["id,sire,dam"], ["child,parent,kind"]
    for number in range(60):
        elders = [f"p{elder}" for elder in range(max(0, number // 10 * 10 - 13), number // 10 * 10, 3)]
        sire, dam = (chance.choice([*elders, ""]) for _ in range(2))
        births.append(f"p{number},{sire},{dam}")
        for carer in elders:
            if carer not in (sire, dam) and chance.random() < 0.2:
                others.append(f"p{number},{carer},{chance.choice(['adopted', 'adopted', 'foster', 'step'])}")
    return write(" / ".join(births), "births.csv"), write(" / ".join(others), "others.csv")


@pytest.fixture(scope="module")
def royal(data, tmp_path_factory):
    with famsql.open(tmp_path_factory.mktemp("royal") / "royal.duckdb") as family:
        family.load(data / "gedcom/royal92.ged")
        yield family


@pytest.fixture(scope="module", params=[chromium, firefox])
def browser(request):
    with request.param() as started:
        yield started
