name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    name: Test
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      # Lean, and what it built of the missions. Lake builds again whatever has changed since.
      - uses: actions/cache@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: ~/.cache/obligations
          key: tools-${{ runner.os }}-${{ hashFiles('Makefile') }}
      - uses: actions/cache@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: obligations/lean/.lake
          key: missions-${{ hashFiles('Makefile', 'obligations/**/*.lean') }}
          restore-keys: missions-
      # With no `lake` on PATH, `make test` gets Lean and actionlint through the runner's conda.
      - run: bash .ci/run

  toolchains:
    name: Lean ${{ matrix.lean }} on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        lean: [v4.20.0, v4.24.0, v4.27.0, v4.28.0, v4.31.0, v4.33.0, stable]
    defaults:
      run:
        shell: bash
    env:
      ELAN_TOOLCHAIN: leanprover/lean4:${{ matrix.lean }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      # Only to install elan, for which it wants a Lake package.
      - uses: leanprover/lean-action@50fcf42d2e460296f1a34b402e990d1b24f8b596 # v1.6.0
        with:
          lake-package-directory: obligations/lean
          auto-config: false
          use-github-cache: false
      - run: pip install . pytest pytest-timeout
      - run: python -m pytest tests/core/test_any_lean.py
        env:
          CI: "true"

  mathlib:
    name: On Mathlib
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    env:
      MATHLIB: ${{ github.workspace }}/mathlib
      MATHLIB_NO_CACHE_ON_UPDATE: "1"
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: leanprover-community/mathlib4
          ref: 93594942ef3b93fae5272d7bf368676ff40f8eb1
          path: mathlib
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - uses: leanprover/lean-action@50fcf42d2e460296f1a34b402e990d1b24f8b596 # v1.6.0
        with:
          lake-package-directory: mathlib
          auto-config: false
          use-github-cache: false
          use-mathlib-cache: false
      - name: Get Mathlib's compiled files
        working-directory: mathlib
        run: |
          elan default "$(cat lean-toolchain)"
          lake exe cache get
      - run: pip install . pytest pytest-timeout
      - run: python -m pytest tests/core/test_mathlib.py tests/missions/test_reals.py tests/witness/test_derived_libraries.py tests/witness/test_aids.py tests/witness/test_findings.py
        env:
          CI: "true"
