# Builds the stand-in three ways: OUT/plain, OUT/sanitized and OUT/races, each with a libcuda.so.1.
KERNELS ?= ../../main/cuda
OUT ?= ../../../target/standin
STAMP ?= $(shell sed -n 's/^stamp=//p' ../../../target/classes/org/stipple/kernels/cuda/kernels.properties)

FLAGS = -std=c++20 -I$(KERNELS) -I$(OUT) -DSOURCE_STAMP=$(STAMP)
BUILD = g++ $(FLAGS) -O2 -g1 -fPIC -fvisibility=hidden -fno-strict-aliasing -fcf-protection=none \
  -Wall -Wextra -Werror -Wno-unknown-pragmas -Wno-maybe-uninitialized
DRIVER = driver.cpp memory.cpp races.cpp threads.cpp
SOURCES = $(wildcard *.cpp *.h $(KERNELS)/*) Makefile

all: $(foreach way,plain sanitized races,$(OUT)/$(way)/libcuda.so.1) $(OUT)/sanitized/libasan.so

$(OUT)/sanitized/libcuda.so.1: BOTH = -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
$(OUT)/races/libcuda.so.1: KERNELS_ONLY = -fsanitize=thread --param tsan-distinguish-volatile=1 \
  --param tsan-instrument-func-entry-exit=0

$(OUT)/%/libcuda.so.1: $(SOURCES) $(OUT)/entries.inc
	@mkdir -p $(@D)
	@$(BUILD) $(BOTH) $(KERNELS_ONLY) -c kernels.cpp -o $(@D)/kernels.o
	@$(BUILD) $(BOTH) -shared -Wl,-soname,libcuda.so.1 $(@D)/kernels.o $(DRIVER) -o $@

# The address sanitizer must be loaded before the JVM.
$(OUT)/sanitized/libasan.so:
	@mkdir -p $(@D)
	@ln -sf "$$(g++ -print-file-name=libasan.so)" $@

$(OUT)/entries.inc: $(SOURCES)
	@mkdir -p $(@D)
	@sed -n 's/^KERNEL([A-Z_]*) \([A-Za-z]*\)(.*/ENTRY(\1)/p' $(KERNELS)/*.cuh > $@

# The sanitizers' headers are those of g++, since clang's come in a package of their own.
lint: $(OUT)/entries.inc
	clang-format --dry-run -Werror *.cpp *.h $(KERNELS)/*
	clang-tidy --quiet *.cpp -- $(FLAGS) -Wno-unknown-pragmas -idirafter "$$(g++ -print-file-name=include)"

.PHONY: all lint
