name: Buildozer
description: Install the Android build tools into $RUNNER_TEMP/tools.
runs:
  using: composite
  steps:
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
        key: buildozer-${{ github.job }}-${{ hashFiles('buildozer.spec') }}
    - name: Install the build tools
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev libssl-dev \
          libtool pkg-config unzip zip zlib1g-dev
        python -m venv "$RUNNER_TEMP/tools"
        "$RUNNER_TEMP/tools/bin/pip" install "buildozer>=1.6" "cython<3.1" legacy-cgi setuptools
