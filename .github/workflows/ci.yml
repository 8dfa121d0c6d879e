# This workflow has never yet run. The Linux job calls the script that is run locally;
# on real Windows and macOS, nothing in the project has been run at all.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # .ci/run installs Debian's packages, as root.
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2 # It fetches the Windows CPython that runs under Wine.
        with:
          init-shell: none
      - run: .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[test]"
      - run: python -m pytest
      # A hosted Mac may withhold Screen Recording and Accessibility, and nobody is there to grant them.
      - name: Capture and click the runner's own desktop
        run: autoplayer doctor
        continue-on-error: ${{ runner.os == 'macOS' }}
      - name: Win the practice game
        run: autoplayer demo
        continue-on-error: ${{ runner.os == 'macOS' }}
