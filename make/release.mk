# The promise to programs and settings that were made for the release.

.PHONY: test-release

test-release: build
	@$(NEED) python3-pytest
	Tests/System/Release/swift/check.sh $(dir $(BRIDGED))
	/usr/bin/python3 -B -m pytest Tests/System/Release --bridged=$(BRIDGED)
