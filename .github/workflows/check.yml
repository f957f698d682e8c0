name: Check

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: The whole check
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # scripts/check.py installs Debian's browsers, which Ubuntu does not package.
    container:
      image: node:22-bookworm
      options: --init --shm-size=4g
    env:
      DEBIAN_FRONTEND: noninteractive
      HOME: /root # Firefox refuses to run as root in a home that is somebody else's.
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Python
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends python3-venv
      - name: Let a test clone the checkout
        run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  others:
    name: Tests without a browser on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
            left-out: browser or external or linux
          - os: windows-latest
            left-out: browser or external or linux or posix
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[dev]"
      - run: python -m pytest -m "not (${{ matrix.left-out }})"
