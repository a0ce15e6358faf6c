BIN := .venv/bin

.PHONY: run test bench setup test-setup lock

run: setup
	@$(BIN)/hardtack-server --demo

test: test-setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	# The tests start hundreds of processes, and each would otherwise compile the source again.
	$(BIN)/python -m compileall -q domain projections server clients
	$(BIN)/pytest -n 4

bench: setup
	$(BIN)/python -m tests.bench

setup:
	@sh deploy/setup.sh

test-setup:
	@sh deploy/setup.sh tests

# Run after changing a dependency in pyproject.toml. Needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev pyproject.toml --output-file deploy/requirements.txt
