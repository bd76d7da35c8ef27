# A thin front for CMake. Each target first installs the system packages that it lacks; see scripts/need.

PREFIX ?= /usr/local
PYTHON ?= python3
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

MAKEFLAGS += --no-print-directory
CONFIGURE = cmake --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF
BUILD = cmake --build $(1) --parallel $(JOBS)
VENV = build/venv
PIP = $(VENV)/bin/python -m pip install --quiet --disable-pip-version-check

.PHONY: help tool demo test play bench lint format install clean
.NOTPARALLEL:
.DELETE_ON_ERROR:

help: ## list the targets
	@sed -n 's/^\([a-z]*\):.*## /\1:/p' Makefile | awk -F: '{ printf "make %-8s %s\n", $$1, $$2 }'

tool: ## build the command line as build/abut
	@scripts/need tool
	$(CONFIGURE) -B build -DABUT_SHARED=OFF -DABUT_CLI=ON
	$(call BUILD,build) --target abut_cli

demo: tool build/million.csv ## find the pairs in a small sample, and among a million boxes
	build/abut pairs examples/rooms.csv --id name
	build/abut pairs build/million.csv --count

test: $(VENV)/tests.stamp $(VENV)/abut.stamp ## test the library, the tool, the Python package and the docs
	@scripts/need tests
	$(CONFIGURE) -B build -DABUT_SHARED=OFF -DABUT_CLI=ON -DABUT_TESTS=ON -DABUT_EXAMPLES=ON
	$(call BUILD,build)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error
	ABUT_TOOL=build/abut ABUT_LIBRARY=build/libabut.a $(VENV)/bin/pytest --quiet tests/cli tests/python tests/docs

play: ## play the example game
	@scripts/need game
	$(CONFIGURE) -B build -DABUT_SHARED=OFF -DABUT_EXAMPLES=ON
	$(call BUILD,build) --target bullet_hell
	build/examples/bullet_hell

BENCH_OPTIONS = $(if $(FILTER),--filter '$(FILTER)') $(if $(SIZES),--sizes $(SIZES)) $(if $(SEED),--seed $(SEED))
BENCH_DATA = $(if $(DATA),--data '$(DATA)')
bench: tool $(VENV)/bench.stamp $(VENV)/abut.stamp ## race the peers; takes FILTER=regex SIZES=n,n SEED=n DATA=folder
	@scripts/need bench
	$(CONFIGURE) -B build/races -DABUT_SHARED=OFF -DABUT_CLI=OFF -DABUT_BENCH=ON
	$(call BUILD,build/races) --target abut_bench
	build/races/bench/abut_bench $(BENCH_OPTIONS) $(BENCH_DATA) --csv build/bench-c.csv
	$(VENV)/bin/python bench/python.py $(BENCH_OPTIONS) $(BENCH_DATA) --csv build/bench-python.csv
	$(VENV)/bin/python bench/command_line.py $(BENCH_OPTIONS) --csv build/bench-command-line.csv
	$(VENV)/bin/python bench/summary.py build/bench-*.csv --chart build/bench.svg

lint: $(VENV)/lint.stamp $(VENV)/bench.stamp ## check formatting, and run clang-tidy, ruff and mypy
	@scripts/need tests game bench clang lint
	PATH="$(CURDIR)/$(VENV)/bin:$$PATH" JOBS=$(JOBS) scripts/lint

format: $(VENV)/lint.stamp ## format all code
	@scripts/need lint
	PATH="$(CURDIR)/$(VENV)/bin:$$PATH" scripts/lint --format

install: ## install the libraries, headers and tool under PREFIX
	@scripts/need tool
	$(CONFIGURE) -B build/release -DABUT_CLI=ON
	$(call BUILD,build/release)
	cmake --install build/release --prefix '$(PREFIX)'

clean: ## remove all that was built
	rm -rf build

build/million.csv:
	awk 'BEGIN { print "xmin,ymin,xmax,ymax"; for (i = 0; i < 1000000; i++) { x = 800 * rand(); y = 800 * rand(); \
	     printf "%.3f,%.3f,%.3f,%.3f\n", x, y, x + 0.5 + rand(), y + 0.5 + rand() } }' > $@

$(VENV)/made.stamp:
	@scripts/need python
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/%.stamp: requirements/%.txt | $(VENV)/made.stamp
	$(PIP) --requirement $<
	@touch $@

$(VENV)/abut.stamp: pyproject.toml CMakeLists.txt $(wildcard include/*/* src/*/* python/* python/*/*) | $(VENV)/made.stamp
	$(PIP) --config-settings build-dir=build/python .
	@touch $@
