name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  android:
    uses: ./.github/workflows/android.yml
    secrets: inherit

  bundle:
    strategy:
      matrix:
        # A Linux bundle runs only where glibc is at least as new as where it was built.
        system: [ubuntu-22.04, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install the graphics libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libglib2.0-0
      - name: Build and try
        env:
          # On Windows the build opens a Kivy window, and the runners have no OpenGL 2.
          KIVY_GL_BACKEND: ${{ runner.os == 'Windows' && 'angle_sdl2' || 'sdl2' }}
        run: |
          python scripts/bundle dist
          dist/okto/okto doctor --source tests/videos/upright-phone.mp4
          dist/okto/okto example --json | grep '"rule": "3B"'
      # An archive keeps the files' modes and links, which an artifact does not.
      - name: Pack
        run: |
          kind=gztar
          if [ "$RUNNER_OS" = Windows ]; then kind=zip; fi
          python -c 'import shutil, sys; shutil.make_archive(*sys.argv[1:])' \
            "packed/okto-$RUNNER_OS-$RUNNER_ARCH" "$kind" dist okto
      - uses: actions/upload-artifact@v4
        with:
          name: okto-${{ runner.os }}
          path: packed/*
          if-no-files-found: error

  release:
    needs: [android, bundle]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: downloads
          merge-multiple: true
      - name: Attach everything to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --generate-notes
