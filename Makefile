PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PACKAGES := annotate cli corpus db model workflows

.PHONY: demo test lint install

demo: $(INSTALLED)
	$(BIN)/synesth-corpus demo

test: $(INSTALLED)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
# mypy finds a package only in a folder of its name.
	mkdir -p .venv/typing && ln -sfn ../.. .venv/typing/synesth_corpus
	cd .venv/typing && ../bin/mypy --config-file ../../pyproject.toml $(PACKAGES:%=-p synesth_corpus.%)
	$(BIN)/pytest -q tests/test_layers.py

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint constraints.txt --editable ".[dev]"
	touch $@
