# A tag such as v0.5.0 gives a draft release with the bundles and the Debian 12 packages.
# Started by hand, it only builds and tests them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    container:
      # Debian 12 sets the bundle's glibc floor.
      image: swift:6.2-bookworm
      # The tests mount and enter bare Debian folders.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: scripts/need-packages.sh make
      - run: make deb test-bundle
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test "$(.build/release/bridged --version)" = "bridged ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum bridged* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes bridged* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
