name: Android APK

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.buildozer
            .buildozer
          key: buildozer-${{ hashFiles('buildozer.spec') }}
      - name: Install the build tools
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev libssl-dev \
            libtool pkg-config unzip zip zlib1g-dev
          python -m venv "$RUNNER_TEMP/tools"
          "$RUNNER_TEMP/tools/bin/pip" install "buildozer>=1.6" "cython<3.1" legacy-cgi setuptools
      - name: Build
        run: |
          # shellcheck source=/dev/null
          source "$RUNNER_TEMP/tools/bin/activate"
          buildozer android debug
      - uses: actions/upload-artifact@v4
        with:
          name: okto-companion-apk
          path: bin/*.apk
          if-no-files-found: error
