# Clips with a known count of items. `make bench` includes them.

.PHONY: bench-items

bench-items: SEED ?= 1
bench-items: build .build/bench-items/venv/installed
	.build/bench-items/venv/bin/python -B Benchmarks/Items/count.py $(BRIDGED) .build/bench-items --seed $(SEED)

.build/bench-items/venv/installed: Benchmarks/Scanner/requirements.txt
	@$(NEED) python3-venv
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
