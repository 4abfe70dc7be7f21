# The trainer's loops vectorise only where a square root need not set errno, nor a comparison trap.
$(BUILD)/obj/tools/train/model.o $(BUILD)/obj/tools/train/graph_model.o: \
	COMPILE += -O3 -fno-math-errno -fno-trapping-math -fno-lto
$(BUILD)/obj/tools/train/graph_model.o: COMPILE += -ffp-contract=fast

# The engine's networks. Each generation stays in $(TRAINING), so an interrupted run goes on where it was, and a
# built-in network is replaced only by a finished one. Each network learns with those before it built in.
TRAINING ?= $(BUILD)/training
NETWORKS ?= queen-guide skid-guide knight-guide king-guide queen queen8x8 skid7x7 knight11x9 queen9x9 impact9x9 \
	sumo7x7 swap7x7 forcefield7x7 shortskid7x7 queen-cost knight-cost

# A name gives the kind and the game, which is trained on 7x7 unless it has a board of its own here.
kind_of = $(or $(word 2,$(subst -, ,$(1))),value)
game_of = $(firstword $(subst -, ,$(1)))
variant_of = $(or $(variant_$(1)),$(shell echo $(call game_of,$(1)) | sed '/[0-9]$$/!s/$$/7x7/'))
variant_queen9x9 := castle
variant_knight-guide := knight11x9
variant_knight-cost := knight11x9

# The settings for each kind, and for the networks that have their own.
train_guide := --generations 4 --games 200000 --nodes 2000 --epochs 6
train_value := --generations 3 --games 24000 --nodes 600
train_cost := --games 400000
train_queen-guide := --generations 4 --games 500000 --nodes 2000 --epochs 6
train_knight-guide := --generations 3 --games 15000
train_king-guide := --generations 3 --games 8000
train_knight-cost := --games 170000
train_queen := --generations 4 --games 160000 --nodes 800 --epochs 6
train_queen8x8 := --generations 3 --games 24000
train_skid7x7 := --generations 4 --games 160000 --nodes 600 --epochs 6
train_knight11x9 := --generations 4 --games 56000

# A twist on 7x7 starts from the network that it would otherwise borrow.
fine_tune = --generations 1 --games $(1) --nodes 600 --epochs 4 --network src/assets/$(2).net
train_sumo7x7 := $(call fine_tune,60000,queen)
train_swap7x7 := $(call fine_tune,30000,queen)
train_forcefield7x7 := $(call fine_tune,30000,queen)
train_shortskid7x7 := $(call fine_tune,30000,skid7x7)

# These value networks also learn from the exact results in the last generation of their policy network.
exact_queen := queen-guide
exact_skid7x7 := skid-guide

train = $(BUILD)/isolde-train \
	$(if $(filter %-cost,$(1)),costs,run --folder $(TRAINING) --kind $(call kind_of,$(1))) \
	--variant $(call variant_of,$(1)) $(or $(train_$(1)),$(train_$(call kind_of,$(1)))) --out $(TRAINING)/$(1).net \
	$(if $(exact_$(1)),$(TRAINING)/$(call variant_of,$(1))-guide-*-4of4.data)

.PHONY: networks
networks: ## train the built-in networks anew from nothing (hours); NETWORKS=names picks some, or adds a game's
	$(foreach name,$(NETWORKS),$(MAKE) $(BUILD)/isolde-train && $(call train,$(name)) && \
		cp $(TRAINING)/$(name).net src/assets &&) true
