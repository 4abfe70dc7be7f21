# The board as static files. Only this target needs clang, lld, wasi-libc and clang's wasm32 runtime.
WASM_CC ?= clang --target=wasm32-wasi
SITE := $(BUILD)/site

.PHONY: site
site: ## build the board as a static site, in build/site
	@$(MAKE) BUILD=$(BUILD)/wasm CC="$(WASM_CC)" ARCH=generic LTO= SANITIZE= PGO= LDFLAGS= \
		CPPFLAGS="-Itools/site/include -msimd128 -msign-ext -mnontrapping-fptoint" THREADS= \
		$(BUILD)/wasm/isolde.wasm
	sh tools/site/assemble.sh $(BUILD)/wasm/isolde.wasm $(SITE)

WASM_SOURCES := $(filter-out src/base/assets.c,$(LIBRARY_SOURCES)) $(INTERFACE_SOURCES) \
	$(wildcard tools/site/*.c tools/board/api/*.c) tools/common/escape.c

# The stack comes first in memory, so that overflowing it traps.
$(BUILD)/isolde.wasm: $(call objects,$(WASM_SOURCES)) $(GAME_OBJECTS)
	$(LINK) -mexec-model=reactor -Wl,--stack-first,-z,stack-size=8388608,--strip-debug
