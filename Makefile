PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/spacy-oposum summarize assets/sample_reviews.csv --aspects bluetooth --output out

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: setup.cfg constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: setup.cfg constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[train,transformer,dask,dev]"
	touch $@ .venv/installed
