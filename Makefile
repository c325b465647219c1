PYTHON ?= python3
BIN := .venv/bin

.PHONY: install serve test lint lock openapi redis

install: .venv/installed redis

serve: install
	@exec $(BIN)/selfish serve

test: install
	$(BIN)/pytest -n 3 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

openapi: .venv/installed
	$(BIN)/selfish openapi > openapi/openapi.json

lock: .venv/installed
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header \
		--no-annotate pyproject.toml -o requirements.lock

redis:
	@scripts/need redis-server

.venv/installed: pyproject.toml requirements.lock
	@scripts/make-venv $(PYTHON)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements.lock -e .
	@touch $@
