# A tag such as v0.1.0 builds the packages and attaches them to a draft release. A run by hand only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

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
        include:
          # Zig links against an old glibc, so that the program runs on older systems than the runner.
          - { runner: ubuntu-24.04, maturin: --zig --compatibility manylinux2014 }
          - { runner: ubuntu-24.04-arm, maturin: --zig --compatibility manylinux2014 }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
          - { runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update --no-self-update stable
      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: '[[ $(cargo pkgid) == *[#@]"${GITHUB_REF_NAME#v}" ]]'
      - run: packaging/dist.sh ${{ matrix.maturin }}
      - name: Expand the demo with the installed wheel
        run: |
          python -m pip install --no-index dist/*.whl
          unlombok apply fixtures/demo
          unlombok check fixtures/demo
      - name: Keep the crate of one runner only
        if: matrix.runner != 'ubuntu-24.04'
        run: rm dist/*.crate
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum unlombok-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes unlombok-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
