# The trainer's loops vectorise only where a square root need not set errno, nor a comparison trap.
$(BUILD)/obj/tools/train/model.o: private COMPILE += -O3 -fno-math-errno -fno-trapping-math -fno-lto
