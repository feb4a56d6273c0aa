# `make` builds the six tools into build/bin. README.md lists the other targets.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g -flto=auto

PROJECT_CFLAGS := -std=gnu11 -D_GNU_SOURCE -DPYSTAGE_VERSION='"$(VERSION)"' -I. -Wall -Wextra \
	-fno-strict-aliasing -fno-math-errno -ffp-contract=off -pthread
LIBRARIES := -Wl,--as-needed -lyaml -ljansson -lgmp -lunistring -lm -pthread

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

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
