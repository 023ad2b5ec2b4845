PYTHON ?= python3
# pedigree-graph, a peer in the benchmarks, needs Python 3.13.
PEER_PYTHON ?= 3.13
BIN := .venv/bin

.PHONY: demo test test-all test-outside test-spark test-cluster lint bench

demo: .venv/.has-famsql
	$(BIN)/famsql load
	$(BIN)/famsql grandparents

test: .venv/.has-test
	$(BIN)/pytest -n 2 -m "not (slow or sqlite or spark or cluster or outside)"

test-all: test
	$(BIN)/pytest -n 2 -m "(slow or sqlite) and not (spark or cluster or outside)"

test-outside: .venv/.has-test
	$(BIN)/pytest -n 2 -m outside

test-spark: .venv/.has-test
	$(BIN)/pytest -n 2 -m spark

test-cluster: .venv/.has-test .venv/hadoop
	$(BIN)/pytest -m cluster tests/cluster

lint: .venv/.has-test .venv/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint queries migrations

bench: .venv/.has-test bench/work/peer
	PEDIGREE_GRAPH_PYTHON="$(CURDIR)/bench/work/peer/bin/python" $(BIN)/python bench/run.py $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.has-famsql: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@

# The jars of pyspark 2.4.8 hold HDFS's servers, which later ones leave out. Its setup.py needs an old pypandoc.
.venv/hadoop: | $(BIN)/python
	$(PYTHON) -m venv --clear $@-builder
	$@-builder/bin/pip install --quiet --disable-pip-version-check setuptools wheel
	$@-builder/bin/pip install --quiet --disable-pip-version-check --no-build-isolation pypandoc==1.5
	$@-builder/bin/pip install --quiet --disable-pip-version-check --no-build-isolation --no-deps --target $@ pyspark==2.4.8
	rm -r $@-builder

bench/work/peer: | .venv/.has-test
	$(BIN)/uv venv --quiet --clear --python $(PEER_PYTHON) $@
	$(BIN)/uv pip install --quiet --python $@ pedigree-graph || (rm -r $@; false)
