PYTHON ?= python3
BIN := .venv/bin

.PHONY: proofs quick test lint docs

proofs: .venv/installed
	$(BIN)/pytest proofs/

quick: .venv/installed-dev
	$(BIN)/pytest tests/ -n auto --dist worksteal -m "not slow"

test: .venv/installed-dev
	$(BIN)/pytest proofs/ --second-solver --book build/book
	PACSPEC_BOOK=build/book $(BIN)/pytest tests/ -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The manual, as a site: open build/docs/index.html. Any warning, such as a broken link, fails.
docs: .venv/installed-docs
	rm -rf build/docs
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --doctree-dir build/doctrees docs build/docs

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e ".[dev]"
	touch $@ .venv/installed .venv/installed-docs

.venv/installed-docs: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e ".[docs]"
	touch $@ .venv/installed
