PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
WITH_TOOLS := .venv/with-tools
# Python compiles what it imports, which is far less than what is installed. It must keep the
# result, or every process would compile torch again.
unexport PYTHONDONTWRITEBYTECODE
PIP := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal
PACKAGES := annotate cli corpus db desk files findings model workflows

.PHONY: demo check test lint install

demo: $(INSTALLED)
	@$(BIN)/synesth-corpus demo
	@$(BIN)/synesth-corpus desk --background --project synesth-demo --db synesth-demo/synesth.db

check: $(WITH_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(PYTEST) -q -m "not (studio or postgresql or browser or encoder)"

test: $(WITH_TOOLS)
	$(PYTEST)

lint: $(WITH_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
# mypy finds a package only in a folder of its name.
	mkdir -p .venv/typing && ln -sfn ../.. .venv/typing/synesth_corpus
	cd .venv/typing && ../bin/mypy --config-file ../../pyproject.toml $(PACKAGES:%=-p synesth_corpus.%)

install: $(WITH_TOOLS)

$(INSTALLED): pyproject.toml constraints.txt
	@echo "Installing into .venv. This is done once, and takes a few minutes."
	@$(PYTHON) -m venv .venv
	@$(PIP) .
	@touch $@

$(WITH_TOOLS): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) ".[dev]"
	touch $@ $(INSTALLED)
