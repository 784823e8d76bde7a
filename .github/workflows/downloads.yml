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

env:
  PYTHON: python

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: scripts/lint

  build:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs a C library as new as its builder's, and old runners are retired.
          # Only Linux can be given OpenGL 3.3.
          - system: linux
            os: ubuntu-latest
            container: ubuntu:22.04
            program: blockfall
          # Without the suffix, bash would start blockfall.exe.
          - { system: windows, os: windows-latest, tests: --no-window, program: blockfall.com }
          - { system: macos-arm, os: macos-latest, tests: --no-window, program: blockfall }
          - { system: macos-intel, os: macos-26-intel, tests: --no-window, program: blockfall }
    runs-on: ${{ matrix.os }}
    container:
      image: ${{ matrix.container }}
      options: --init
    timeout-minutes: 45
    env:
      PROGRAM: dist/BlockFall/${{ matrix.program }}
    steps:
      - name: Prepare the container
        if: matrix.container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
            ca-certificates git libexpat1 libreadline8 libsqlite3-0 tzdata
          # The runner's own Pythons need its newer C library, so setup-python must not find them.
          echo AGENT_TOOLSDIRECTORY=/opt/tools >>"$GITHUB_ENV"
          echo LANG=C.UTF-8 >>"$GITHUB_ENV"
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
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
          "$PROGRAM" playtest pairs --games 2 --pieces 30
          "$PROGRAM" convert heart --to png -o build/card.png
          "$PROGRAM" solve build/card.png --count
          "$PROGRAM" solve levels/packs/9-perfect.json --count
          BLOCKFALL_HOME=build/home "$PROGRAM" scores
          printf '{"name": "Caf\351 cr\350me", "queue": ["T"]}' >build/cp1252.json
          "$PROGRAM" convert build/cp1252.json --to json | grep 'Café crème'
      - name: Check that a terminal takes blockfall for blockfall.com
        if: runner.os == 'Windows'
        shell: pwsh
        working-directory: dist/BlockFall
        run: |
          if ((Get-Command .\blockfall).Name -ne 'blockfall.com') { exit 1 }
          if ("$(.\blockfall --version)" -notlike 'blockfall *') { exit 1 }
      - name: Check the signature of the unpacked archive
        if: runner.os == 'macOS'
        run: |
          tar -xzf dist/BlockFall-*.tar.gz -C "$RUNNER_TEMP"
          codesign --verify --deep --strict "$RUNNER_TEMP/BlockFall/BlockFall.app"
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$("$PROGRAM" --version)" = "blockfall ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist/BlockFall-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [lint, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: archives
          merge-multiple: true
      - name: Attach the archives
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" archives/* --clobber
