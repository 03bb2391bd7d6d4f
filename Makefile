# Each target sets up what it needs. The machine needs only Python 3.11 or later, and make.

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin
# Each worker has a Neo4j of its own. In their own order, the files end with quick ones.
PYTEST := $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

# Installing the package builds the page, so the page's sources count as its own.
PAGE := server/static/index.html
SOURCES := pyproject.toml setup.py $(PAGE) $(shell find frontend \
	\( -name node_modules -o -name '.*' -o -name '*.d.ts' -o -name openapi.json \) -prune \
	-o -type f -print)

# npm on a Node that is new enough, with the venv's python first on PATH.
NPM = node="$$($(BIN)/python -m tap_server.toolchain)" && \
	PATH="$(CURDIR)/$(BIN):$$node:$$PATH" npm --prefix frontend

.PHONY: demo test test-all lint

demo: .venv/.product
	$(BIN)/tap demo

test: .venv/.dev
	@command -v chromium >/dev/null || $(BIN)/playwright install chromium || \
		echo "The page's tests need Chromium: install it and put it on PATH." >&2
	$(PYTEST) -m "not slow"
	$(NPM) test

test-all: test
	$(PYTEST) -m slow
	$(BIN)/python -m tests.faults

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(NPM) run lint
	$(NPM) run check

.venv/.product: $(SOURCES) | $(BIN)/pip
	@echo "Installing into .venv, which takes a minute or two the first time." >&2
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.product

$(BIN)/pip:
	$(or $(PYTHON),$(error Python 3.11 or later is needed. Name it: make PYTHON=...)) -m venv .venv

# No recipe: a missing page only makes the installation out of date.
$(PAGE):
