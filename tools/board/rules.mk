# The page is built into the program.
$(eval $(call embed_rule,page_assets,$(wildcard tools/board/page/*)))
$(BUILD)/isolde-board: $(BUILD)/obj/page_assets.o
