PYTHON ?= python3
BIN := .venv/bin
MAC := stylonet needs PyTorch 2.16, which is made only for Macs with Apple silicon and macOS 14 or \
  later. On such a Mac, use a Terminal that does not run under Rosetta.

.PHONY: run test

run: .venv/.run
	$(BIN)/python scripts/train.py $(ARGS)

test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

.venv/.run: pyproject.toml
	@case "$$(uname -srm)" in \
	  Darwin*x86_64 | "Darwin 2"[0-2].*) echo "$(MAC)" >&2; exit 1 ;; \
	esac
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/.test: .venv/.run
	$(BIN)/pip install --quiet -e ".[test]"
	touch $@
