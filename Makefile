PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test kill-test playthroughs reference

demo: $(VENV)/.runs
	$(BIN)/enfilade play crossroads --auto

test: $(VENV)/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

# Kills a playing process at 200 seeded moments; `make test` does a few.
kill-test: $(VENV)/.tests
	KILLS=200 $(BIN)/pytest -n auto tests/app/saves/test_killed.py

# After a change of rules: record the examples' fights and the rule reference anew.
playthroughs: $(VENV)/.tests
	RECORD_PLAYTHROUGHS=1 $(BIN)/pytest -q tests/rulesets/test_playthroughs.py

reference: $(VENV)/.runs
	$(BIN)/enfilade rules victory ranks ease bands --markdown > docs/rules.md

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/.runs
