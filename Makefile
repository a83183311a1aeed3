PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint

run: .venv/.run
	$(BIN)/aethertable serve $(if $(filter-out 0,$(LAN)),--lan) $(if $(filter-out 0,$(SHARE)),--share) \
		$(if $(PORT),--port $(PORT))

# Tests start many processes, which need cached bytecode. Browser tests often wait, so a spare worker
# keeps every core busy.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q --dist worksteal \
		-n $$($(BIN)/python -c 'import os; print(min(os.cpu_count(), 8) + 1)')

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
