# The trainer's loops vectorise only where a square root need not set errno, nor a comparison trap.
$(BUILD)/obj/tools/train/model.o $(BUILD)/obj/tools/train/graph_model.o: \
	COMPILE += -O3 -fno-math-errno -fno-trapping-math -fno-lto
$(BUILD)/obj/tools/train/graph_model.o: COMPILE += -ffp-contract=fast

# The engine's networks. Each generation stays in $(TRAINING), so an interrupted run goes on where it was.
TRAINING ?= $(BUILD)/training
NETWORKS ?= queen-guide skid-guide knight-guide knight11x9-guide king-guide queen queen8x8 skid7x7 knight11x9 \
	queen9x9 impact9x9 sumo7x7 swap7x7 forcefield7x7 shortskid7x7 queen-cost

train_queen-guide := --variant queen7x7 --kind guide --generations 4 --games 500000 --nodes 2000 --epochs 6
train_skid-guide := --variant skid7x7 --kind guide --generations 4 --games 200000 --nodes 2000 --epochs 6
train_knight-guide := --variant knight7x7 --kind guide --generations 3 --games 20000
train_knight11x9-guide := --variant knight11x9 --kind guide --generations 3 --games 15000
train_king-guide := --variant king7x7 --kind guide --generations 3 --games 8000
train_queen-cost := --variant queen7x7 --games 10000000
train_queen := --variant queen7x7 --generations 4 --games 160000 --nodes 800 --epochs 6
train_queen8x8 := --variant queen8x8 --generations 3 --games 24000
train_skid7x7 := --variant skid7x7 --generations 4 --games 160000 --nodes 600 --epochs 6
train_knight11x9 := --variant knight11x9 --generations 4 --games 56000
train_queen9x9 := --variant castle --generations 3 --games 24000 --nodes 600
train_impact9x9 := --variant impact9x9 --generations 3 --games 24000 --nodes 600

# A twist on 7x7 starts from the network that it would otherwise borrow.
fine_tune = --variant $(1) --generations 1 --games $(2) --nodes 600 --epochs 4 --network src/assets/$(3).net
train_sumo7x7 := $(call fine_tune,sumo7x7,60000,queen)
train_swap7x7 := $(call fine_tune,swap7x7,30000,queen)
train_forcefield7x7 := $(call fine_tune,forcefield7x7,30000,queen)
train_shortskid7x7 := $(call fine_tune,shortskid7x7,30000,skid7x7)

# These value networks are fitted once more, on their last two generations and on the exact results of the policy data.
EXACT_NETWORKS := queen skid7x7
variant_of = $(word 2,$(train_$(1)))
last_data = $(TRAINING)/$(call variant_of,$(1))-guide-*-[34]of4.data $(TRAINING)/$(call variant_of,$(1))-value-*-[34]of4.data

command_of = $(if $(filter %-cost,$(1)),costs,run --folder $(TRAINING))

.PHONY: networks
networks: $(BUILD)/isolde-train ## train the built-in networks anew from nothing (hours)
	$(foreach name,$(NETWORKS),$< $(call command_of,$(name)) $(train_$(name)) --out src/assets/$(name).net &&) true
	$(foreach name,$(filter $(EXACT_NETWORKS),$(NETWORKS)),$< fit --variant $(call variant_of,$(name)) --epochs 6 \
		--out src/assets/$(name).net $(call last_data,$(name)) &&) true
