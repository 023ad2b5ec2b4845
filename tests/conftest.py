import os
import shutil
from collections import Counter

import pytest
from helpers import PROJECT, SHARED_DATA, missing
from hypothesis import HealthCheck, settings

import famsql

QUICK_CASES = 2  # how many cases of a parametrized test `make test` runs

common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=20, derandomize=True, **common)
settings.register_profile("long", max_examples=1000, **common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FAMSQL_DB", raising=False)


@pytest.fixture(params=["duckdb", "sqlite"])
def engine(request):
    return request.param


@pytest.fixture(params=["duckdb", "sqlite", pytest.param("spark", marks=pytest.mark.spark)])
def any_engine(request):
    if request.param == "spark":
        request.getfixturevalue("java")
    return request.param


@pytest.fixture
def family(engine):
    with famsql.open(engine=engine) as opened:
        yield opened


@pytest.fixture
def duck():
    with famsql.open() as opened:
        yield opened


@pytest.fixture
def sample():
    """The folder input/, as a clone has it."""
    shutil.copytree(PROJECT / "input", "input")


@pytest.fixture(scope="session")
def data():
    if not SHARED_DATA.is_dir():
        missing(f"the real pedigrees are not in {SHARED_DATA}")
    return SHARED_DATA


@pytest.fixture(scope="session")
def java():
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        missing("Spark needs Java 17, and there is none")
    # Java's optimising compiler, and Spark's own, would spend longer on these small jobs than they save.
    interpreted = "-Dspark.sql.codegen.wholeStage=false -Dspark.sql.codegen.factoryMode=NO_CODEGEN"
    os.environ.setdefault("JDK_JAVA_OPTIONS", f"-XX:TieredStopAtLevel=1 -XX:+UseSerialGC {interpreted}")


@pytest.hookimpl(tryfirst=True)  # before -m selects by the marks
def pytest_collection_modifyitems(items):
    """Mark what `make test` leaves to `make test-all`: the slow kinds, SQLite, and the rest of each table of cases."""
    cases = Counter()
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        engine = parameters.get("engine", parameters.get("any_engine"))
        cases[item.path, item.originalname, engine] += 1
        opens_a_store = item.path.parent.name not in ("project", "sql")
        is_later_case = opens_a_store and cases[item.path, item.originalname, engine] > QUICK_CASES
        is_slow_kind = hasattr(item.obj, "hypothesis") or item.path.parent.name in ("faults", "conformance")
        if is_later_case or is_slow_kind or {"data", "port"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.slow)
        if engine == "sqlite":
            item.add_marker(pytest.mark.sqlite)
