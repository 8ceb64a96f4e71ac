PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Where the backend-parameterised tests run: default, all, or names from tests/support/rigs.py.
RIGS ?= default
LEFT_OUT := slow $(if $(filter default,$(RIGS)),or thorough)
EXAMPLE_OPS := examples/kernels/specs --out examples/kernels/llm_ops
PRODUCT_OPS := examples/products/specs --out examples/products/product_ops

# Hundreds of tests start a process, and each would compile all of lanefuse again.
unexport PYTHONDONTWRITEBYTECODE

PLATFORMS := 3.12 3.13 3.14 3.14t oldest aarch64 windows

.PHONY: run generate test test-slow test-platforms test-array-api lint format bench clean

run: generate
	$(BIN)/python examples/quickstart.py

generate: $(VENV)/.has-base
	$(BIN)/python -m generator
	$(BIN)/lanefuse generate $(EXAMPLE_OPS)
	$(BIN)/lanefuse generate $(PRODUCT_OPS)

test: $(VENV)/.has-dev
	$(BIN)/python -m pytest -q -n auto --maxprocesses 8 --rigs $(RIGS) -m 'not ($(LEFT_OUT))'

test-slow: $(VENV)/.has-dev
	$(BIN)/python -m pytest -q -m slow --rigs $(RIGS)

# The CPU's tests on one of PLATFORMS. SHARE=--quick runs only a short tour.
test-on-%: $(VENV)/.has-dev
	$(BIN)/python tools/platforms.py $* $(SHARE)

test-platforms: $(PLATFORMS:%=test-on-%)

# SUITE is a checkout of data-apis/array-api-tests, with its submodule.
test-array-api: $(VENV)/.has-dev $(VENV)/.has-conformance
	$(BIN)/python tools/check_array_api.py $(SUITE)

lint: $(VENV)/.has-dev
	$(BIN)/python -m generator --lint
	$(BIN)/python -m generator --check
	$(BIN)/lanefuse generate $(EXAMPLE_OPS) --check
	$(BIN)/lanefuse generate $(PRODUCT_OPS) --check
	$(BIN)/ruff check .
	$(BIN)/black --check --quiet --diff .
	$(BIN)/mypy
	$(BIN)/mypy benchmarks examples tools
	$(BIN)/lint-imports

format: $(VENV)/.has-dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/black --quiet .

bench: $(VENV)/.has-bench $(VENV)/.has-llama-cpp
	$(BIN)/python -m benchmarks.programs
	$(BIN)/python -m benchmarks $(if $(CHART),--chart $(CHART))
	$(BIN)/python -m benchmarks.kernels
	$(BIN)/python -m benchmarks.products
	$(BIN)/python -m benchmarks.products --avx2
	$(BIN)/python -m benchmarks.attention
	$(BIN)/python -m benchmarks.attention --avx2
	$(BIN)/python -m benchmarks.gradients
	$(BIN)/python -m benchmarks.limits
	$(BIN)/python -m benchmarks.shapes
	$(BIN)/python -m benchmarks.overheads
	$(BIN)/python -m benchmarks.packages
	$(BIN)/python -m benchmarks.quantised
	$(BIN)/python -m benchmarks.llama
	$(BIN)/python -m benchmarks.torch_models
	$(BIN)/python -m benchmarks.inference

clean:
	rm -rf $(VENV) .shaderc .platforms dist .hypothesis .*_cache

$(VENV)/.has-base: pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "lanefuse needs Python 3.11 or later")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# One stamp for each extra.
$(VENV)/.has-%: $(VENV)/.has-base
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
