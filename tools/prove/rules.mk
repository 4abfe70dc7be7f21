# The engine's books, and the proofs behind them. Each comes from the ledgers of a task in $(SOLVES).

PROOFS ?= $(BUILD)/proofs
SOLVES := tools/prove/solves
PROVE := $(BUILD)/isolde-prove
BOOKS ?= $(basename $(notdir $(wildcard src/assets/*.book)))

# cross has the board of queen7x7, and so shares its book.
tasks_of = $(1) $(if $(filter queen7x7,$(1)),cross)

# The task of queen7x7 still grows, and the proofs of its other openings transpose into the lines from d4.
DEEPEN_NEW := $(PROVE) deepen $(SOLVES)/queen7x7 --moves d4 --leaf 40000 --ledger leaves --new

.PHONY: books check-proofs
books: $(PROVE) ## write the built-in books anew from their ledgers, and draw the map (needs Python)
	$(if $(filter queen7x7,$(BOOKS)),$(DEEPEN_NEW))
	$(foreach book,$(BOOKS),$(PROVE) book $(addprefix $(SOLVES)/,$(call tasks_of,$(book))) \
		--out src/assets/$(book).book &&) true
	$(MAKE) $(BUILD)/isolde
	$(SOLVES)/draw.py queen7x7 >$(SOLVES)/queen7x7.svg

check-proofs: $(PROVE) ## verify the proofs behind the books (an hour or two)
	$(foreach task,$(foreach book,$(BOOKS),$(call tasks_of,$(book))), \
		$(PROVE) merge $(SOLVES)/$(task) --out $(PROOFS)/$(task).proof && $(PROVE) check $(PROOFS)/$(task).proof &&) true
