# Installing, packing, and the builds that other tools ask for.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
DATADIR ?= $(PREFIX)/share/isolde

VERSION := $(shell sed -n 's/.*ISOLDE_VERSION "\(.*\)"/\1/p' src/base/version.h)
MAN_PAGES := $(PROGRAMS:$(BUILD)/%=$(BUILD)/man/%.1)
# They keep their places below DATADIR, so that the links between the manual's pages hold.
DATA_FILES := README.md protocol.md tests/README.md \
	$(sort $(shell find src tools -name node_modules -prune -o -name page -prune -o \( -name '*.md' -o -name '*.svg' \) -print)) \
	src/isolde.h src/library/example.c tools/board/screenshot.png tools/fairy/isolde.ini tools/python/isolde.py \
	$(wildcard tools/python/isolde/*.py tools/python/isolde/*/*.py) tools/python/isolde/py.typed
DATA_FOLDERS := $(filter-out ./,$(sort $(dir $(DATA_FILES))))

# The number in the soname. It changes only if a program built against an older isolde.h would break.
ABI := 1
ifneq ($(filter apple macos%,$(subst -, ,$(shell $(CC) -dumpmachine))),)
SHARED_FILE := libisolde.$(ABI).dylib
SHARED_LINKS := libisolde.dylib
SHARED_FLAGS = -dynamiclib -install_name "$(LIBDIR)/$(SHARED_FILE)" -compatibility_version $(ABI) \
	-current_version $(VERSION)
# Apple's partial link has already made the hidden symbols local.
LOCALIZE := :
else
SHARED_FILE := libisolde.so.$(ABI).$(VERSION)
SHARED_LINKS := libisolde.so.$(ABI) libisolde.so
SHARED_FLAGS := -shared -Wl,-soname,libisolde.so.$(ABI)
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
LOCALIZE = $(OBJCOPY) --localize-hidden
endif

# lines.c exits where memory runs out, which only a program may do. FOR_LIBISOLDE keeps text.c from it.
PIC_SOURCES := $(filter-out src/base/lines.c,$(LIBRARY_SOURCES)) $(INTERFACE_SOURCES)
PIC_OBJECTS := $(PIC_SOURCES:%.c=$(BUILD)/obj/pic/%.o) $(BUILD)/obj/engine_assets.o $(GAME_OBJECTS)

link_shared = for link in $(SHARED_LINKS); do ln -sf $(SHARED_FILE) "$(1)/$$link" || exit; done

.PHONY: lib install uninstall dist pgo

lib: $(BUILD)/libisolde.a $(BUILD)/$(SHARED_FILE) $(BUILD)/isolde.pc ## build the static and the shared libisolde

# The Python package takes its rules from the shared library.
ifeq ($(SANITIZE)$(filter -static%,$(LDFLAGS) $(CFLAGS)),)
all: $(BUILD)/$(SHARED_FILE)
endif

install: all lib $(MAN_PAGES) ## copy the programs, the library and the manual below PREFIX
	mkdir -p "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(INCLUDEDIR)" \
		"$(DESTDIR)$(MANDIR)/man1" $(DATA_FOLDERS:%="$(DESTDIR)$(DATADIR)/%")
	install -m 755 $(PROGRAMS) "$(DESTDIR)$(BINDIR)"
	install -m 644 $(BUILD)/libisolde.a "$(DESTDIR)$(LIBDIR)"
	install -m 755 $(BUILD)/$(SHARED_FILE) "$(DESTDIR)$(LIBDIR)"
	$(call link_shared,$(DESTDIR)$(LIBDIR))
	install -m 644 $(BUILD)/isolde.pc "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 644 src/isolde.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 $(MAN_PAGES) "$(DESTDIR)$(MANDIR)/man1"
	for file in $(DATA_FILES); do install -m 644 $$file "$(DESTDIR)$(DATADIR)/$$file" || exit; done

uninstall: ## remove what install copied
	rm -f $(PROGRAMS:$(BUILD)/%="$(DESTDIR)$(BINDIR)/%") $(MAN_PAGES:$(BUILD)/man/%="$(DESTDIR)$(MANDIR)/man1/%") \
		$(foreach file,libisolde.a $(SHARED_FILE) $(SHARED_LINKS) pkgconfig/isolde.pc,"$(DESTDIR)$(LIBDIR)/$(file)") \
		"$(DESTDIR)$(INCLUDEDIR)/isolde.h" $(DATA_FILES:%="$(DESTDIR)$(DATADIR)/%")
	{ (cd "$(DESTDIR)$(DATADIR)" && rmdir -p $(DATA_FOLDERS)); rmdir "$(DESTDIR)$(DATADIR)"; } 2>/dev/null || true

