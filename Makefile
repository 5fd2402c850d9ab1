# By default every target runs in .venv, which is built on first use from the passagemath wheels.
# To use a Sage that you already have, name its Python: make test PYTHON="sage -python"

BASE_PYTHON ?= python3
VENV ?= .venv

ifeq ($(origin PYTHON),command line)
ENVIRONMENT :=
else
PYTHON := $(VENV)/bin/python
ENVIRONMENT := $(VENV)/.ready
endif

.PHONY: demo test test-slow lint manual check-install

demo: $(ENVIRONMENT)
	$(PYTHON) -m isogeny_tools csidh validate --examples

test: $(ENVIRONMENT)
	$(PYTHON) -m pytest -q

test-slow: $(ENVIRONMENT)
	$(PYTHON) -m pytest -q -m slow

check-install: $(ENVIRONMENT)
	$(PYTHON) -m pytest -q -m install

lint: $(VENV)/.ready
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

manual: $(VENV)/.ready
	$(VENV)/bin/python -m sphinx -W -q docs build/manual

# Compiling all of Sage's bytecode would take minutes; Python compiles what it uses.
$(VENV)/.ready: pyproject.toml
	$(BASE_PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --no-compile --editable ".[passagemath,test,lint,manual]"
	touch $@
