name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Lint and every test, and the proofs on the oldest and the newest Python, on Linux.
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # `.ci/run` installs from this clone as a git URL, which a shallow one cannot serve.
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          # Both are put on the PATH, and the last is `python3`.
          python-version: |
            3.14
            3.11
      - run: bash .ci/run

  # What a student does, on the other systems and versions: the proofs, `check` and `self-check`.
  portable:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13", "3.14"]
        exclude:
          # The job above covers these two.
          - { os: ubuntu-latest, python: "3.11" }
          - { os: ubuntu-latest, python: "3.14" }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install .
      - run: pytest proofs/
      - run: pytest tests/paccheck/sandbox/test_portable.py
      # Counting steps reads bytecode, which changes with each version of Python.
      - run: pytest tests/pacspec/test_counting_steps.py tests/pacspec/test_declared_polynomials.py
