PYTHON ?= python3
# Toolchains are large, so they live outside the checkout and are reused.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/obligations
VENV := .venv

export PATH := $(CURDIR)/$(VENV)/bin:$(PATH):$(TOOLS)/lean-4.33/bin:$(TOOLS)/actionlint/bin

.PHONY: demo quick test lint lean test-tools

demo: $(VENV)/installed lean
	@if command -v lake >/dev/null; then obligations build; \
	else echo "No Lean here, so the evidence below is from source. Get Lean at https://lean-lang.org/install"; fi
	$(VENV)/bin/obligations witness
	$(VENV)/bin/obligations site --out _site
	$(VENV)/bin/obligations status

quick: $(VENV)/installed-dev
	$(VENV)/bin/pytest --numprocesses auto --dist worksteal --quiet -m "not slow" $(PYTEST_ARGS)

test: lint lean test-tools
	$(VENV)/bin/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder --verbose $(PYTEST_ARGS)

lint: $(VENV)/installed-dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

lean:
	@sh scripts/provide.sh lake conda lean4=4.33 "$(TOOLS)/lean-4.33"

test-tools:
	@sh scripts/provide.sh actionlint conda actionlint "$(TOOLS)/actionlint"
	@sh scripts/provide.sh chromium apt "chromium fonts-dejavu fonts-lmodern"

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
