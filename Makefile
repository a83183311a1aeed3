PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Tests start many processes, which need cached bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q --dist worksteal
CORES = $(shell $(BIN)/python -c 'import os; print(min(os.cpu_count(), 8))')

.PHONY: run quick test thorough lint

run: .venv/.run
	$(BIN)/aethertable serve $(if $(filter-out 0,$(LAN)),--lan) $(if $(filter-out 0,$(SHARE)),--share) \
		$(if $(PORT),--port $(PORT))

# Every test that needs no browser, server or subprocess. See tests/support/quick.py.
quick: .venv/.dev
	AETHERTABLE_TESTS=quick $(PYTEST) -n $(CORES)

# Tests of browsers and servers often wait, so spare workers keep every core busy.
test: .venv/.dev
	$(PYTEST) -n $$(($(CORES) + 2))

# The same tests, with every round of random input and every shared form in every game.
thorough:
	AETHERTABLE_TESTS=thorough $(MAKE) test

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Aethertable needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run
