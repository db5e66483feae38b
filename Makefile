# Every target sets up what it needs in .venv or node_modules. Pass options with ARGS, as in
#   make demo ARGS="--port 8001"

NEW_ENOUGH = import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt
# pip would compile on one core, and not our own code. What cannot be compiled here is left for import.
COMPILE = $(BIN)/python -m compileall -qq -j0 .venv/lib casino games ledger || true
JS_BIN = node_modules/.bin

.PHONY: demo test check check-js test-js test-slow test-browser test-faults test-install schema kit bench

demo: .venv/product-installed
	@exec $(BIN)/python -m casino demo $(ARGS)

test: .venv/tools-installed
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

check: .venv/tools-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/lint-imports

check-js: js-types/openapi.d.ts
	$(JS_BIN)/eslint --max-warnings 0
	$(JS_BIN)/prettier --check --log-level warn '**/*.{js,ts}'
	$(JS_BIN)/tsc

# Amounts are written as in the default locale.
test-js:
	LC_ALL=C node --test $(ARGS) tests/js/*.test.js

test-slow: .venv/tools-installed
	$(BIN)/python -m pytest -n 2 --dist loadfile -m 'slow and not browser and not faults' $(ARGS)

test-browser: .venv/tools-installed node_modules/tools-installed
	$(BIN)/python -m pytest -m browser $(ARGS)

test-faults: .venv/tools-installed
	$(BIN)/python -m pytest -m faults $(ARGS)

test-install: .venv/tools-installed
	$(BIN)/python -m pytest -m install $(ARGS)

schema: .venv/tools-installed
	$(BIN)/python -m casino spectacular --validate --fail-on-warn --file docs/openapi.yaml
	$(BIN)/python -m casino.play.pay_table_module > casino/play/static/play/baccarat/pay-table.js

# The npm package, which `npm install` of this folder makes by itself. The client needs no build.
kit: js-types/openapi.d.ts
	rm -rf dist/kit
	$(JS_BIN)/tsc --project js-types/tsconfig.kit.json
	rm -r dist/kit/words
	cp js-types/api.d.ts js-types/openapi.d.ts dist/kit

bench: .venv/tools-installed
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed, and none is on PATH."; exit 1; }
	"$(PYTHON)" -m venv .venv

.venv/product-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv; the first time takes a minute or two."
	$(INSTALL) -e .
	@$(COMPILE)
	@touch $@

.venv/tools-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv, with the development tools."
	$(INSTALL) -e '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/product-installed

node_modules/tools-installed: package.json
	npm install --prefix . --ignore-scripts --include dev --loglevel error
	@touch $@

js-types/openapi.d.ts: docs/openapi.yaml node_modules/tools-installed
	$(JS_BIN)/openapi-typescript $< --root-types --root-types-no-schema-prefix --output $@
