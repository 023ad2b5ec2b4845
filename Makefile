PYTHON ?= python3
# pedigree-graph, a peer in the benchmarks, needs Python 3.13.
PEER_PYTHON ?= 3.13
BIN := .venv/bin

.PHONY: demo test test-outside test-spark lint bench

demo: .venv/.has-famsql
	$(BIN)/famsql load
	$(BIN)/famsql grandparents

test: .venv/.has-test
	$(BIN)/pytest -n 2 -m "not spark and not outside"

test-outside: .venv/.has-test
	$(BIN)/pytest -n 2 -m outside

test-spark: .venv/.has-test
	$(BIN)/pytest -n 2 -m spark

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

bench/work/peer: | .venv/.has-test
	$(BIN)/uv venv --quiet --clear --python $(PEER_PYTHON) $@
	$(BIN)/uv pip install --quiet --python $@ pedigree-graph || (rm -r $@; false)
