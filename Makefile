PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint fit requirements

run: $(VENV)/.installed
	$(BIN)/attribution app

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Rewrites attribution/fitted/. PARTS names some of it; docs/architecture.md has the corpora's layout.
fit: $(VENV)/.installed-dev
	$(BIN)/python -m fitting "$(CORPORA)" $(PARTS)

# Pins pyproject.toml's dependencies for every platform and Python version. Existing pins are kept.
requirements: $(VENV)/.installed-dev
	$(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.txt

$(VENV)/.installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --requirement requirements.txt --editable .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/python -m pip install --editable '.[dev]'
	touch $@
