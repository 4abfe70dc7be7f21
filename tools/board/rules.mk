# The page is built into the program, and the engine comes through isolde.h.
$(eval $(call embed_rule,page_assets,$(wildcard tools/board/page/*.* tools/board/page/*/*),tools/board/page))
$(BUILD)/isolde-board: $(BUILD)/obj/page_assets.o $(call objects,$(INTERFACE_SOURCES))
