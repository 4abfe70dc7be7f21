# `make help` lists the targets and the variables. macOS has GNU make 3.81, so use nothing newer.

ARCH ?= native
BUILD ?= build
OPTIMIZE ?= -O2
if_accepted = $(shell $(CC) $(1) -Werror -E -x c /dev/null >/dev/null 2>&1 && echo $(1))
LTO ?= $(or $(call if_accepted,-flto=auto),-flto)
SANITIZE ?=
ASSERTIONS ?= $(SANITIZE)

ifeq ($(ARCH),native)
TUNING := $(call if_accepted,-march=native)
else ifneq ($(ARCH),generic)
TUNING := -march=$(ARCH)
endif

# -g1 is enough for a sanitizer's reports, and compiles a third faster than -g.
ifneq ($(SANITIZE),)
MODE := -O1 -g1 -fno-omit-frame-pointer -fsanitize=$(SANITIZE) -fno-sanitize-recover=all
else
MODE := $(OPTIMIZE) $(LTO) $(if $(ASSERTIONS),,-DNDEBUG)
endif

# `make pgo` sets PGO. Code that bench does not reach must still be compiled for speed.
IS_CLANG = $(findstring clang,$(shell $(CC) --version))
PROFDATA ?= llvm-profdata
PROFILE := $(abspath $(BUILD))/profile
ifeq ($(PGO),generate)
MODE += -fprofile-generate=$(PROFILE)
else ifeq ($(PGO),use)
MODE += -fprofile-use=$(PROFILE) $(if $(IS_CLANG),-Wno-profile-instr-unprofiled -Wno-profile-instr-out-of-date \
	-Wno-backend-plugin,-fprofile-partial-training -Wno-missing-profile)
endif

# Fused arithmetic would round the solver's proof numbers differently from one CPU to the next.
# Without _DARWIN_C_SOURCE, Apple's headers hide even some of POSIX, such as mkdtemp.
LANGUAGE := -std=c11 -ffp-contract=off -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Isrc -Itools -Itests
THREADS := -pthread
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes
COMPILE := $(CC) $(LANGUAGE) $(WARNINGS) $(TUNING) $(MODE) $(THREADS) $(CPPFLAGS) $(CFLAGS)
# For an object that goes into libisolde. The games and the assets are compiled once, for it and the programs.
FOR_LIBRARY := -fno-lto -fPIC -fvisibility=hidden
LINK = $(COMPILE) $(LDFLAGS) -o $@ $(filter %.o,$^) -lm

