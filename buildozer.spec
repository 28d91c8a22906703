[app]
title = OKTO Companion
package.name = companion
package.domain = app.okto
version.regex = __version__ = "(.*)"
version.filename = %(source.dir)s/companion/__init__.py

source.dir = .
# Every kind of data file must be named here, or it is left out without a word.
source.include_exts = py,onnx,po,jpg,png,wav,otf,ttf,txt,json,toml
source.exclude_dirs = benchmarks,bin,build,dist,docs,manifest,models/training,scripts,tests

# There is no recipe for onnxruntime: models/runner.py falls back to cv2.dnn. attrs and typing_extensions are for cattrs.
requirements = python3,kivy,numpy,opencv,pyjnius,android,attrs,cattrs,charset_normalizer,filelock,filetype,imagesize,platformdirs,polib,pydyf,typing_extensions

icon.filename = %(source.dir)s/companion/ui/assets/icon.png
presplash.filename = %(source.dir)s/companion/ui/assets/icon.png
android.presplash_color = #10161f
orientation = portrait,landscape,portrait-reverse,landscape-reverse
android.manifest.orientation = fullUser
fullscreen = 0

# The screen is kept on with a window flag (companion/platform/android/device.py): android.wakelock needs a second permission.
android.permissions = CAMERA
android.allow_backup = False
android.extra_manifest_xml = manifest/elements.xml
# With target 36, Back would no longer arrive as a key, and would leave the app from any screen.
android.extra_manifest_application_arguments = manifest/application_attributes.txt
android.release_artifact = apk
android.api = 36
android.minapi = 24
# Store builds need 16 KB pages, which this NDK gives by default.
android.ndk = 28c
android.archs = arm64-v8a
android.accept_sdk_license = True
p4a.branch = v2026.05.09
p4a.local_recipes = scripts/android_recipes

[buildozer]
log_level = 2
