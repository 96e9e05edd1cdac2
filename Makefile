PYTHON ?= python3
BIN := .venv/bin
COMPILE := uv pip compile pyproject.toml --quiet --universal --no-header --no-annotate

.PHONY: play demo run test test-long lint bench pins

play: .venv/installed
	$(BIN)/fetial web

demo: .venv/installed
	$(BIN)/fetial demo

run: .venv/installed
	$(BIN)/fetial run

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses=auto --quiet

# Whole games, the short fault trial, and tests that wait on a real process.
test-long: .venv/installed-dev
	$(BIN)/pytest --numprocesses=auto --quiet -m long

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

# After a change to the dependencies in pyproject.toml. Needs uv.
pins:
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
