# The engine's books, and the proofs behind them. Each comes from the ledgers of a task in $(SOLVES).

PROOFS ?= $(BUILD)/proofs
SOLVES := tools/prove/solves
PROVE := $(BUILD)/isolde-prove
BOOKS ?= $(basename $(notdir $(wildcard src/assets/*.book)))

# cross has the board of queen7x7, and so shares its book.
tasks_of = $(1) $(if $(filter queen7x7,$(1)),cross)

# New proofs in the task of queen7x7 can transpose into the lines from d4, and bring large leaves with them.
DEEPEN_NEW := $(PROVE) deepen $(SOLVES)/queen7x7 --moves d4 --leaf 40000 --ledger leaves --new

# The first moves that win queen7x7, besides the one in the task's own proof.
OTHER_WINS := d1 d2 d3 c1 c2 c3 b1 b2 a1

# Merges and checks the proof named $(1), of the task and flags $(2).
check_proof = $(PROVE) merge $(SOLVES)/$(2) --out $(PROOFS)/$(1).proof && $(PROVE) check $(PROOFS)/$(1).proof

.PHONY: books check-proofs
books: $(PROVE) ## write the built-in books anew from their ledgers, and draw the map (needs Python)
	$(if $(filter queen7x7,$(BOOKS)),$(DEEPEN_NEW))
	$(foreach book,$(BOOKS),$(PROVE) book $(addprefix $(SOLVES)/,$(call tasks_of,$(book))) \
		--out src/assets/$(book).book &&) true
	$(MAKE) $(BUILD)/isolde
	$(SOLVES)/draw.py queen7x7 >$(SOLVES)/queen7x7.svg

check-proofs: $(PROVE) ## verify the proofs behind the books (about 20 hours)
	$(foreach task,$(foreach book,$(BOOKS),$(call tasks_of,$(book))),$(call check_proof,$(task),$(task)) &&) true
	$(foreach move,$(if $(filter queen7x7,$(BOOKS)),$(OTHER_WINS)), \
		$(call check_proof,queen7x7-$(move),queen7x7 --moves $(move)) &&) true
