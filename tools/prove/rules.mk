# The engine's books. A short solve runs in $(PROOFS), where an interrupted one goes on. A long one is a task
# in $(SOLVES).

PROOFS ?= $(BUILD)/proofs
SOLVES := tools/prove/solves
PROVE := $(BUILD)/isolde-prove
PROVE_FLAGS ?= --concurrency $(shell getconf _NPROCESSORS_ONLN) --hash 512
BOOKS ?= queen5x5 queen6x5 queen6x6 queen7x6 queen7x7 knight7x7 skid7x7

# How to split each short solve. The courses start from random placements, so knight7x7 covers every pair.
split_queen5x5 := --expect loss --plies 1
split_queen6x5 := --expect loss --plies 1
split_queen6x6 := --expect loss --plies 1
split_knight7x7 := --all --plies 2

# cross has the board of queen7x7, and so shares its book. A task adds what its proof does not need: side
# lines, and the jobs of `deepen`.
BOOK_PROOFS := $(patsubst %,$(PROOFS)/%.proof,$(BOOKS) $(if $(filter queen7x7,$(BOOKS)),cross))
more_queen7x7 := $(PROOFS)/cross.proof $(SOLVES)/queen7x7
more_skid7x7 := $(SOLVES)/skid7x7

CALIBRATION_BOARDS ?= queen5x5 skid6x6 knight7x7 queen6x5 queen6x6 queen7x6
CALIBRATION_SECONDS ?= 60

.PHONY: books check-proofs calibrate
calibrate: $(PROVE) ## measure how far off `isolde-prove estimate` is on solved boards (some minutes)
	tools/prove/calibrate $(PROVE) $(CALIBRATION_SECONDS) $(CALIBRATION_BOARDS)

books: $(BOOK_PROOFS) ## write the built-in books anew from their proofs (a minute)
	$(foreach book,$(BOOKS),$(PROVE) book $(PROOFS)/$(book).proof $(more_$(book)) \
		--out src/assets/$(book).book &&) true

check-proofs: $(BOOK_PROOFS) ## verify the proofs behind the books (about two hours)
	$(foreach proof,$^,$(PROVE) check $(proof) &&) true

$(PROOFS)/%.proof: $(SOLVES)/%/main.ledger | $(PROVE)
	$(PROVE) merge $(<D) --out $@

$(PROOFS)/%.proof: | $(PROVE)
	$(PROVE) split $(PROOFS)/$* --variant $* $(split_$*)
	$(PROVE) run $(PROOFS)/$* $(PROVE_FLAGS)
	$(PROVE) merge $(PROOFS)/$* --out $@
