"""Installs the package's Android wheel from PyPI.

Without a recipe, python-for-android 2026.5.9 hands that wheel to the build machine's pip, which refuses it. The name
must be spelled with an underscore, here and in buildozer.spec, or the two are not matched.
"""

from pythonforandroid.recipe import PyProjectRecipe


class CharsetNormalizerRecipe(PyProjectRecipe):
    pass


recipe = CharsetNormalizerRecipe()
