import os
import shutil

import pytest
from helpers import PROJECT, SHARED_DATA, missing
from hypothesis import HealthCheck, settings

import famsql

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
    """Mark the kinds of test that are slow by their nature, and those that run on SQLite."""
    for item in items:
        is_property = hasattr(item.obj, "hypothesis")
        if is_property or item.path.parent.name in ("faults", "conformance") or {"data", "port"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.slow)
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if "sqlite" in (parameters.get("engine"), parameters.get("any_engine")):
            item.add_marker(pytest.mark.sqlite)
