PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NPM := PATH="$(abspath $(BIN)):$$PATH" npm

.PHONY: demo quick test browser kill-test playthroughs reference

demo: $(VENV)/.runs
	$(BIN)/enfilade play crossroads --auto

# For the inner loop: `make quick`, or `make quick T=tests/rulesets/ease`.
T ?= tests/core tests/promises tests/rulesets/test_playthroughs.py
quick: $(VENV)/.tests
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/pytest -q -x --failed-first $(T)

test: $(VENV)/.tests node_modules browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) run --silent check
	$(BIN)/pytest -n auto
	$(BIN)/python -m pip install --quiet --no-deps --upgrade --target $(VENV)/plugin examples/nerve
	PYTHONPATH=$(VENV)/plugin $(BIN)/pytest -q examples/nerve

# Kills a playing process at 200 seeded moments; `make test` does a few.
kill-test: $(VENV)/.tests
	KILLS=200 $(BIN)/pytest -n auto tests/formats/saves/test_killed.py

# After a deliberate change of rules: record the scripts' stories and the rule reference anew.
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

# Node comes from the dev extra, and is needed only to check the page's types.
node_modules: package.json | $(VENV)/.tests
	$(NPM) install --no-package-lock --no-audit --no-fund
	touch $@

browser: | $(VENV)/.tests
	command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/playwright install chromium
