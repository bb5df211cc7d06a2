PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo serve whisper test lint accuracy benchmark faults constraints

demo: .venv/installed
	$(BIN)/v2t demo $(if $(CORPUS),--corpus "$(CORPUS)")

serve: .venv/installed
	$(BIN)/v2t serve --port $(PORT)

# The extra that drafts transcripts from the sound.
whisper: .venv/installed
	$(INSTALL) --editable ".[whisper]"

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup $(PYTEST_FLAGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Both need CORPUS. docs/accuracy.md says what it holds.
accuracy: .venv/installed-dev
	$(BIN)/python -m benchmarks.accuracy "$(CORPUS)" $(PARTS)

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed "$(CORPUS)" $(PARTS)

# Kills, crashes, tampering and load, on throwaway servers. docs/reference/faults.md says what it checks.
faults: .venv/installed-dev
	$(BIN)/python -m benchmarks.faults $(PARTS)

# Pins the newest releases that pyproject.toml admits, from a new environment.
constraints:
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	$(PYTHON) -m venv "$$scratch"; \
	"$$scratch/bin/pip" install --quiet --editable ".[dev,whisper]"; \
	"$$scratch/bin/pip" list --format freeze --exclude forensic-v2t --exclude pip --exclude setuptools > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "v2t needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv. This takes a minute or two the first time."
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable ".[dev,whisper]"
	@touch $@ .venv/installed
