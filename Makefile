# Every target sets up what it needs in .venv, with the versions in constraints.txt.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run demo tools test lint pins

run: $(VENV)/.has-bot
	$(BIN)/byline run

demo: $(VENV)/.has-bot
	$(BIN)/byline demo

tools: $(VENV)/.has-tools

test: tools
	$(BIN)/pytest --numprocesses=4 --dist=worksteal

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-annotate --custom-compile-command "make pins" --output-file constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Byline needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-bot: TARGET = .
$(VENV)/.has-tools: TARGET = .[test,lint]
$(VENV)/.has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '$(TARGET)'
	@touch $@