$(BUILD)/obj/pic/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) $(FOR_LIBRARY) -DFOR_LIBISOLDE -MMD -MP -c $< -o $@

# One partially linked object, in which all but isolde_* is local and cannot clash with a user's names.
$(BUILD)/libisolde.a: $(PIC_OBJECTS)
	$(CC) $(CFLAGS) -fno-lto -r -nostdlib -o $(BUILD)/obj/libisolde.o $^
	$(LOCALIZE) $(BUILD)/obj/libisolde.o
	rm -f $@
	$(AR) rcs $@ $(BUILD)/obj/libisolde.o

# isolde.pc changes with LIBDIR, which is part of the install name on macOS.
$(BUILD)/$(SHARED_FILE): $(PIC_OBJECTS) $(BUILD)/isolde.pc
	$(LINK) $(SHARED_FLAGS)
	$(call link_shared,$(BUILD))

# Folders below PREFIX are named through ${prefix}, so that pkg-config can relocate them.
pc_folder = '$(patsubst $(PREFIX)/%,$${prefix}/%,$(1))'
$(BUILD)/isolde.pc: tools/install/isolde.pc.in FORCE
	@mkdir -p $(@D)
	@printf 'prefix=%s\nlibdir=%s\nincludedir=%s\n' '$(PREFIX)' $(call pc_folder,$(LIBDIR)) \
		$(call pc_folder,$(INCLUDEDIR)) | sed 's/[ #]/\\&/g' >$@.part
	@sed 's/@VERSION@/$(VERSION)/' $< >>$@.part
	@if cmp -s $@.part $@; then rm $@.part; else mv $@.part $@; fi

$(BUILD)/man/%.1: tools/install/%.1 tools/install/man.sh $(BUILD)/% $(BUILD)/man/folder
	sh tools/install/man.sh $< $(BUILD)/$* "$(VERSION)" "$(DATADIR)" >$@.part && mv $@.part $@

$(BUILD)/man/folder: FORCE
	@mkdir -p $(@D)
	@echo "$(DATADIR)" | cmp -s - $@ || echo "$(DATADIR)" >$@

dist: ## pack the last commit as build/isolde-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=isolde-$(VERSION)/ -o $(BUILD)/isolde-$(VERSION).tar.gz HEAD

pgo: ## build with a profile of bench; give PGO=use to later commands, to keep that build
	rm -rf $(PROFILE)
	$(MAKE) PGO=generate EXE= $(BUILD)/isolde
	$(BUILD)/isolde bench | tail -n 1
	$(if $(IS_CLANG),$(PROFDATA) merge -o $(PROFILE)/default.profdata $(PROFILE)/*.profraw)
	$(MAKE) PGO=use all

# OpenBench runs `make EXE=name CC=compiler`, and takes that file.
ifneq ($(EXE),)
all: $(EXE)
$(filter-out $(BUILD)/isolde,$(EXE)): $(BUILD)/isolde
	cp $< $@
endif

# Static, so that the files need no DLL of MinGW's. Its gcc does not align the stack for AVX, so the assembler
# must not rely on that.
WINDOWS_CC ?= x86_64-w64-mingw32-gcc-posix
WINDOWS_ARCH ?= x86-64-v2
.PHONY: windows
windows: ## build isolde.exe and libisolde.dll with mingw-w64, in build/windows
	@$(MAKE) BUILD=$(BUILD)/windows CC="$(WINDOWS_CC)" ARCH=$(WINDOWS_ARCH) LTO= SANITIZE= PGO= LDFLAGS=-static \
		CPPFLAGS=-Wa,-muse-unaligned-vector-move $(BUILD)/windows/isolde.exe $(BUILD)/windows/libisolde.dll

$(BUILD)/isolde.exe: $(call objects,$(ENGINE_SOURCES)) $(LIBRARY)
	$(LINK) -s

# A DLL exports what its .def file lists: here, the functions of isolde.h.
$(BUILD)/libisolde.dll: $(PIC_OBJECTS) src/isolde.h
	{ echo EXPORTS; sed -n 's/^[a-z].*[ *]\(isolde_[a-z_]*\)(.*/\1/p' src/isolde.h; } >$(@:.dll=.def)
	$(LINK) -s -shared $(@:.dll=.def) -Wl,--out-implib,$@.a
