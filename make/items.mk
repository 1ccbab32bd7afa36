# Clips with a known count of items. `make bench` includes them.

.PHONY: bench-items

bench-items: SEED ?= 1
bench-items: build
	@$(NEED) python3-venv
	Benchmarks/Scanner/render.sh .build/bench
	.build/bench/venv/bin/python -B Benchmarks/Items/count.py $(BRIDGED) .build/bench-items --seed $(SEED)
