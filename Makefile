PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint soak words dev

run: $(VENV)/.runs
	@$(BIN)/moes

test: dev
	$(BIN)/pytest -q -n auto

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: dev
	$(BIN)/python -m tests.benchmarks.soak
	$(BIN)/python -m tests.benchmarks.kills

words: $(VENV)/.runs
	$(BIN)/python -m docs.sentences $(NEW)

dev: $(VENV)/.tests

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@: > $@

$(VENV)/.tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@: > $@; : > $(VENV)/.runs
