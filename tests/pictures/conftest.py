import pytest
from browsers import chromium, firefox
from helpers import AWKWARD_NAMES, write

import famsql


@pytest.fixture
def awkward(duck):
    quoted = (name.replace('"', '""') for name in AWKWARD_NAMES)
    duck.load(write(" / ".join(["id,name,sire", *(f'{n},"{name}",{n + 1}' for n, name in enumerate(quoted))])))
    return duck.tree("0", generations=99)


@pytest.fixture(scope="module")
def royal(data, tmp_path_factory):
    with famsql.open(tmp_path_factory.mktemp("royal") / "royal.duckdb") as family:
        family.load(data / "gedcom/royal92.ged")
        yield family


@pytest.fixture(scope="module", params=[chromium, firefox])
def browser(request):
    with request.param() as started:
        yield started
