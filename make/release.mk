# The promise to programs and settings that were made for the release.

.PHONY: test-release

test-release: build
	@$(NEED) python3
	Tests/Release/swift/check.sh $(dir $(BRIDGED))
	python3 -B -m unittest discover --quiet --start-directory Tests/Release/exchanges
	Tests/Release/exchanges/play.py $(BRIDGED)
