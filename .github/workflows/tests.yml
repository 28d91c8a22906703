name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2025]
        python: ["3.11", "3.14"]
        # On macOS, OpenCV needs a numpy that has no wheels for 3.14.
        exclude:
          - { system: macos-15, python: "3.14" }
        include:
          - { system: macos-15, python: "3.13" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - name: Keep line endings as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Lint, install and test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        env:
          PYTHONUTF8: "1"
          # Windows runners have no OpenGL 2.
          KIVY_GL_BACKEND: ${{ runner.os == 'Windows' && 'angle_sdl2' || 'sdl2' }}
        run: |
          python scripts/run.py okto doctor
          python scripts/run.py pytest
