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
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Neural Chalkboard needs Python 3.11 or later, and $(PYTHON) is %d.%d. Name another: make run PYTHON=python3.12" % sys.version_info[:2])'
	$(PYTHON) -m venv .venv || (rm -rf .venv && false)

.venv/run-ready: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/test-ready: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
