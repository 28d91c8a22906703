name: Android APK

on:
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    steps:
      # Android updates an app only under the key that it was installed with, and an uninstall loses every save.
      - name: Unpack the signing key
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
          PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          if [ -z "$KEYSTORE" ] || [ -z "$PASSWORD" ]; then
            echo "::error::Set the secrets ANDROID_KEYSTORE_BASE64 and ANDROID_KEYSTORE_PASSWORD: see docs/android.md."
            exit 1
          fi
          base64 --decode <<<"$KEYSTORE" >"$RUNNER_TEMP/okto.keystore"
      - uses: actions/checkout@v4
      - uses: ./.github/actions/buildozer
      - name: Build
        env:
          P4A_RELEASE_KEYSTORE: ${{ runner.temp }}/okto.keystore
          P4A_RELEASE_KEYSTORE_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          P4A_RELEASE_KEYALIAS: okto
          P4A_RELEASE_KEYALIAS_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          # shellcheck source=/dev/null
          source "$RUNNER_TEMP/tools/bin/activate"
          buildozer android release
      - uses: actions/upload-artifact@v4
        with:
          name: okto-companion-apk
          path: bin/*.apk
          if-no-files-found: error

  emulator:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/buildozer
      - name: Build for x86_64, with the check-up as its start
        run: |
          cp scripts/android_checkup.py main.py
          sed -i 's/^android.archs = .*/android.archs = x86_64/' buildozer.spec
          # shellcheck source=/dev/null
          source "$RUNNER_TEMP/tools/bin/activate"
          buildozer android debug
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          emulator-options: -no-window -no-audio -gpu swiftshader_indirect -camera-back emulated
          script: .ci/emulator bin/*.apk
