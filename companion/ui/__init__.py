"""The screens. The only package that imports Kivy; it holds no rule and makes no OpenCV call."""
