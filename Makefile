PYTHON ?= python3
BIN := .venv/bin
INTEL_MAC := stylonet needs PyTorch 2.6 or later, which is not made for Intel Macs. Use a Mac with \
  Apple silicon (and a Terminal that does not run under Rosetta), or Linux.

.PHONY: run test

run: .venv/.run
	$(BIN)/python scripts/train.py $(ARGS)

test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

# On Linux the tested torch goes in first, so that pip does not pick a newer and larger build. A Mac
# takes the newest that it can run.
.venv/.run: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	@case "$$(uname -sm)" in \
	  Linux*) $(BIN)/pip install --quiet torch==2.13.0 ;; \
	  "Darwin x86_64") echo "$(INTEL_MAC)" >&2; exit 1 ;; \
	esac
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/.test: .venv/.run
	$(BIN)/pip install --quiet -e ".[test]"
	touch $@
