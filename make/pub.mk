# The Flutter packages, ready to publish. Nothing here publishes them.

PUB := dist/pub
REPOSITORY ?=

.PHONY: pub test-pub test-git-app

# It takes every bundle of this version in dist, so run bundle-arm64 first to serve both processors.
pub: bundle
	packaging/pub.sh dist $(PUB) "$(REPOSITORY)"

test-pub: pub
	Tests/System/Install/pub.sh $(PUB)

test-git-app:
	Tests/System/Flutter/inside.sh --with-swift -- Tests/System/Install/git-app.sh .build/git-app
