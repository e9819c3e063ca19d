PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/run-ready
	$(BIN)/python -m chalkboard $(ARGS)

test: .venv/test-ready
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/test-ready node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx prettier --check .
	npx tsc

node_modules/ready: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/test-ready: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
