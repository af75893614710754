# Runs the tests on the three systems. Those that need TeX or a Chromium on the PATH skip where there is none.
name: Tests

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  scripts:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: npm install --no-package-lock && npm run check

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install fonts for the PDF and PNG figures
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y fonts-liberation fonts-noto-cjk
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest
      - name: Build and verify the examples
        shell: bash
        run: fcareport build contexts -o _site --strict && fcareport verify _site
