# `make` builds the six tools into build/bin. README.md lists the other targets.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g -flto=auto

# At a fixed address, pyvm's tables of types and methods need no relocating, which is much of its start-up.
PROJECT_CFLAGS := -std=gnu11 -D_GNU_SOURCE -DPYSTAGE_VERSION='"$(VERSION)"' -I. -Wall -Wextra \
	-fno-strict-aliasing -fno-math-errno -ffp-contract=off -fno-pie -pthread

# Not loading these saves a quarter of a tool's start-up. `make LINKING=dynamic` uses the shared ones.
LINKING ?= static
$(BUILD)/bin/pyvm: VM_LIBRARIES := -ledit -ltinfo -lbsd -lmd -lgcrypt -lgpg-error -lb2
LIBRARIES = -no-pie -Wl,--as-needed -Wl,-B$(LINKING) -lyaml -ljansson -lgmp -lunistring $(VM_LIBRARIES) \
	-Wl,-Bdynamic -lm -pthread

.DEFAULT_GOAL := all

TOOLS := pytok pyparse pysym pycomp pydis pyvm

# The objects of a folder's library: everything but its command.
library = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out $1/main.c,$(wildcard $1/*.c $1/*/*.c)))

# Each stage is linked with the stages before it and no other.
TOKENIZE := $(call library,tokenize) $(call library,common)
PARSE := $(call library,parse) $(TOKENIZE)
SYMTABLE := $(call library,symtable) $(PARSE)
COMPILE := $(call library,compile) $(SYMTABLE)
DISASM := $(call library,disasm) $(COMPILE)
VM := $(call library,vm) $(COMPILE)

.PHONY: all clean $(TOOLS)
all: $(TOOLS)
$(TOOLS): %: $(BUILD)/bin/%

$(BUILD)/bin/pytok: $(BUILD)/obj/tokenize/main.o $(TOKENIZE)
$(BUILD)/bin/pyparse: $(BUILD)/obj/parse/main.o $(PARSE)
$(BUILD)/bin/pysym: $(BUILD)/obj/symtable/main.o $(SYMTABLE)
$(BUILD)/bin/pycomp: $(BUILD)/obj/compile/main.o $(COMPILE)
$(BUILD)/bin/pydis: $(BUILD)/obj/disasm/main.o $(DISASM)
$(BUILD)/bin/pyvm: $(BUILD)/obj/vm/main.o $(VM)

$(addprefix $(BUILD)/bin/,$(TOOLS)):
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The assembler embeds these.
$(BUILD)/obj/disasm/explorer/page.o: $(wildcard $(addprefix disasm/explorer/*.,html css js))

.PHONY: setup example test unit-test sanitize conformance bench lint format

setup:
	./bootstrap setup

example: all
	@PATH="$(abspath $(BUILD)/bin):$$PATH"; set -x; \
	pytok man/examples/primes.py | pyparse | pysym | pycomp | pyvm

# Tests. None of them needs Python 3.13.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/unit/*.c))

$(BUILD)/unit-tests: $(UNIT_TESTS) $(COMPILE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcriterion $(LIBRARIES)

unit-test: $(BUILD)/unit-tests
	$(BUILD)/unit-tests

test: all unit-test
	PYSTAGE_BIN=$(BUILD)/bin bats --print-output-on-failure --jobs $$(nproc) tests/cli

# A finding ends a tool with a status that no test expects.
sanitize: export ASAN_OPTIONS := exitcode=99:allocator_may_return_null=1
sanitize: export UBSAN_OPTIONS := exitcode=99:print_stacktrace=1
sanitize: export PYSTAGE_SANITIZED := 1
sanitize:
	$(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='-Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -DPYSTAGE_SANITIZED'

# Each file in tests/fuzz is a libFuzzer target. Corpora and findings stay in $(BUILD)/fuzz.

FUZZ ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 600

$(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(DISASM)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBRARIES)

fuzz: pytok pyparse pysym pycomp
	$(MAKE) $(FUZZ:%=$(BUILD)/fuzz/fuzz-%) BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	for target in $(FUZZ); do \
		tests/fuzz/seed $(BUILD)/bin $$target $(BUILD)/fuzz/$$target && \
		$(BUILD)/fuzz/fuzz-$$target -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=8192 \
			-artifact_prefix=$(BUILD)/fuzz/$$target- $(BUILD)/fuzz/$$target || exit; \
	done

# Comparisons with CPython 3.13. `make bench BENCH=--help` lists the parts and options.

PYTHON ?= python3.13
EVERY ?= 1

# SUITE names CPython's regression suite, where PYTHON has none of its own, and NEWER the libraries of 3.14 and
# 3.15. EVERY=N takes every Nth file.
conformance: all
	$(PYTHON) tests/conformance/conform.py --bin $(BUILD)/bin --every $(EVERY) $(if $(SUITE),--suite $(SUITE)) \
		--newer $(NEWER)
	$(PYTHON) tests/conformance/regression.py --bin $(BUILD)/bin --cache $(BUILD)/regression --every $(EVERY) \
		$(if $(SUITE),--suite $(SUITE))

bench: all
	$(PYTHON) tests/bench/bench.py --bin $(BUILD)/bin $(BENCH)

# Lint.

RUFF ?= ruff
MYPY ?= mypy
C_FOLDERS := common tokenize parse symtable compile disasm vm tests
C_FILES = $(shell find $(C_FOLDERS) -name '*.[ch]')
SHELL_FILES = bootstrap .ci/run tests/run_cases tests/fuzz/seed $(wildcard tests/cli/*.bats tests/cli/*.bash scripts/*.sh)

lint:
	clang-format --dry-run -Werror $(C_FILES)
	scripts/check_includes.sh $(C_FILES)
	shellcheck $(SHELL_FILES)
	$(RUFF) check --quiet
	$(MYPY) $(wildcard scripts/*.py)
	mandoc -Tlint -Wwarning $(wildcard man/*.[157])
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $$(nproc) -n 8 sh -c \
		'clang-tidy --quiet "$$@" -- $$0' '$(subst ',,$(PROJECT_CFLAGS)) -fno-caret-diagnostics'

format:
	clang-format -i $(C_FILES)
	$(RUFF) check --quiet --fix

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
