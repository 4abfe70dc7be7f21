# Formatting and linting. These need clang-format, clang-tidy, clang, shellcheck, ruff, mypy, Node.js and
# npm; .ci/run installs them. Files are found by their names, so a new one needs no entry here.
# FILES="a.c b.py" narrows both targets to those files.

PYTHON_TOOLS := $(CURDIR)/.tools/bin
with_tools := PATH="$(PYTHON_TOOLS):$(CURDIR)/tools/dev/node_modules/.bin:$$PATH"

FILES = $(shell find .ci src tests tools -name node_modules -prune -o -type f -print | sort)
C_FILES = $(filter %.c %.h,$(FILES))
# Scripts without an extension are known by their first line.
scripts = $(shell awk 'FNR == 1 && FILENAME !~ /\.[a-z]+$$/ && /^.!.*$(1)/ { print FILENAME }' $(FILES))
PYTHON_FILES = $(filter %.py,$(FILES)) $(call scripts,python)
SHELL_FILES = $(filter %.sh,$(FILES)) $(call scripts,sh$$)
JS_FILES = $(filter %.js %.mjs,$(FILES))
NODE_PACKAGES = $(patsubst %/package-lock.json,%/node_modules,$(wildcard t*s/*/package-lock.json))
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# How far the static analyser follows the paths of one function. Most of the time of `make lint` grows with it.
ANALYSER_NODES ?= 225000

# Each prints a line for each compilation to check. The instance is checked for the default game. Its search is
# the same text for all, so clang-tidy sees the others through src/games/ops.h, in their widest bitboard.
# The site's own files are for another target.
sources = for file in $(filter-out tools/site/%,$(filter %.c,$(FILES))); do echo $$file; done
site_sources = $(foreach file,$(filter tools/site/%.c,$(FILES)),echo $(file) --target=wasm32-wasi -Itools/site/include;)
WIDEST_GAMES = $(filter-out $(patsubst %128,%64,$(filter %128,$(GAMES))),$(GAMES))
game_headers = $(if $(filter src/games/%,$(FILES)),$(foreach game,$(WIDEST_GAMES),echo src/games/ops.h -xc \
	-Wno-unused -Wno-pragma-once-outside-header $(subst ",\",$(subst ',\',$(call game_flags,$(game))));))
for_each_line = xargs -r -L 1 -P $(JOBS) sh -c

LINTS := lint-format lint-layers lint-warnings lint-shell lint-python lint-js lint-tidy
.PHONY: format lint $(LINTS)

format: ## format the C and the Python in place
	@$(if $(C_FILES),clang-format -i $(C_FILES))
	@$(if $(strip $(PYTHON_FILES)),$(with_tools) ruff format -q $(PYTHON_FILES))

lint: $(LINTS) ## check formatting, layers, warnings and types, and run the static analysers

lint-format:
	@$(if $(C_FILES),clang-format --dry-run -Werror $(C_FILES))

# The second command lists which module (a .c with its .h) includes which, and tsort names any cycle. The
# checker names its headers without their folder.
lint-layers:
	@tests/board/layers.sh
	@awk -f tools/dev/layers.awk $(filter src/% tools/check/% tools/board/% tools/site/%,$(C_FILES)) </dev/null
	@awk -F '"' '/^#include "/ { print FILENAME, (FILENAME ~ /^tools.check/ ? "check/" : "") $$2 }' \
		$(filter src/% tools/%,$(C_FILES)) </dev/null | \
		sed -E 's,^(src|tools)/,,; s,\.[ch]( |$$),\1,g' | tsort >/dev/null

# The other games' warnings, and those that need the optimiser, appear in the builds that .ci/run makes with -Werror.
# The second command finds a vector that is too wide for the plainest CPU, which a wider one would hide.
lint-warnings:
	@$(sources) | $(for_each_line) 'for cc in gcc clang; do \
		$$cc $(LANGUAGE) $(WARNINGS) $(TUNING) -Werror -fsyntax-only "$$0" "$$@" || exit 1; done'
	@$(sources) | sed -n '\,^tools/train/,p' | $(for_each_line) \
		'gcc $(LANGUAGE) -Werror=vector-operation-performance -S -o /dev/null "$$0"'

lint-tidy:
	@{ { $(sources); $(game_headers) } | sed 's/$$/ $(TUNING)/; s/ *$$//'; $(site_sources) } | $(for_each_line) \
		'clang-tidy --quiet "$$0" -- $(LANGUAGE) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES) "$$@"'

lint-shell:
	@$(if $(strip $(SHELL_FILES)),shellcheck $(SHELL_FILES))

# The tools run on Python 3.9, but mypy goes back no further than 3.10. ruff and the tests cover the rest.
MYPY := mypy --strict --python-version 3.10
# mypy takes one tool at a time, since two tools may have modules of the same name.
# The script isolde.py has the name of the package, so it is checked by itself, as text.
PYTHON_TYPED = $(filter-out tools/python/isolde.py,$(filter tools/%,$(PYTHON_FILES)))
PYTHON_FOLDERS = $(sort $(foreach file,$(PYTHON_TYPED),tools/$(word 2,$(subst /, ,$(file)))))
lint-python:
	@$(if $(strip $(PYTHON_FILES)),export $(with_tools); \
		ruff format -q --check $(PYTHON_FILES) && ruff check -q $(PYTHON_FILES))
	@$(foreach folder,$(PYTHON_FOLDERS),$(with_tools) MYPYPATH=tools/python $(MYPY) \
		--scripts-are-modules --no-error-summary $(filter $(folder)/%,$(PYTHON_TYPED)) &&) true
	@$(if $(filter tools/python/isolde.py,$(FILES)),$(with_tools) MYPYPATH=tools/python $(MYPY) \
		--no-error-summary -c "$$(cat tools/python/isolde.py)")

lint-js: $(NODE_PACKAGES)
	@$(if $(JS_FILES),export $(with_tools); \
		eslint --max-warnings 0 -c tools/dev/eslint.config.mjs $(JS_FILES) && tsc -p tools/dev)

%/node_modules: %/package-lock.json
	cd $* && npm ci --silent --ignore-scripts
	@touch $@

# For tests/fuzz/run, which sets the compiler and the sanitizers.
$(BUILD)/isolde-fuzz: $(call objects,tests/fuzz/parsers.c $(filter-out src/main.c,$(ENGINE_SOURCES)) \
		$(INTERFACE_SOURCES) $(COMMON_SOURCES) $(TOOL_PARTS)) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer
