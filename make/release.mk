# The promise to programs and settings that were made for the release.

.PHONY: test-release

test-release: build
	@$(NEED) python3
	Tests/System/Release/swift/check.sh $(dir $(BRIDGED))
	python3 -B -m unittest discover --quiet --start-directory Tests/System/Release/exchanges
	Tests/System/Release/exchanges/play.py $(BRIDGED)
