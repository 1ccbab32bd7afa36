# One scan worker under changing scenes. `make soak` is the daemon under a crowd.

.PHONY: soak-scenes

soak-scenes: DURATION ?= 1200
soak-scenes: SEED ?= 1
soak-scenes: build test-packages
	$(RELEASE) --product bridged-soak
	.build/release/bridged-soak --load scenes --seconds $(DURATION) --seed $(SEED)
