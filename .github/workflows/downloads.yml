name: Downloads

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a C library as new as its builder's, so the oldest runner makes it.
        # Only that runner can be given OpenGL 3.3.
        include:
          - { os: ubuntu-22.04, tests: "" }
          - { os: windows-latest, tests: --no-window }
          - { os: macos-15, tests: --no-window }
          - { os: macos-15-intel, tests: --no-window }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Test
        run: scripts/test -q ${{ matrix.tests }}
      - name: Build
        run: scripts/bundle
      - name: Try the download's window
        if: runner.os == 'Linux'
        run: scripts/test -q -n 0 tests/downloads --build dist/BlockFall
      - name: Try the download's commands and workers
        run: |
          dist/BlockFall/blockfall --version
          dist/BlockFall/blockfall playtest pairs --games 2 --pieces 30
          dist/BlockFall/blockfall convert heart --to png -o build/card.png
          dist/BlockFall/blockfall solve build/card.png --count
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$(dist/BlockFall/blockfall --version)" = "blockfall ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/BlockFall-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - name: Attach the archives
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" archives/* --clobber