# src/engine/instance.c is compiled once for each row of src/games/list.h.
GAMES := $(shell sed -n 's/^GAME.\([a-z0-9_]*\),.*/\1/p' src/games/list.h)
game_row = $(subst ",,$(shell sed -n 's/^GAME.$(1), *\([0-9]*\), *\(".*"\).*/\1 \2/p' src/games/list.h))
game_flags = -DGAME_INSTANCE=$(1)_instance -DBITBOARD_BITS=$(word 1,$(call game_row,$(1))) \
	-DGAME_HEADER='"$(word 2,$(call game_row,$(1)))"'
LAYERS := base nnue core solver search textbook engine pgn
LIBRARY_SOURCES := $(filter-out src/engine/instance.c,$(wildcard $(LAYERS:%=src/%/*.c)))
ENGINE_SOURCES := $(wildcard src/protocol/*.c) src/main.c
INTERFACE_SOURCES := $(filter-out %/example.c,$(wildcard src/library/*.c))
COMMON_SOURCES := $(wildcard tools/common/*.c tools/common/*/*.c)
TEST_SOURCES := $(filter-out tests/fuzz/%,$(wildcard tests/*/*.c))
# Each folder of tools/ with a main.c is a program.
TOOLS := $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
CHECKER_SOURCES := $(filter-out %/main.c,$(wildcard tools/check/*.c))
tool_sources = $(wildcard tools/$(1)/*.c tools/$(1)/*/*.c)
TOOL_PARTS := $(filter-out %/main.c,$(foreach tool,$(TOOLS),$(call tool_sources,$(tool))))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
GAME_OBJECTS := $(GAMES:%=$(BUILD)/obj/games/%.o)
LIBRARY := $(call objects,$(LIBRARY_SOURCES)) $(BUILD)/obj/engine_assets.o $(GAME_OBJECTS)
PROGRAMS := $(BUILD)/isolde $(TOOLS:%=$(BUILD)/isolde-%)

.PHONY: all test clean help FORCE
all: $(PROGRAMS) ## build the programs into build/

# The tests run with assertions, which would slow the programs of `all`, so they have a build of their own.
test: ## run the tests; ONLY=word picks some by file or name
ifeq ($(ASSERTIONS),)
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/checked ASSERTIONS=1 LTO=
else
	@$(BUILD)/isolde-tests $(ONLY)
test: all $(BUILD)/isolde-tests
endif

clean: ## remove what was built
	rm -rf $(BUILD)

help: ## list the targets and the variables
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F'|' '{ printf "  make %-12s %s\n", $$1, $$2 }'
	@echo
	@echo '  ARCH=native       tune for this CPU; "generic" runs anywhere; or any -march name'
	@echo '  BUILD=build       the folder to build in'
	@echo '  SANITIZE=list     build with sanitizers and assertions: "address,undefined" or "thread"'
	@echo '  ASSERTIONS=1      build with assertions, as make test does'
	@echo '  GAMES=rows        compile only these of src/games/list.h, such as "queen64 queen128"'
	@echo '  OPTIMIZE=-O2      the optimisation level'
	@echo '  LTO=-flto         empty for no link-time optimisation'
	@echo '  PREFIX=/usr/local where to install; DESTDIR goes before it'
	@echo '  EXE=file          also copy the engine there'

$(BUILD)/isolde: $(call objects,$(ENGINE_SOURCES)) $(LIBRARY)
	$(LINK)

$(BUILD)/isolde-tests: $(call objects,$(TEST_SOURCES) $(INTERFACE_SOURCES) $(COMMON_SOURCES) $(TOOL_PARTS)) $(LIBRARY)
	$(LINK)

define tool_rule
$(BUILD)/isolde-$(1): $(call objects,$(call tool_sources,$(1)) $(COMMON_SOURCES)) $(LIBRARY)
	$$(LINK)
endef
$(foreach tool,$(filter-out check,$(TOOLS)),$(eval $(call tool_rule,$(tool))))
$(BUILD)/isolde-prove: $(call objects,$(CHECKER_SOURCES) $(addprefix tools/train/,cost_learner.c graph_model.c label_cost.c))

# The checker links nothing of the engine.
$(BUILD)/isolde-check: $(call objects,$(call tool_sources,check))
	$(COMPILE) $(LDFLAGS) -o $@ $^

# Link-time optimisation would only compile a game again for every program. Left to reorder a network's sums,
# gcc spills the address of every row.
KEEP_ORDER := $(call if_accepted,-fno-tree-ter -fno-tree-reassoc)
$(GAME_OBJECTS): $(BUILD)/obj/games/%.o: src/engine/instance.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) $(FOR_LIBRARY) $(KEEP_ORDER) $(call game_flags,$*) -MMD -MP -c $< -o $@

# The registry must list only the games that are compiled.
ifeq ($(origin GAMES),command line)
REGISTRY_OBJECTS := $(BUILD)/obj/src/engine/registry.o $(BUILD)/obj/pic/src/engine/registry.o
$(REGISTRY_OBJECTS): COMPILE += -iquote $(BUILD)/subset
$(REGISTRY_OBJECTS): $(BUILD)/subset/games/list.h
$(BUILD)/subset/games/list.h: src/games/list.h $(BUILD)/flags
	@mkdir -p $(@D)
	grep -F $(GAMES:%=-e '(%,') $< >$@
endif

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

# $(call embed_rule,LIST,FILES,FOLDER) builds $(BUILD)/obj/LIST.o, which holds the files as src/base/assets.h says.
define embed_rule
$(BUILD)/obj/$(1).o: $(2) $(sort $(dir $(2))) tools/dev/embed.sh $(BUILD)/flags
	@mkdir -p $$(@D)
	sh tools/dev/embed.sh $(1) $(3) $(2) >$$(@:.o=.c)
	$$(COMPILE) $(FOR_LIBRARY) -c $$(@:.o=.c) -o $$@
endef
$(eval $(call embed_rule,engine_assets,$(wildcard src/assets/*.net src/assets/*.book),src/assets))

# Rewritten only where the command changes, which then rebuilds everything.
ALL_FLAGS := $(COMPILE) $(FOR_LIBRARY) $(LDFLAGS) $(GAMES)
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(ALL_FLAGS)' | cmp -s - $@ || echo '$(ALL_FLAGS)' >$@

# A tool's own rules, and the targets for development, stand beside what they build.
include $(wildcard tools/*/rules.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
