name: Bundle

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python svmgui/gui/desktop/system.py | xargs sudo apt-get install -y xvfb xdotool
      - run: python -m pip install uv
      - run: uv run python -m tools.bundle
      - run: uv run pytest tests/shipping/test_bundle.py
      - uses: actions/upload-artifact@v4
        with:
          name: svmgui-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip

  install:
    strategy:
      matrix:
        python: ["3.11", "3.12", "3.13"]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: sudo apt-get update && sudo apt-get install -y xvfb xdotool
      - run: ./run test tests/shipping/test_installing.py
