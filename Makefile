PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint page

demo: .venv/installed
	$(BIN)/spacy-oposum summarize assets/sample_reviews.csv --aspects bluetooth --output out

test: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

# The report's script, from web/. The result is committed, so that an install needs no Node.
page: node_modules/.package-lock.json
	npm run --silent format
	npm run --silent build

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: setup.cfg constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: setup.cfg constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[train,transformer,dask,dev]"
	touch $@ .venv/installed
