# The trainer's loops vectorise only where a square root need not set errno, nor a comparison trap.
$(BUILD)/obj/tools/train/model.o: private COMPILE += -O3 -fno-math-errno -fno-trapping-math -fno-lto

# The engine's networks. Each generation stays in $(TRAINING), so an interrupted run goes on where it was.
TRAINING ?= $(BUILD)/training
NETWORKS ?= queen-guide skid-guide knight-guide knight11x9-guide king-guide queen7x7 queen8x8 skid7x7 knight11x9

train_queen-guide := --variant queen7x7 --kind guide --generations 3 --games 50000 --epochs 12
train_skid-guide := --variant skid7x7 --kind guide --generations 3 --games 40000 --epochs 12
train_knight-guide := --variant knight7x7 --kind guide --generations 3 --games 20000
train_knight11x9-guide := --variant knight11x9 --kind guide --generations 3 --games 15000
train_king-guide := --variant king7x7 --kind guide --generations 3 --games 8000
train_queen7x7 := --variant queen7x7 --generations 5 --games 160000
train_queen8x8 := --variant queen8x8 --generations 3 --games 24000
train_skid7x7 := --variant skid7x7 --generations 4 --games 160000
train_knight11x9 := --variant knight11x9 --generations 4 --games 56000

.PHONY: networks
networks: $(BUILD)/isolde-train ## train the built-in networks anew from nothing (hours)
	$(foreach name,$(NETWORKS),$< run $(train_$(name)) --folder $(TRAINING) --out src/assets/$(name).net &&) true
