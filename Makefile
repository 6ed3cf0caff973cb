PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# On a Pi, picamera2 comes from apt and needs the system's NumPy, which pip then leaves alone.
VENV_FLAGS := $(shell grep -qs 'Raspberry Pi' /proc/device-tree/model && echo --system-site-packages)

.PHONY: run demo test lint pytest slow browser

run: $(VENV)/.product
	$(BIN)/companion serve $(ARGS)

demo: $(VENV)/.product
	$(BIN)/companion demo $(ARGS)

test: lint pytest

lint: $(VENV)/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: $(VENV)/.development browser
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

slow: $(VENV)/.development browser
	$(BIN)/pytest -n 2 --dist worksteal -m slow $(ARGS)

browser: $(VENV)/.development
	@.ci/chromium $(BIN)/python

$(BIN)/python:
	@$(PYTHON) install/check_python.py
	$(PYTHON) -m venv $(VENV_FLAGS) $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --prefer-binary --editable .
	@touch $@

$(VENV)/.development: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --prefer-binary --editable '.[dev]'
	@touch $@ $(VENV)/.product
